/** A bridge, or the part of one that a tile holds. All lines share one frame, in metres. */
export interface BridgeLine {
  /** Flat x, y. */
  points: ArrayLike<number>;
  /** Whether its start, and its end, is a tile's cut and not a real end. */
  isCut: readonly [boolean, boolean];
}

/** The end by which a traveller enters each line, in turn: 2 × line, plus 1 for its last point. */
export type Chain = number[];

/** Metres within which two cuts, and two real ends, are one place. */
const CUT_GAP = 25;
const JOINT_GAP = 0.75;
/** The cosine of the sharpest turn at a joint. */
const MIN_COSINE = 0.5;

/** Joins lines end to end by geometry, since ids differ. Where three meet, the straightest join. */
export function joinLines(lines: readonly BridgeLine[]): Chain[] {
  const ends = lines.flatMap(({ points, isCut }, line) =>
    [0, points.length - 2].map((at, last) => {
      const inner = last ? at - 2 : 2;
      const [dx, dy] = [points[at] - points[inner], points[at + 1] - points[inner + 1]];
      const length = Math.hypot(dx, dy);
      const [x, y] = [points[at], points[at + 1]];
      return { end: 2 * line + last, x, y, dx: dx / length, dy: dy / length, isCut: isCut[last] };
    }),
  );
  ends.sort((a, b) => a.x - b.x);
  const pairs: { a: number; b: number; cost: number }[] = [];
  for (const [index, a] of ends.entries()) {
    const reach = a.isCut ? CUT_GAP : JOINT_GAP;
    for (let i = index + 1; i < ends.length && ends[i].x - a.x <= reach; i++) {
      const b = ends[i];
      const gap = Math.hypot(b.x - a.x, b.y - a.y);
      const cosine = -a.dx * b.dx - a.dy * b.dy;
      if (a.isCut !== b.isCut || a.end >> 1 === b.end >> 1) continue;
      if (gap <= reach && cosine >= MIN_COSINE)
        pairs.push({ a: a.end, b: b.end, cost: gap / reach - cosine });
    }
  }
  const partners = new Int32Array(ends.length).fill(-1);
  for (const { a, b } of pairs.sort((p, q) => p.cost - q.cost)) {
    if (partners[a] < 0 && partners[b] < 0) [partners[a], partners[b]] = [b, a];
  }

  const chains: Chain[] = [];
  const isTaken = new Uint8Array(lines.length);
  // Free ends first. What is left then is closed loops.
  const starts = [...partners.keys()].sort(
    (a, b) => Math.min(partners[a], 0) - Math.min(partners[b], 0),
  );
  for (const start of starts) {
    const entries: number[] = [];
    for (let end = start; end >= 0 && !isTaken[end >> 1]; end = partners[end ^ 1]) {
      isTaken[end >> 1] = 1;
      entries.push(end);
    }
    if (entries.length > 0) chains.push(entries);
  }
  return chains;
}
