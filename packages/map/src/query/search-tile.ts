import { RADIANS_PER_DEGREE, WORLD_PIXELS } from '@alpenglow/projection';
import type { SceneLayer } from '@alpenglow/renderer';
import type { Scope } from '@alpenglow/style';
import { DRAWN_WORDS, EXTENT, type Box, type Placement, type TileFeature } from '@alpenglow/tiles';
import type { FeatureTile } from '../sources/feature-source.ts';
import { EXTRUSION_HITS } from './extrusion-hits.ts';
import { CIRCLE_HITS, FILL_HITS, HEATMAP_HITS, LINE_HITS } from './flat-hits.ts';
import { CUT_BUFFER } from './found-feature.ts';
import { largestIn, type HitTest, type Trial } from './hit-test.ts';
import { enclosesBox } from './plane.ts';
import type { Probe } from './probe.ts';

const TESTS: Partial<Record<string, HitTest>> = {
  fill: FILL_HITS,
  line: LINE_HITS,
  circle: CIRCLE_HITS,
  heatmap: HEATMAP_HITS,
  'fill-extrusion': EXTRUSION_HITS,
};

export interface Search {
  probe: Probe;
  layer: SceneLayer;
  /** The scope in which to evaluate a feature's paint, or nothing to pass the feature over. */
  admit(feature: TileFeature): Scope | undefined;
  onHit(feature: TileFeature, scope: Scope, depth: number): void;
}

/** How far a layer is drawn from its features, in Mercator. */
function translationOf({ style }: SceneLayer, { view }: Probe): number[] {
  if (!style.stated(`${style.type}-translate`)) return [0, 0];
  const { zoom, bearing } = view.camera;
  const [x, y] = style.value<number[]>(`${style.type}-translate`, { zoom });
  const turns = style.value<string>(`${style.type}-translate-anchor`, { zoom }) === 'viewport';
  const angle = turns ? bearing * RADIANS_PER_DEGREE : 0;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [x * cos - y * sin, x * sin + y * cos].map(
    (pixels) => pixels / (WORLD_PIXELS * 2 ** zoom),
  );
}

/** Reports the features of one layer in one tile that are under a probe, topmost first. */
export function searchTile({ id, area, data }: Placement<FeatureTile>, search: Search): void {
  const { probe, layer } = search;
  const { style } = layer;
  const range = data.layers?.get(style.id) === layer && data.drawn?.layers.get(style.id);
  if (!range) return;
  const test = TESTS[style.type]!;
  const { zoom } = probe.view.camera;
  const sought = test.search(probe, (property) => largestIn(data, layer, property, zoom));
  const [moveX, moveY] = translationOf(layer, probe);
  const size = 2 ** -area.z;
  // A translated layer is drawn from a neighbour's buffer too.
  const reach = Math.hypot(moveX, moveY);
  const buffer = reach && (size * CUT_BUFFER) / EXTENT;
  const isBeyond = (axis: number, at: number, move: number, margin: number): boolean =>
    sought[axis] - move >= (at + 1) * size + margin || sought[axis + 2] - move < at * size - margin;
  if (isBeyond(1, area.y, 0, reach) || isBeyond(1, area.y, moveY, buffer)) return;

  // The sphere has one copy of each tile, which stands for them all.
  for (const world of probe.view.curvature ? [0, -1, 1] : [0]) {
    const moved = [moveX + world, moveY];
    if (isBeyond(0, area.x, world, reach) || isBeyond(0, area.x, moved[0], buffer)) continue;
    const inTile = (values: number[], z: number): number[] => {
      const corner = [id.x >> (id.z - z), id.y >> (id.z - z)];
      return values.map((value, i) => ((value - moved[i & 1]) * 2 ** z - corner[i & 1]) * EXTENT);
    };
    const { z } = data.origin!.id;
    const [originX, originY] = inTile([0, 0], z);
    const unitsPerWorld = EXTENT * 2 ** z;
    const trial: Trial = {
      probe,
      layer,
      shape: inTile(probe.ground, z),
      unitsPerPixel: unitsPerWorld / (WORLD_PIXELS * 2 ** zoom),
      toWorld: (x, y) => [(x - originX) / unitsPerWorld, (y - originY) / unitsPerWorld],
    };
    const enclosing =
      probe.isOnGround && probe.ground.length > 2 && test.isFlat(layer)
        ? inTile(probe.ground, id.z)
        : undefined;
    const isAllEnclosed = enclosing && enclosesBox(enclosing, [0, 0, EXTENT, EXTENT]);
    const [minX, minY, maxX, maxY] = inTile(sought, id.z);
    const { entries } = data.drawn!;
    for (let at = range[1] - DRAWN_WORDS; at >= range[0]; at -= DRAWN_WORDS) {
      const [low, high] = [entries[at + 1], entries[at + 2]];
      if (
        low >> 16 > maxY ||
        high >> 16 < minY ||
        (low << 16) >> 16 > maxX ||
        (high << 16) >> 16 < minX
      )
        continue;
      const feature = data.origin!.features(style.spec['source-layer']).at(entries[at]);
      const scope = feature && search.admit(feature);
      if (!scope) continue;
      const box: Box = [(low << 16) >> 16, low >> 16, (high << 16) >> 16, high >> 16];
      const isEnclosed = isAllEnclosed || (enclosing && enclosesBox(enclosing, box));
      const depth = isEnclosed ? 0 : test.depthOf(feature, scope, trial);
      if (depth !== undefined) search.onHit(feature, scope, depth);
    }
  }
}
