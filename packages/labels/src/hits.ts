import type { TileId } from '@alpenglow/projection';
import type { Vec2 } from './geometry/box.ts';
import { SHAPE_STRIDE } from './place/collision-grid.ts';
import type { Showing } from './place/tracks.ts';

export interface Hit {
  layerId: string;
  tile: TileId;
  /** The feature's place in its source layer. */
  index: number;
}

/** A shape of a footprint, and then its feature's index and its tile's z, x and y. */
const HIT_STRIDE = SHAPE_STRIDE + 4;

/** The footprints of each layer's placed symbols, bottom first. */
export type HitShapes = [layerId: string, shapes: Float64Array][];

export function hitShapesOf(showings: readonly Showing[]): Float64Array {
  const shapes: number[] = [];
  for (const { footprint, site, is } of showings) {
    const { index, home } = site.heir ?? site.anchor;
    for (let at = 0; is > 0 && at < footprint.length; at += SHAPE_STRIDE) {
      for (let i = 0; i < SHAPE_STRIDE; i++) shapes.push(footprint[at + i]);
      shapes.push(index, home.id.z, home.id.x, home.id.y);
    }
  }
  return new Float64Array(shapes);
}

/**
 * The symbols that meet the bounds of some points on the screen, each once, in MapLibre's order:
 * layers from the top, tiles from the north-west, and then topmost first.
 */
export function findHits(layers: HitShapes, points: readonly Vec2[]): Hit[] {
  const [left, top, right, bottom] = [Math.min, Math.max].flatMap((extreme) =>
    [0, 1].map((axis) => extreme(...points.map((point) => point[axis]))),
  );
  return layers.toReversed().flatMap(([layerId, shapes]) => {
    const hits = new Map<string, Hit>();
    for (let at = shapes.length - HIT_STRIDE; at >= 0; at -= HIT_STRIDE) {
      const radius = shapes[at + 4];
      if (shapes[at] - radius > right || shapes[at + 2] + radius < left) continue;
      if (shapes[at + 1] - radius > bottom || shapes[at + 3] + radius < top) continue;
      const [index, z, x, y] = shapes.subarray(at + SHAPE_STRIDE, at + HIT_STRIDE);
      hits.set([index, z, x, y].join(), { layerId, tile: { z, x, y }, index });
    }
    return [...hits.values()].sort(
      ({ tile: a }, { tile: b }) => a.z - b.z || a.y - b.y || a.x - b.x,
    );
  });
}
