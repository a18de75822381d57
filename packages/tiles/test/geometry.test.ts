import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { signedArea } from '../src/index.ts';
import { clipLine, clipRing } from '../src/mesh/clip.ts';
import { simplify } from '../src/mesh/simplify.ts';
import { distanceToLine, pairsOf, square } from './fixtures.ts';

const coordinate = fc.integer({ min: -100, max: 200 });
const lines = fc
  .array(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 20 })
  .map((points) => points.flat());

test('a clipped ring keeps the area inside the square', () => {
  expect(signedArea(clipRing(square(-50, 40), 0, 100)) / 2).toBe(1600);
  expect(signedArea(clipRing([0, 0, 150, 0, 0, 150], 0, 100)) / 2).toBe(10_000 - 1250);
  expect(clipRing(square(200, 300), 0, 100)).toEqual([]);
});

test('the four quarters of a clipped ring add up to it', async () => {
  const property = fc.property(lines, (ring) => {
    const quarters = [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ].map((corner) => {
      const moved = ring.map((value, i) => value + 200 * corner[i % 2]);
      return signedArea(clipRing(moved, 0, 200));
    });
    expect(quarters.reduce((a, b) => a + b)).toBeCloseTo(signedArea(ring), 6);
  });
  await fc.assert(property, { seed: 1 });
});

test('a line that leaves and returns is two stretches, each with its distance', () => {
  expect(clipLine([-100, 10, 300, 10, 300, 50, 50, 50], 0, 100)).toEqual([
    { points: [0, 10, 100, 10], start: 100 },
    { points: [100, 50, 50, 50], start: 640 },
  ]);
});

test('clipped stretches lie on the line and in the square', async () => {
  const property = fc.property(lines, (line) => {
    for (const point of clipLine(line, 0, 100).flatMap(({ points }) => pairsOf(points))) {
      expect(distanceToLine(point, line)).toBeLessThan(1e-9);
      for (const value of point) expect(Math.abs(value - 50)).toBeLessThan(50 + 1e-9);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('simplifying drops wiggles and repeats, and keeps corners', () => {
  expect(simplify([0, 0, 0, 0, 50, 1, 100, 0, 100, 100], 2)).toEqual([0, 0, 100, 0, 100, 100]);
});

test('simplifying keeps the ends, and moves a line by no more than the tolerance', async () => {
  const property = fc.property(lines, fc.integer({ min: 1, max: 60 }), (line, tolerance) => {
    const simple = simplify(line, tolerance);
    expect([simple.slice(0, 2), simple.slice(-2)]).toEqual([line.slice(0, 2), line.slice(-2)]);
    for (const point of pairsOf(line)) {
      expect(distanceToLine(point, simple)).toBeLessThan(tolerance + 1e-9);
    }
  });
  await fc.assert(property, { seed: 1 });
});
