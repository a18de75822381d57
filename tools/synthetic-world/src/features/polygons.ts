// Polygons are convex, run counter-clockwise and do not repeat their first point.
import type { Point } from '../frame.ts';
import type { Random } from '../random.ts';
import { angleOf, between, distance, move } from './lines.ts';

export const edgesOf = (polygon: Point[]): [Point, Point][] =>
  polygon.map((point, i) => [point, polygon[(i + 1) % polygon.length]]);

export const areaOf = (polygon: Point[]): number =>
  edgesOf(polygon).reduce((sum, [a, b]) => sum + (a[0] * b[1] - b[0] * a[1]) / 2, 0);

export const centreOf = (polygon: Point[]): Point => [
  polygon.reduce((sum, [x]) => sum + x, 0) / polygon.length,
  polygon.reduce((sum, [, y]) => sum + y, 0) / polygon.length,
];

export function rectangle(centre: Point, angle: number, length: number, width: number): Point[] {
  const corner = (along: number, across: number): Point =>
    move(centre, angle, (along * length) / 2, (across * width) / 2);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export const octagon = (centre: Point, angle: number, radius: number): Point[] =>
  Array.from({ length: 8 }, (_, i) => move(centre, angle + ((i + 0.5) * Math.PI) / 4, radius));

export interface Split {
  left: Point[];
  right: Point[];
  /** The two ends of the cut, if the line meets the polygon. */
  cut: Point[];
}

export function split(polygon: Point[], through: Point, angle: number): Split {
  const side = ([x, y]: Point): number =>
    (y - through[1]) * Math.cos(angle) - (x - through[0]) * Math.sin(angle);
  const result: Split = { left: [], right: [], cut: [] };
  for (const [a, b] of edgesOf(polygon)) {
    (side(a) > 0 ? result.left : result.right).push(a);
    if (side(a) > 0 === side(b) > 0) continue;
    const crossing = between(a, b, side(a) / (side(a) - side(b)));
    for (const part of [result.left, result.right, result.cut]) part.push(crossing);
  }
  return result;
}

export const inset = (polygon: Point[], metres: number): Point[] =>
  edgesOf(polygon).reduce(
    (rest, [a, b]) => split(rest, move(a, angleOf(a, b), 0, metres), angleOf(a, b)).left,
    polygon,
  );

export interface Parcelling {
  random: Random;
  /** The largest parcel at a place, in square metres. */
  areaAt: (point: Point) => number;
  /** Radians by which a cut may be off square. */
  skew: number;
  onCut?: (cut: Point[]) => void;
}

/** Halves a polygon across its longest edge, again and again, the way that land is parcelled. */
export function parcel(polygon: Point[], options: Parcelling): Point[][] {
  const { random, areaAt, skew, onCut } = options;
  if (areaOf(polygon) <= areaAt(centreOf(polygon))) return [polygon];
  const [a, b] = edgesOf(polygon).reduce((longest, edge) =>
    distance(...edge) > distance(...longest) ? edge : longest,
  );
  const angle = angleOf(a, b) + Math.PI / 2 + random.between(-skew, skew);
  const { left, right, cut } = split(polygon, between(a, b, random.between(0.36, 0.64)), angle);
  onCut?.(cut);
  return [...parcel(left, options), ...parcel(right, options)];
}
