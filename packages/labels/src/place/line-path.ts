import { EXTENT } from '@alpenglow/tiles';
import { lengthOf } from '../geometry/box.ts';
import type { Figure } from '../layout/design.ts';
import type { Anchor } from '../tile/anchor.ts';

/** The shader's loop ends here. */
export const MAX_PATH_POINTS = 64;

/** From the anchor to a figure's first and last glyphs, along its line, in its own units. */
export function spanOf({ quads, origin, shift }: Figure, isFlipped?: boolean): [number, number] {
  const start = origin[0] + (isFlipped ? -shift[0] : shift[0]);
  return [start + quads[0].x, start + quads.at(-1)!.x];
}

/** The line's points on one side of an anchor, from it, in Mercator, as far as `reach` at least. */
export function pathFrom({ home, line, distance, x, y }: Anchor, reach: number): number[] {
  const unit = 2 ** -home.id.z / EXTENT;
  const points = line!.between(distance!, distance! + reach / unit);
  // The anchor is rounded, and may fall on the first point.
  if (points.length > 2 && points[0] === x && points[1] === y) points.splice(0, 2);
  return points.slice(0, 2 * MAX_PATH_POINTS).map((value, i) => (value - (i % 2 ? y : x)) * unit);
}

/**
 * Follows a path from the origin, `gap` to its right, for `length`. Gives the corners passed and the
 * end, or nothing if the path is too short. `walkLine` in the label shader is its twin.
 */
export function walkPath(path: number[], length: number, gap: number): number[] | undefined {
  const walked: number[] = [];
  let span = lengthOf(path[0], path[1]);
  let [dx, dy] = [path[0] / span, path[1] / span];
  let [x, y] = [-dy * gap, dx * gap];
  for (let i = 0; i < path.length; i += 2) {
    const isLast = i + 2 === path.length;
    let [nextX, nextY] = [dx, dy];
    if (!isLast) {
      span = lengthOf(path[i + 2] - path[i], path[i + 3] - path[i + 1]);
      [nextX, nextY] = [(path[i + 2] - path[i]) / span, (path[i + 3] - path[i + 1]) / span];
    }
    const mitre = gap / Math.max(1 + dx * nextX + dy * nextY, 1e-3);
    const toX = path[i] - (dy + nextY) * mitre - x;
    const toY = path[i + 1] + (dx + nextX) * mitre - y;
    const step = lengthOf(toX, toY);
    const share = Math.min(length / step, 1);
    walked.push((x += toX * share), (y += toY * share));
    if (step > length) return walked;
    length -= step;
    [dx, dy] = [nextX, nextY];
  }
  return undefined;
}
