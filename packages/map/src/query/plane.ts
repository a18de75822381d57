// Tests on flat x, y lists. A `shape` is what was asked about: one point, or a closed ring.
import { squaredDistanceToSegment, type Box, type Ring } from '@alpenglow/tiles';

export function boxOf(points: Ring): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i++) {
    box[i & 1] = Math.min(box[i & 1], points[i]);
    box[2 + (i & 1)] = Math.max(box[2 + (i & 1)], points[i]);
  }
  return box;
}

export function ringOf([minX, minY, maxX, maxY]: Box): number[] {
  return [minX, minY, maxX, minY, maxX, maxY, minX, maxY, minX, minY];
}

export function grown([minX, minY, maxX, maxY]: Box, by: number): Box {
  return [minX - by, minY - by, maxX + by, maxY + by];
}

export function contains(ring: Ring, x: number, y: number): boolean {
  let isInside = false;
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    if (ring[i + 1] > y === ring[j + 1] > y) continue;
    const share = (y - ring[i + 1]) / (ring[j + 1] - ring[i + 1]);
    if (x < ring[i] + (ring[j] - ring[i]) * share) isInside = !isInside;
  }
  return isInside;
}

/** Which side of the segment that ends at `end` a point is on. */
function sideOf(line: Ring, end: number, points: Ring, at: number): boolean {
  const x = line[end - 2];
  const y = line[end - 1];
  return (line[end] - x) * (points[at + 1] - y) > (line[end + 1] - y) * (points[at] - x);
}

function crosses(a: Ring, b: Ring): boolean {
  for (let i = 2; i < a.length; i += 2) {
    for (let j = 2; j < b.length; j += 2) {
      if (sideOf(a, i, b, j - 2) === sideOf(a, i, b, j)) continue;
      if (sideOf(b, j, a, i - 2) !== sideOf(b, j, a, i)) return true;
    }
  }
  return false;
}

function isNear(points: Ring, line: Ring, radius: number): boolean {
  for (let i = 0; i < points.length; i += 2) {
    for (let j = 0; j < Math.max(line.length - 2, 1); j += 2) {
      const x = line[j];
      const y = line[j + 1];
      const [dx, dy] = line.length > 2 ? [line[j + 2] - x, line[j + 3] - y] : [0, 0];
      const distance = squaredDistanceToSegment(points[i] - x, points[i + 1] - y, dx, dy);
      if (distance < radius * radius) return true;
    }
  }
  return false;
}

/** Whether a line, or a point, comes within `radius` of a shape. */
export function touches(shape: Ring, line: Ring, radius: number): boolean {
  if (contains(shape, line[0], line[1]) || crosses(shape, line)) return true;
  return radius > 0 && (isNear(shape, line, radius) || isNear(line, shape, radius));
}

/** Whether a polygon with holes meets a shape. */
export function overlaps(shape: Ring, rings: readonly Ring[]): boolean {
  let isInside = false;
  for (const ring of rings) if (contains(ring, shape[0], shape[1])) isInside = !isInside;
  return isInside || rings.some((ring) => touches(shape, ring, 0));
}

export function enclosesBox(shape: Ring, box: Box): boolean {
  return contains(shape, box[0], box[1]) && !crosses(shape, ringOf(box));
}

/** A line moved to its right, with mitred corners. */
export function offsetLine(line: Ring, offset: number): number[] {
  const points: number[] = [];
  for (let i = 0; i < line.length; i += 2) {
    if (line[i] !== line[i - 2] || line[i + 1] !== line[i - 1]) points.push(line[i], line[i + 1]);
  }
  const normalTo = (end: number): number[] | undefined => {
    const [dx, dy] = [points[end] - points[end - 2], points[end + 1] - points[end - 1]];
    const length = Math.hypot(dx, dy);
    return length > 0 ? [-dy / length, dx / length] : undefined;
  };
  return points.map((value, i) => {
    const before = normalTo(i & ~1) ?? normalTo((i & ~1) + 2) ?? [0, 0];
    const after = normalTo((i & ~1) + 2) ?? before;
    const spread = 1 + before[0] * after[0] + before[1] * after[1];
    return value + (offset * (before[i & 1] + after[i & 1])) / Math.max(spread, 0.1);
  });
}
