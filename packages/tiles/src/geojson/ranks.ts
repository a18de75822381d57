import { squaredDistanceToSegment } from '../features/segment.ts';
import type { Block } from './block.ts';

const LONG_RUN = 1024;

const ranked = new WeakMap<Block, Float32Array>();

/**
 * How much each point of a ring matters, by Douglas–Peucker: the square of how far the line moves
 * without it. The point whose x is at `i` has its rank at `i >> 1`. A ring is ranked once, when
 * a tile first needs it, and every zoom then just compares.
 */
export function ranksOf(block: Block, first: number, last: number): Float32Array {
  const { shapes } = block;
  let ranks = ranked.get(block);
  if (!ranks) ranked.set(block, (ranks = new Float32Array(shapes.length >> 1)));
  if (ranks[first >> 1]) return ranks;
  ranks[first >> 1] = ranks[last >> 1] = Infinity;
  const pending = [first, last];
  while (pending.length > 0) {
    const to = pending.pop()!;
    const from = pending.pop()!;
    const x = shapes[from];
    const y = shapes[from + 1];
    const dx = shapes[to] - x;
    const dy = shapes[to + 1] - y;
    let worst = 0;
    let farthest = 0;
    for (let i = from + 2; i < to; i += 2) {
      const distance = squaredDistanceToSegment(shapes[i] - x, shapes[i + 1] - y, dx, dy);
      if (distance <= worst) continue;
      worst = distance;
      farthest = i;
    }
    if (!farthest) continue;
    // A zigzag or a spiral would be peeled a point at a time, in quadratic time. Halve it instead.
    const isLopsided =
      to - from > LONG_RUN && Math.min(farthest - from, to - farthest) * 32 < to - from;
    if (isLopsided) farthest = from + 2 * ((to - from) >> 2);
    ranks[farthest >> 1] = worst;
    if (farthest - from > 2) pending.push(from, farthest);
    if (to - farthest > 2) pending.push(farthest, to);
  }
  return ranks;
}
