import type { TileBridges } from '@alpenglow/renderer';
import { EXTENT, LINE, clipLine, type Part, type TileJob } from '@alpenglow/tiles';
import type { MeshedLayer } from './mesh-tile.ts';

/** The lines of the whole source tile, since a deck's height depends on its far ends. */
export function collectBridges(
  job: TileJob,
  layers: readonly MeshedLayer[],
): TileBridges | undefined {
  const bridges: TileBridges = { source: job.scopeOf().tile!, lines: [], strokes: new Map() };
  const known = new Map<Part, number[]>();
  const linesOf = (part: Part): number[] =>
    clipLine(Array.from(part.rings[0]), 0, EXTENT).flatMap(({ points }) => {
      const moves = (i: number): boolean =>
        points[i] !== points[i - 2] || points[i + 1] !== points[i - 1];
      const distinct = points.filter((_, i) => moves(i & ~1));
      return distinct.length > 2 ? bridges.lines.push(distinct) - 1 : [];
    });

  for (const { layer, rows } of layers) {
    if (layer.stated('line-elevation-mode') !== 'span') continue;
    const strokes = job.featuresOf(layer).flatMap((feature) => {
      if (feature.type !== LINE) return [];
      const paint = job.table.add(rows[0], job.scopeOf(feature));
      return feature.parts.flatMap((part) => {
        if (!known.has(part)) known.set(part, linesOf(part));
        return known.get(part)!.map((line) => ({ line, paint }));
      });
    });
    if (strokes.length > 0) bridges.strokes.set(layer.id, strokes);
  }
  return bridges.lines.length > 0 ? bridges : undefined;
}
