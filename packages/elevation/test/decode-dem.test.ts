import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeDem } from '../src/index.ts';
import { encode } from './terrain.ts';

const filled = (pixel: number[]) => new Uint8Array([...pixel, ...pixel, ...pixel, ...pixel]);

test('each encoding gives its published heights', () => {
  expect(decodeDem(filled([1, 134, 160, 255]), 2, 'mapbox').heights[0]).toBeCloseTo(0, 6);
  expect(decodeDem(filled([2, 224, 64, 255]), 2, 'mapbox').heights[0]).toBe(8848);
  expect(decodeDem(filled([137, 219, 68, 255]), 2, 'terrarium').heights[0]).toBe(2523.265625);
  const custom = { redFactor: 10, greenFactor: 2, blueFactor: 0.5, baseShift: 100 };
  expect(decodeDem(filled([20, 3, 1, 255]), 2, custom).heights[0]).toBe(106.5);
});

test.each([NaN, -32768, 32767, -9999, -10000])(
  'no data, as %d, is filled from around it',
  (mark) => {
    const isVoid = (x: number, y: number) => x >= 20 && x < 27 && y >= 9 && y < 14;
    const rgba = encode(64, (x, y) => (isVoid(x, y) ? mark : 2000 + 3 * x));
    const { heights, empty } = decodeDem(rgba, 64, 'terrarium');
    expect(empty).toBe(false);
    heights.forEach((height, i) => expect(Math.abs(height - 2000 - 3 * (i % 64))).toBeLessThan(8));
  },
);

test('filled heights stay within the real ones, whatever the size and the voids', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 2, max: 70 }), fc.nat(), fc.nat(70), (size, seed, keep) => {
      const kept = seed % (size * size);
      const rgba = encode(size, (x, y) => (y * size + x === kept || x > keep ? 900 + y : NaN));
      const { heights } = decodeDem(rgba, size, 'terrarium');
      return heights.every((height) => height >= 900 && height < 900 + size);
    }),
    { seed: 1 },
  );
});

test('the deepest trench is data, and a tile with none is empty', () => {
  expect(
    decodeDem(
      encode(2, () => -10935),
      2,
      'terrarium',
    ).heights[0],
  ).toBe(-10935);
  const dem = decodeDem(filled([0, 0, 0, 255]), 2, 'mapbox');
  expect([dem.empty, ...dem.heights]).toEqual([true, 0, 0, 0, 0]);
});

test('a DEM survives a structured clone', () => {
  const dem = decodeDem(
    encode(32, (x, y) => x * y),
    32,
    'terrarium',
  );
  expect(structuredClone(dem)).toEqual(dem);
});

test('a wrong size or encoding is named', () => {
  expect(() => decodeDem(new Uint8Array(12), 2, 'mapbox')).toThrow('12 bytes at 2 px');
  expect(() => decodeDem(new Uint8Array(16), 2, 'tiff' as never)).toThrow('"tiff"');
});
