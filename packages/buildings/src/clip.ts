import type { Footprint } from './footprint.ts';
import type { Box } from './ring.ts';

/**
 * Clips a ring to a box (Sutherland and Hodgman, 1974), or one segment when `closed` is false.
 * Points may repeat. Two boxes that share a side get the very same points on it.
 */
export function clipPath(path: number[], box: Box, closed: boolean): number[] {
  return clipToSlab(clipToSlab(path, box[0], box[2], closed), box[1], box[3], closed);
}

/** Clips on the first coordinate and swaps the two, so that a second call does the other. */
function clipToSlab(path: number[], min: number, max: number, closed: boolean): number[] {
  const out: number[] = [];
  for (let a = 0; a < path.length - (closed ? 0 : 2); a += 2) {
    const b = (a + 2) % path.length;
    const [low, high] = path[a] < path[b] ? [a, b] : [b, a];
    if (path[high] < min || path[low] > max) continue;
    for (const end of [a, b]) {
      const u = Math.min(Math.max(path[end], min), max);
      // Measured from the low end, so that the edge's direction cannot change the rounding.
      const rise = ((path[high + 1] - path[low + 1]) * (u - path[low])) / (path[high] - path[low]);
      out.push(u === path[end] ? path[end + 1] : path[low + 1] + Math.round(rise), u);
    }
  }
  return out;
}

/**
 * The part of a footprint that lies in a tile. Cutting triangles and walls one by one, and not the
 * rings, leaves no wall along the cut. The result's points begin with `leading`.
 */
export function clipFootprint(whole: Footprint, extent: number, leading: number[]): Footprint {
  const part: Footprint = { points: [...leading], roof: [], walls: [] };
  const known = new Map<string, number>();
  for (let i = 0; i < leading.length; i += 2) known.set(`${leading[i]} ${leading[i + 1]}`, i / 2);

  const clip = (corners: number[]): number[] => {
    const path: number[] = [];
    for (const corner of corners) path.push(whole.points[2 * corner], whole.points[2 * corner + 1]);
    const clipped = clipPath(path, [0, 0, extent, extent], corners.length > 2);
    const kept = new Set<number>();
    for (let i = 0; i < clipped.length; i += 2) {
      const key = `${clipped[i]} ${clipped[i + 1]}`;
      if (!known.has(key)) known.set(key, part.points.push(clipped[i], clipped[i + 1]) / 2 - 1);
      kept.add(known.get(key)!);
    }
    return [...kept];
  };

  for (let i = 0; i < whole.roof.length; i += 3) {
    const fan = clip(whole.roof.slice(i, i + 3));
    for (let k = 2; k < fan.length; k++) part.roof.push(fan[0], fan[k - 1], fan[k]);
  }
  for (let i = 0; i < whole.walls.length; i += 4) {
    const [a, b] = clip(whole.walls.slice(i, i + 2));
    if (b === undefined) continue;
    const [east, north] = whole.walls.slice(i + 2, i + 4);
    // A wall that runs along the tile's edge belongs to the tile that its building is in.
    const facesIn = (axis: number, normal: number): boolean =>
      part.points[2 * a + axis] === (normal > 0 ? 0 : extent);
    if ((!north && facesIn(0, east)) || (!east && facesIn(1, -north))) continue;
    part.walls.push(a, b, east, north);
  }
  return part;
}
