import type { Point } from '../frame.ts';
import { mix } from '../math.ts';

export const distance = (a: Point, b: Point): number =>
  Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);

export const between = (a: Point, b: Point, share: number): Point => [
  mix(a[0], b[0], share),
  mix(a[1], b[1], share),
];

/** Angles here are radians, counter-clockwise from east. */
export const angleOf = (from: Point, to: Point): number =>
  Math.atan2(to[1] - from[1], to[0] - from[0]);

export const move = ([x, y]: Point, angle: number, forward: number, left = 0): Point => [
  x + forward * Math.cos(angle) - left * Math.sin(angle),
  y + forward * Math.sin(angle) + left * Math.cos(angle),
];

export const headingAt = (line: Point[], i: number): number =>
  angleOf(line[Math.max(0, i - 1)], line[Math.min(line.length - 1, i + 1)]);

/** The line y = f(x) from west to east. */
export function plot(f: (x: number) => number, west: number, east: number, step = 20): Point[] {
  const count = Math.ceil((east - west) / step);
  return Array.from({ length: count + 1 }, (_, i) => {
    const x = mix(west, east, i / count);
    return [x, f(x)];
  });
}

/** Adds points until none is more than `step` from the next. */
export function densify(line: Point[], step: number): Point[] {
  return line.flatMap((from, i) => {
    const to = line[i + 1];
    if (!to) return [from];
    const count = Math.ceil(distance(from, to) / step);
    return Array.from({ length: count }, (_, k) => between(from, to, k / count));
  });
}

/** Cuts corners and keeps both ends (Chaikin 1974). */
export function smooth(line: Point[], rounds = 2): Point[] {
  if (rounds === 0) return line;
  const cut = line.slice(1).flatMap((to, i) => [0.25, 0.75].map((t) => between(line[i], to, t)));
  return smooth([line[0], ...cut, line.at(-1)!], rounds - 1);
}

export const offset = (line: Point[], left: (point: Point) => number): Point[] =>
  line.map((point, i) => move(point, headingAt(line, i), 0, left(point)));

/** Cuts a line where `test` changes. Neighbouring runs share a point. */
export function runsOf(
  line: Point[],
  test: (point: Point) => boolean,
): { passes: boolean; line: Point[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (let i = 1; i < line.length; i++) {
    const passes = test(between(line[i - 1], line[i], 0.5));
    if (runs.at(-1)?.passes !== passes) runs.push({ passes, line: [line[i - 1]] });
    runs.at(-1)!.line.push(line[i]);
  }
  return runs;
}
