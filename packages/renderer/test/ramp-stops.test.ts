import { expect, test } from 'vitest';
import { rampStops } from '../src/paint/ramp-stops.ts';

const grey = (level: number) => [level, level, level, 1];

test('a straight ramp keeps only its corners', () => {
  const stops = rampStops([0.25], [0, 1], (at) => grey(Math.min(4 * at, 1)));
  expect(stops.map(([at, level]) => [at, level])).toEqual([
    [0, 0],
    [0.25, 1],
    [1, 1],
  ]);
});

test('a step stays sharp, however near the start', () => {
  const stops = rampStops(['step', 1e-6], [0, 1], (at) => grey(Number(at >= 1e-6)));
  expect(stops.map(([at, level]) => [at, level])).toEqual([
    [0, 0],
    [1e-6, 0],
    [1e-6, 1],
    [1, 1],
  ]);
});

test('a curve is followed to about one step of colour', () => {
  const stops = rampStops([], [0, 1], (at) => grey(at ** 3));
  expect(stops.length).toBeLessThan(20);
  for (const [index, [to, high]] of stops.slice(1).entries()) {
    const [from, low] = stops[index];
    expect(Math.abs((low + high) / 2 - ((from + to) / 2) ** 3)).toBeLessThan(0.0041);
  }
});
