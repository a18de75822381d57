import { clamp, mix } from './raster.ts';
import type { TileId } from './tile-id.ts';

/** Mercator x and y, and metres above sea level. */
export type RayPoint = readonly [x: number, y: number, height: number];

interface Ground {
  heightAt(x: number, y: number): number;
  range(id: TileId): [number, number];
}

interface Ray {
  pointAt: (t: number) => RayPoint;
  length: number;
  exaggeration: number;
}

/** A piece of the path this short, 15 cm at the equator, counts as straight. */
const FINEST_ZOOM = 28;
/** Halvings before a piece's middle is trusted to show how far it bends, and halvings at most. */
const MIN_DEPTH = 3;
const MAX_DEPTH = 40;

/** Halves the path, near half first, and drops each piece that stays above the ground's range. */
export function raycast(
  ground: Ground,
  { pointAt, length, exaggeration }: Ray,
): number | undefined {
  const clearance = ([x, y, height]: RayPoint): number =>
    height - ground.heightAt(x, y) * exaggeration;

  const search = (t: number, depth: number, from: RayPoint, to: RayPoint): number | undefined => {
    const span = length / 2 ** depth;
    const middle = pointAt(t + span / 2);
    const reach = Math.max(separation(middle, from), separation(middle, to));
    const sag = Math.max(0, (from[2] + to[2]) / 2 - middle[2]);
    const lowest = Math.min(from[2], to[2]) - sag;
    // Written so that NaN ends the search.
    const mayHit = lowest <= highestNear(ground, middle, reach) * exaggeration && reach >= 0;
    if (depth >= MIN_DEPTH && !mayHit) return undefined;
    if (depth === MAX_DEPTH || (reach < 2 ** -FINEST_ZOOM && Math.abs(from[2] - to[2]) < 1)) {
      const [before, after] = [clearance(from), clearance(to)];
      return after <= 0 ? mix(t, t + span, before / (before - after)) : undefined;
    }
    return search(t, depth + 1, from, middle) ?? search(t + span / 2, depth + 1, middle, to);
  };

  const start = pointAt(0);
  return clearance(start) <= 0 ? 0 : search(0, 0, start, pointAt(length));
}

/** The larger Mercator offset, the short way round the world. */
function separation(a: RayPoint, b: RayPoint): number {
  const east = a[0] - b[0];
  return Math.max(Math.abs(east - Math.round(east)), Math.abs(a[1] - b[1]));
}

/** No ground within `reach` of the point is higher than this. */
function highestNear(ground: Ground, [x, y]: RayPoint, reach: number): number {
  const z = clamp(Math.floor(-Math.log2(2 * reach)), 0, FINEST_ZOOM);
  const count = 2 ** z;
  const rowAt = (at: number): number => clamp(Math.floor(at * count), 0, count - 1);
  let highest = -Infinity;
  for (let row = rowAt(y - reach); row <= rowAt(y + reach); row++) {
    for (let column = Math.floor((x - reach) * count); column <= (x + reach) * count; column++) {
      highest = Math.max(highest, ground.range({ z, x: column, y: row })[1]);
    }
  }
  return highest;
}
