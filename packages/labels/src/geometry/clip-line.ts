import type { Box } from './box.ts';

/** The pieces of a line inside a box, after Liang and Barsky 1984. Cuts fall on whole units. */
export function clipLine(points: readonly number[], box: Box): number[][] {
  const pieces: number[][] = [];
  let piece: number[] = [];
  for (let i = 2; i < points.length; i += 2) {
    let [enter, leave] = [0, 1];
    for (let axis = 0; axis < 2; axis++) {
      const from = points[i - 2 + axis];
      const step = points[i + axis] - from;
      const [low, high] = [box[axis] - from, box[axis + 2] - from];
      if (step) {
        enter = Math.max(enter, Math.min(low / step, high / step));
        leave = Math.min(leave, Math.max(low / step, high / step));
      } else if (low > 0 || high <= 0) leave = -1;
    }
    if (enter >= leave) continue;
    const at = (share: number, axis: number): number =>
      Math.round(points[i - 2 + axis] * (1 - share) + points[i + axis] * share);
    const [x, y, endX, endY] = [at(enter, 0), at(enter, 1), at(leave, 0), at(leave, 1)];
    if (x === endX && y === endY) continue;
    if (piece.at(-2) !== x || piece.at(-1) !== y) pieces.push((piece = [x, y]));
    piece.push(endX, endY);
  }
  return pieces;
}
