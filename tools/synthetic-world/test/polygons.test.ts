import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Corridors } from '../src/features/corridors.ts';
import { areaOf, inset, parcel, rectangle } from '../src/features/polygons.ts';
import { createRandom } from '../src/random.ts';

test('an inset takes the same margin off every side, until nothing is left', () => {
  const plot = rectangle([5, 5], 0.7, 100, 40);
  expect(areaOf(inset(plot, 10))).toBeCloseTo(80 * 20);
  expect(inset(plot, 21)).toEqual([]);
});

test('parcels are small enough and add up to the whole', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 500, max: 9000 }), (seed, largest) => {
      const options = { random: createRandom(seed), areaAt: () => largest, skew: 0.15 };
      const areas = parcel(rectangle([0, 0], seed, 300, 200), options).map(areaOf);
      expect(Math.max(...areas)).toBeLessThanOrEqual(largest);
      expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(60_000, 4);
    }),
    { seed: 1 },
  );
});

test('clearance is the distance to the edge of the nearest strip', () => {
  const corridors = new Corridors();
  corridors.add(
    [
      [-100, 0],
      [100, 0],
    ],
    4,
  );
  expect(corridors.clearance([20, -1])).toBe(-3);
  expect(corridors.clearance([106, 8])).toBe(6);
  expect(corridors.clearance([0, 500])).toBe(30);
});
