/** A stretch of a line, and how far along the whole line it starts. */
export interface Stretch {
  points: number[];
  start: number;
}

export function isWithin(points: number[], min: number, max: number): boolean {
  for (const value of points) if (value < min || value > max) return false;
  return true;
}

/** One step of Sutherland–Hodgman: keeps the side of `limit` that `sign` points to. */
function clipRingAt(ring: number[], axis: 0 | 1, limit: number, sign: 1 | -1): number[] {
  const out: number[] = [];
  for (let j = 0; j < ring.length; j += 2) {
    const i = (j + 2) % ring.length;
    const from = (ring[j + axis] - limit) * sign;
    const to = (ring[i + axis] - limit) * sign;
    if (from >= 0) out.push(ring[j], ring[j + 1]);
    if (from * to < 0) {
      const across = ring[j + 1 - axis];
      const crossing = across + ((ring[i + 1 - axis] - across) * from) / (from - to);
      if (axis === 0) out.push(limit, crossing);
      else out.push(crossing, limit);
    }
  }
  return out;
}

/** The part of a ring inside the square from `min` to `max`. */
export function clipRing(ring: number[], min: number, max: number): number[] {
  if (isWithin(ring, min, max)) return ring;
  const column = clipRingAt(clipRingAt(ring, 0, min, 1), 0, max, -1);
  return clipRingAt(clipRingAt(column, 1, min, 1), 1, max, -1);
}

/** The stretches of a line inside the square from `min` to `max`, by Liang–Barsky. */
export function clipLine(line: number[], min: number, max: number): Stretch[] {
  const stretches: Stretch[] = [];
  let open: number[] | undefined;
  let distance = 0;
  for (let i = 2; i < line.length; i += 2) {
    const x = line[i - 2];
    const y = line[i - 1];
    const dx = line[i] - x;
    const dy = line[i + 1] - y;
    const length = Math.sqrt(dx * dx + dy * dy);
    const enter = Math.max(0, entry(x, dx, min, max), entry(y, dy, min, max));
    const exit = Math.min(1, -entry(x, -dx, min, max), -entry(y, -dy, min, max));
    if (enter <= exit) {
      if (!open) {
        open = [x + dx * enter, y + dy * enter];
        stretches.push({ points: open, start: distance + length * enter });
      }
      open.push(x + dx * exit, y + dy * exit);
    }
    if (exit < 1 || enter > exit) open = undefined;
    distance += length;
  }
  return stretches;
}

/** The multiple of `step` at which `from + step × t` comes between `min` and `max`. */
function entry(from: number, step: number, min: number, max: number): number {
  if (step === 0) return from < min || from > max ? Infinity : -Infinity;
  return ((step > 0 ? min : max) - from) / step;
}
