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

/** Whether the segment from (x, y), along (dx, dy), comes within `radius` of a shape's outline. */
function isNearOutline(
  shape: Ring,
  x: number,
  y: number,
  dx: number,
  dy: number,
  radius: number,
): boolean {
  const limit = radius * radius;
  for (let i = 0; i < shape.length; i += 2) {
    const px = shape[i] - x;
    const py = shape[i + 1] - y;
    if (squaredDistanceToSegment(px, py, dx, dy) < limit) return true;
    if (i === 0) continue;
    const ex = shape[i - 2] - shape[i];
    const ey = shape[i - 1] - shape[i + 1];
    if (squaredDistanceToSegment(-px, -py, ex, ey) < limit) return true;
    if (squaredDistanceToSegment(dx - px, dy - py, ex, ey) < limit) return true;
    const partsEdge = dx * py > dy * px !== dx * (py + ey) > dy * (px + ex);
    if (partsEdge && ey * px > ex * py !== ex * (dy - py) > ey * (dx - px)) return true;
  }
  return false;
}

function meetsOutline(shape: Ring, line: Ring, radius: number): boolean {
  const [minX, minY, maxX, maxY] = grown(boxOf(shape), radius);
  for (let from = 0, to = line.length > 2 ? 2 : 0; to < line.length; from = to, to += 2) {
    const x = line[from];
    const y = line[from + 1];
    const endX = line[to];
    const endY = line[to + 1];
    if ((x < minX && endX < minX) || (x > maxX && endX > maxX)) continue;
    if ((y < minY && endY < minY) || (y > maxY && endY > maxY)) continue;
    if (isNearOutline(shape, x, y, endX - x, endY - y, radius)) return true;
  }
  return false;
}

/** Whether a line, or a point, comes within `radius` of a shape. */
export function touches(shape: Ring, line: Ring, radius: number): boolean {
  return contains(shape, line[0], line[1]) || meetsOutline(shape, line, radius);
}

/** Whether a polygon with holes meets a shape. */
export function overlaps(shape: Ring, rings: readonly Ring[]): boolean {
  let isInside = false;
  for (const ring of rings) if (contains(ring, shape[0], shape[1])) isInside = !isInside;
  return isInside || (shape.length > 2 && rings.some((ring) => touches(shape, ring, 0)));
}

export function enclosesBox(shape: Ring, box: Box): boolean {
  return contains(shape, box[0], box[1]) && !meetsOutline(ringOf(box), shape, 0);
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
