/** `[minX, minY, maxX, maxY]` */
export type Box = [number, number, number, number];

/** Twice the signed area of a triangle: positive when it runs clockwise on the map (y south). */
export function turn(points: number[], a: number, b: number, c: number): number {
  const x = points[2 * a];
  const y = points[2 * a + 1];
  return (
    (points[2 * b] - x) * (points[2 * c + 1] - y) - (points[2 * b + 1] - y) * (points[2 * c] - x)
  );
}

export function boxOf(points: ArrayLike<number>): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i++) {
    const axis = i & 1;
    if (points[i] < box[axis]) box[axis] = points[i];
    if (points[i] > box[axis + 2]) box[axis + 2] = points[i];
  }
  return box;
}

export function joinBoxes(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/**
 * Rounds a ring to whole units, so that later arithmetic is exact, and drops repeated, collinear
 * and non-finite points. The result has three points or more, or none.
 */
export function cleanRing(ring: number[]): number[] {
  const points: number[] = [];
  let end = 0;
  for (let i = 0; i < ring.length; i += 2) {
    if (!Number.isFinite(ring[i] + ring[i + 1])) continue;
    const x = Math.round(ring[i]);
    const y = Math.round(ring[i + 1]);
    for (; ; end--) {
      points[2 * end] = x;
      points[2 * end + 1] = y;
      if (end < 2 || turn(points, end - 2, end - 1, end)) break;
    }
    end++;
  }
  let start = 0;
  while (end - start > 2) {
    if (!turn(points, end - 2, end - 1, start)) end--;
    else if (!turn(points, end - 1, start, start + 1)) start++;
    else return points.slice(2 * start, 2 * end);
  }
  return [];
}

/**
 * Appends a ring so that the building lies to its left on the map. It starts at its north-western
 * point, so that two copies of a footprint get the same triangles, and so the same depths.
 */
export function appendRing(out: number[], ring: number[], isHole: boolean): void {
  const { length } = ring;
  let area = 0;
  let first = 0;
  for (let i = 2; i < length; i += 2) {
    area += turn(ring, 0, i / 2 - 1, i / 2);
    if ((ring[i] - ring[first] || ring[i + 1] - ring[first + 1]) < 0) first = i;
  }
  const step = area > 0 === isHole ? 2 : length - 2;
  for (let n = 0, i = first; n < length; n += 2, i = (i + step) % length) {
    out.push(ring[i], ring[i + 1]);
  }
}

/** Cuts a ring into loops at the places where it crosses itself. Quadratic: for repairs only. */
export function untangleRing(ring: number[]): number[][] {
  const loops: number[][] = [];
  const path = ring.slice(0, 2);
  for (let i = 2; i <= ring.length; i += 2) {
    path.push(ring[i % ring.length], ring[(i + 1) % ring.length]);
    let to = path.length / 2 - 1;
    for (let edge = to - 3; edge >= 0; edge--) {
      const before = turn(path, to - 1, to, edge);
      const after = turn(path, to - 1, to, edge + 1);
      const sides = turn(path, edge, edge + 1, to - 1) * turn(path, edge, edge + 1, to);
      if (before * after > 0 || sides > 0 || before === after) continue;
      const [ax, ay, bx, by] = path.slice(2 * edge);
      const along = before / (before - after);
      const crossing = [ax + (bx - ax) * along, ay + (by - ay) * along];
      loops.push([...path.splice(2 * edge + 2, 2 * (to - edge - 1), ...crossing), ...crossing]);
      to = edge + 2;
    }
  }
  return [...loops, path];
}
