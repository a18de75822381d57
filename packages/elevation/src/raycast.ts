import { clamp } from './raster.ts';
import type { TileId } from './tile-id.ts';

/** Mercator x and y, and metres above sea level. */
export type RayPoint = readonly [x: number, y: number, height: number];

interface Ground {
  heightAt(x: number, y: number): number;
  range(id: TileId): readonly [number, number];
}

interface Ray {
  pointAt: (t: number) => RayPoint;
  length: number;
  exaggeration: number;
  /** The width of the ground's finest pixel, in Mercator units. */
  pixel: number;
}

/** A piece of the path under 16 pixels long is marched in this many steps. */
const STEPS = 64;
/** Halvings before a piece's middle is trusted to show how far it bends, and halvings at most. */
const MIN_DEPTH = 3;
const MAX_DEPTH = 32;

/** Halves the path, near half first, and drops each piece that stays above the ground's range. */
export function raycast(ground: Ground, ray: Ray): number | undefined {
  const { pointAt, length, exaggeration, pixel } = ray;
  const isUnder = (t: number): boolean => {
    const [x, y, height] = pointAt(t);
    return height <= ground.heightAt(x, y) * exaggeration;
  };

  const march = (start: number, span: number): number | undefined => {
    for (let i = 1; i <= STEPS; i++) {
      let t = start + (span * i) / STEPS;
      if (!isUnder(t)) continue;
      for (let back = span / STEPS / 2; back > length * 1e-12; back /= 2) {
        if (isUnder(t - back)) t -= back;
      }
      return t;
    }
    return undefined;
  };

  const search = (t: number, depth: number, from: RayPoint, to: RayPoint): number | undefined => {
    const span = length / 2 ** depth;
    const middle = pointAt(t + span / 2);
    if (depth >= MIN_DEPTH) {
      const reach = Math.max(separation(middle, from), separation(middle, to));
      const sag = Math.max(0, (from[2] + to[2]) / 2 - middle[2]);
      const highest = highestNear(ground, middle, Math.max(reach, 8 * pixel)) * exaggeration;
      // Negated so that NaN ends the search.
      if (!(Math.min(from[2], to[2]) - sag <= highest && reach >= 0)) return undefined;
      if (reach < 8 * pixel || depth === MAX_DEPTH) return march(t, span);
    }
    return search(t, depth + 1, from, middle) ?? search(t + span / 2, depth + 1, middle, to);
  };

  return isUnder(0) ? 0 : search(0, 0, pointAt(0), pointAt(length));
}

/** The larger Mercator offset, the short way round the world. */
function separation(a: RayPoint, b: RayPoint): number {
  const east = a[0] - b[0];
  return Math.max(Math.abs(east - Math.round(east)), Math.abs(a[1] - b[1]));
}

/** No ground within `reach` of the point is higher than this. */
function highestNear(ground: Ground, [x, y]: RayPoint, reach: number): number {
  const z = Math.max(Math.floor(-Math.log2(2 * reach)), 0);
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
