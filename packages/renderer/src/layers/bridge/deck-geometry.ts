import { DECK_NODE_FLOATS } from '@alpenglow/buildings';
import { Geometry, type Attribute, type Gpu } from '@alpenglow/gl';
import type { DeckTile } from './bridge-frame.ts';

const FLOATS = 11;
const ATTRIBUTES: Attribute[] = [
  { location: 0, size: 4, type: 'FLOAT', offset: 0 },
  { location: 1, size: 3, type: 'FLOAT', offset: 16 },
  { location: 2, size: 3, type: 'FLOAT', offset: 28 },
  { location: 3, size: 1, type: 'UNSIGNED_INT', offset: 40, as: 'integer' },
];

/**
 * A strip's two edges, each as (side, 1 at the underside), then its facing: 0 up, 2 down, or a
 * side.
 */
type Strip = readonly [number, number, number, number, number];
const TOP: Strip = [-1, 0, 1, 0, 0];
const SLAB: Strip[] = [TOP, [1, 0, 1, 1, 1], [1, 1, -1, 1, 2], [-1, 1, -1, 0, -1]];
/** In widths. A sharper bend is drawn narrower. */
const MAX_MITRE = 2;

export type IndexRange = [start: number, count: number];

/** Each layer's strokes, and a slab under each line, as wide as the first stroke along it. */
export class DeckGeometry extends Geometry {
  /** By layer id. */
  readonly parts: Map<string, { slabs: IndexRange; strokes: IndexRange }>;

  constructor(gpu: Gpu, { data, nodes }: DeckTile) {
    const values: number[] = [];
    const indices: number[] = [];
    const parts: DeckGeometry['parts'] = new Map();
    const hasSlab = new Set<number>();
    for (const [layer, strokes] of data.bridges!.strokes) {
      const rangeOf = (members: typeof strokes, strips: Strip[]): IndexRange => {
        const start = indices.length;
        for (const { line, paint } of members) {
          for (const strip of strips) addStrip({ values, indices }, nodes[line], strip, paint);
        }
        return [start, indices.length - start];
      };
      const bare = strokes.filter(({ line }) => !hasSlab.has(line));
      for (const { line } of bare) hasSlab.add(line);
      parts.set(layer, { slabs: rangeOf(bare, SLAB), strokes: rangeOf(strokes, [TOP]) });
    }
    const vertices = new Float32Array(values);
    const words = new Uint32Array(vertices.buffer);
    for (let at = FLOATS - 1; at < words.length; at += FLOATS) words[at] = values[at];
    const streams = [{ data: vertices, stride: 4 * FLOATS, attributes: ATTRIBUTES }];
    super(gpu, { streams, indices: new Uint32Array(indices) });
    this.parts = parts;
  }
}

function addStrip(
  { values, indices }: { values: number[]; indices: number[] },
  nodes: number[],
  strip: Strip,
  paint: number,
): void {
  const way = (from: number): number[] | undefined => {
    const to = from + DECK_NODE_FLOATS;
    if (from < 0 || to >= nodes.length) return undefined;
    const [dx, dy] = [nodes[to] - nodes[from], nodes[to + 1] - nodes[from + 1]];
    const length = Math.hypot(dx, dy);
    return [dx / length, dy / length, length];
  };
  let distance = 0;
  for (let at = 0; at < nodes.length; at += DECK_NODE_FLOATS) {
    const [before, after] = [way(at - DECK_NODE_FLOATS), way(at)];
    const [a, b] = [(before ?? after)!, (after ?? before)!];
    const mitre = 1 / Math.max(1 + a[0] * b[0] + a[1] * b[1], 2 / MAX_MITRE ** 2);
    const right = [-(a[1] + b[1]) * mitre, (a[0] + b[0]) * mitre];
    const first = values.length / FLOATS;
    distance += before?.[2] ?? 0;
    for (const edge of [0, 2]) {
      values.push(...nodes.slice(at, at + DECK_NODE_FLOATS), ...right, distance);
      values.push(strip[edge], strip[edge + 1], strip[4], paint);
    }
    if (before) indices.push(first - 2, first - 1, first, first, first - 1, first + 1);
  }
}
