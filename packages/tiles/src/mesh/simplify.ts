/** Tile units; a third of a pixel at the largest size at which a tile is drawn. */
export const TOLERANCE = 2.7;

/**
 * Douglas–Peucker: drops the points that move a line by no more than `tolerance`, and repeats of a
 * point. Both ends stay.
 */
export function simplify(points: number[], tolerance: number): number[] {
  const out = [points[0], points[1]];
  const pending = [points.length - 2];
  let first = 0;
  while (pending.length > 0) {
    const last = pending[pending.length - 1];
    const farthest = farthestBetween(points, first, last, tolerance);
    if (farthest >= 0) {
      pending.push(farthest);
      continue;
    }
    const isRepeat =
      points[last] === out[out.length - 2] && points[last + 1] === out[out.length - 1];
    if (!isRepeat) out.push(points[last], points[last + 1]);
    first = pending.pop()!;
  }
  return out;
}

function farthestBetween(points: number[], first: number, last: number, tolerance: number): number {
  const x = points[first];
  const y = points[first + 1];
  const dx = points[last] - x;
  const dy = points[last + 1] - y;
  const lengthSquared = dx * dx + dy * dy || 1;
  let worst = tolerance * tolerance;
  let farthest = -1;
  for (let i = first + 2; i < last; i += 2) {
    const px = points[i] - x;
    const py = points[i + 1] - y;
    const t = Math.min(Math.max((px * dx + py * dy) / lengthSquared, 0), 1);
    const distanceSquared = (px - dx * t) ** 2 + (py - dy * t) ** 2;
    if (distanceSquared > worst) {
      worst = distanceSquared;
      farthest = i;
    }
  }
  return farthest;
}
