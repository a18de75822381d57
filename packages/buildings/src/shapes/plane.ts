/** x, y */
export type Point = readonly number[];
/** The function a x + b y + c. */
export type Plane = readonly [a: number, b: number, c: number];

export function valueAt([a, b, c]: Plane, [x, y]: Point): number {
  return a * x + b * y + c;
}

export function scaled([a, b, c]: Plane, factor: number, shift = 0): Plane {
  return [a * factor, b * factor, c * factor + shift];
}

/** The distance to the left, on the map, of the way from one point to another. */
export function leftOf([ax, ay]: Point, [bx, by]: Point): Plane {
  const length = Math.hypot(bx - ax, by - ay);
  const [a, b] = [(by - ay) / length, (ax - bx) / length];
  return [a, b, -a * ax - b * ay];
}

/** Rounding errors are far smaller than this, and a tile unit is far larger. */
export const SLACK = 1e-7;

/** The part of a convex polygon, or of a segment, where a plane is not negative. */
export function keepAbove(path: readonly Point[], plane: Plane): readonly Point[] {
  const values = path.map((point) => valueAt(plane, point));
  if (values.every((value) => value > -SLACK)) return path;
  if (values.every((value) => value < SLACK)) return [];
  return path.flatMap((point, i) => {
    const next = (i + 1) % path.length;
    const kept = values[i] > -SLACK ? [point] : [];
    const crosses =
      Math.min(values[i], values[next]) <= -SLACK && Math.max(values[i], values[next]) >= SLACK;
    if (!crosses || (path.length === 2 && i === 1)) return kept;
    const t = values[i] / (values[i] - values[next]);
    return [...kept, point.map((value, axis) => value + (path[next][axis] - value) * t)];
  });
}

/** The part of a convex polygon, or of a segment, where the plane at `index` is the lowest. */
export function whereLowest(
  path: readonly Point[],
  planes: readonly Plane[],
  index: number,
): readonly Point[] {
  const [a, b, c] = planes[index];
  for (const other of planes) {
    if (path.length > 0) path = keepAbove(path, [other[0] - a, other[1] - b, other[2] - c]);
  }
  return path;
}

/** Each point with the next. */
export function edgesOf(ring: readonly Point[]): [Point, Point][] {
  return ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);
}

/** Counter-clockwise on the map (Andrew's monotone chain). */
export function convexHull(points: readonly Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (ordered: Point[]): Point[] => {
    const chain: Point[] = [];
    for (const point of ordered) {
      while (chain.length > 1 && !(valueAt(leftOf(chain.at(-2)!, chain.at(-1)!), point) > SLACK)) {
        chain.pop();
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}
