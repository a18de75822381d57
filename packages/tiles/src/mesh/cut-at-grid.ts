import { EXTENT } from '../features/tile-feature.ts';

/** Numbers to a point: x and y, then two that are interpolated along with them. */
const STRIDE = 4;

/**
 * The runs of a path within one `cell` of the tile, with a point wherever it crosses a line of that
 * grid. No segment then lies in two tiles, and neighbours cut their shared border alike.
 */
export function cutAtGrid(path: number[], cell: number): number[][] {
  const [min, max] = [-cell, EXTENT + cell];
  const runs: number[][] = [];
  let run: number[] | undefined;
  for (let i = STRIDE; i < path.length; i += STRIDE) {
    const from = path.slice(i - STRIDE, i);
    const at = (share: number): number[] =>
      from.map((part, k) => part + (path[i + k] - part) * share);
    const shares = [0, 1];
    for (const axis of [0, 1]) {
      const [a, b] = [from[axis], path[i + axis]];
      const last = Math.min(Math.max(a, b), max + 1);
      const first = Math.max((Math.floor(Math.min(a, b) / cell) + 1) * cell, min);
      for (let line = first; line < last; line += cell) shares.push((line - a) / (b - a));
    }
    shares.sort((a, b) => a - b);
    for (let k = 1; k < shares.length; k++) {
      const [start, end] = [at(shares[k - 1]), at(shares[k])];
      if ([0, 1, 2].every((axis) => Math.abs(end[axis] - start[axis]) < 1e-6)) continue;
      const middle = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
      if (Math.min(...middle) < min || Math.max(...middle) > max) run = undefined;
      else if (run) run.push(...end);
      else runs.push((run = [...start, ...end]));
    }
  }
  return runs;
}
