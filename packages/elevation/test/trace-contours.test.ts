import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { smoothLine, traceContours } from '../src/index.ts';
import { interpolate } from '../src/raster.ts';

function gridOf(size: number, heightAt: (x: number, y: number) => number) {
  const heights = new Float32Array(size * size).map((_, i) => heightAt(i % size, (i / size) | 0));
  return { size, heights };
}

const pointsOf = (line: number[]) =>
  Array.from({ length: line.length / 2 }, (_, i) => line.slice(2 * i, 2 * i + 2));

test('a slope has one straight line at each multiple, with the high ground on its left', () => {
  const contours = traceContours(
    gridOf(3, (x) => -5 + 10 * x),
    10,
  );
  expect(contours).toEqual([
    { height: 0, lines: [[0.5, 0, 0.5, 1, 0.5, 2]] },
    { height: 10, lines: [[1.5, 0, 1.5, 1, 1.5, 2]] },
  ]);
});

test('a cone has closed rings of the right radius', () => {
  const cone = gridOf(65, (x, y) => 305 - 10 * Math.hypot(x - 32, y - 32));
  const { lines } = traceContours(cone, 100).find(({ height }) => height === 100)!;
  expect(lines).toHaveLength(1);
  const points = pointsOf(lines[0]);
  expect(points.at(-1)).toEqual(points[0]);
  for (const [x, y] of points) expect(Math.hypot(x - 32, y - 32)).toBeCloseTo(20.5, 1);
});

test('a saddle joins its high corners only when its middle is high', () => {
  const cutOff = (heights: number[]) =>
    traceContours({ size: 2, heights: Float32Array.from(heights) }, 100)[0].lines.map(
      ([x0, y0, x1, y1]) => [Math.round((x0 + x1) / 2), Math.round((y0 + y1) / 2)].join(),
    );
  expect(cutOff([9, -1, -1, 9]).sort()).toEqual(['0,1', '1,0']);
  expect(cutOff([1, -9, -9, 1]).sort()).toEqual(['0,0', '1,1']);
});

test('on any ground, lines lie at their height and end only on the rim', async () => {
  const heights = fc.array(fc.integer({ min: -40, max: 40 }), { minLength: 36, maxLength: 36 });
  const property = fc.property(heights, (list) => {
    const grid = { size: 6, heights: Float32Array.from(list) };
    for (const { height, lines } of traceContours(grid, 10)) {
      for (const points of lines.map(pointsOf)) {
        for (const [x, y] of points) expect(interpolate(grid, x, y)).toBeCloseTo(height, 4);
        const ends = [points[0], points.at(-1)!];
        const isOnRim = ends.every((end) => end.some((at) => at === 0 || at === 5));
        expect(isOnRim || ends[0].join() === ends[1].join()).toBe(true);
      }
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('level ground has no lines, and a tiny interval is refused', () => {
  const level = gridOf(4, () => 100);
  const steep = gridOf(2, (x) => 1000 * x);
  expect(traceContours(level, 10)).toEqual([]);
  expect(() => traceContours(steep, 0.001)).toThrow(/interval of 0.001/);
});

test('smoothing cuts corners, and keeps the ends of an open line', () => {
  expect(smoothLine([0, 0, 4, 0, 4, 4])).toEqual([0, 0, 1, 0, 3, 0, 4, 1, 4, 3, 4, 4]);
  const ring = smoothLine([0, 0, 4, 0, 4, 4, 0, 0]);
  expect([ring.slice(0, 2), ring.slice(-2)]).toEqual([
    [1, 0],
    [1, 0],
  ]);
});
