import {
  SLACK,
  edgesOf,
  keepAbove,
  leftOf,
  scaled,
  valueAt,
  type Plane,
  type Point,
} from './plane.ts';

/** A convex part of a footprint, and the distance inwards from each line that bounds it. */
export interface ConvexPiece {
  outline: readonly Point[];
  sides: Plane[];
}

/**
 * Large convex pieces that overlap, and between them reach every wall: the two wings of an L, say.
 * Each grows from the middle of a wall until other walls stop it, the nearest first.
 */
export function convexCover(walls: [Point, Point][], hull: readonly Point[]): ConvexPiece[] {
  const lengthOf = ([a, b]: Point[]): number => Math.hypot(b[0] - a[0], b[1] - a[1]);
  const pieces: ConvexPiece[] = [];
  for (const wall of walls.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const inwards = leftOf(...wall);
    const seed = [0, 1].map((axis) => (wall[0][axis] + wall[1][axis] + inwards[axis]) / 2);
    if (pieces.some(({ sides }) => sides.every((side) => valueAt(side, seed) > 0))) continue;

    let outline = hull;
    const sides = (): Plane[] => edgesOf(outline).map((edge) => leftOf(...edge));
    const others = walls.map((other) => ({ other, gap: lengthOf([seed, nearestOn(other, seed)]) }));
    for (const { other } of others.sort((a, b) => a.gap - b.gap)) {
      const inside = sides().reduce<readonly Point[]>(
        (part, side) => keepAbove(part, scaled(side, 1, -1e3 * SLACK)),
        other,
      );
      if (inside.length < 2) continue;
      const side = leftOf(...other);
      outline = keepAbove(outline, scaled(side, Math.sign(valueAt(side, seed)) || 1));
    }
    if (outline.length > 2) pieces.push({ outline, sides: sides() });
  }
  return pieces;
}

function nearestOn([a, b]: [Point, Point], [x, y]: Point): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const t = Math.min(Math.max(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0), 1);
  return [a[0] + t * dx, a[1] + t * dy];
}
