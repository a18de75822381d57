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

/** The smallest buffer that a source is taken to have, other than none, as a share of its side. */
const MIN_BUFFER = 2 ** -10;

/**
 * Whether an edge lies where a source cuts its tile `square`: along a side, on it or beyond it by a
 * buffer. Sources do not say how wide that is, but it is the side over a power of two.
 */
export function isCutEdge(points: number[], a: number, b: number, square: Box): boolean {
  for (let axis = 0; axis < 2; axis++) {
    const at = points[2 * a + axis];
    if (at !== points[2 * b + axis]) continue;
    const beyond = Math.max(square[axis] - at, at - square[axis + 2]) / (square[2] - square[0]);
    if (beyond === 0 || (beyond >= MIN_BUFFER && Number.isInteger(Math.log2(beyond)))) return true;
  }
  return false;
}
