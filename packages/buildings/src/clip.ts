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

/** Whether an edge runs along a side of `square`, on or outside it, as a source's cut does. */
export function isCutEdge(points: number[], a: number, b: number, square: Box): boolean {
  for (let axis = 0; axis < 2; axis++) {
    const at = points[2 * a + axis];
    if (at === points[2 * b + axis] && (at <= square[axis] || at >= square[axis + 2])) return true;
  }
  return false;
}
