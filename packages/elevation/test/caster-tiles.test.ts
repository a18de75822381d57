import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { casterTiles } from '../src/index.ts';
import { RADIUS, around, mercatorY, metresPerUnit, radians, tileOf } from './terrain.ts';

const HOME = { z: 12, x: 2177, y: 1437 };

test('they cover all ground that can hide the sun', async () => {
  const share = fc.nat(999).map((i) => (i + 0.5) / 1000);
  await fc.assert(
    fc.property(
      fc.record({
        z: fc.integer({ min: 9, max: 17 }),
        lat: fc.integer({ min: -65, max: 65 }),
        x: fc.constantFrom(0, 0.3, 0.99999),
        azimuth: fc.nat(359),
        altitude: fc.integer({ min: -2, max: 40 }),
        share,
      }),
      ({ z, lat, x, azimuth, altitude, share }) => {
        const distance = 95_000 * share ** 3;
        fc.pre(distance * Math.tan(radians(altitude)) + distance ** 2 / (2 * RADIUS) < 2900);
        const id = tileOf(z, x, mercatorY(lat));
        const away = distance / metresPerUnit(lat);
        const casterX = (x + 1 + away * Math.sin(radians(azimuth))) % 1;
        const casterY = mercatorY(lat) - away * Math.cos(radians(azimuth));
        return [id, ...casterTiles(id, { azimuth, altitude }, 3000)].some((tile) => {
          const holder = tileOf(tile.z, casterX, casterY);
          return holder.x === tile.x && holder.y === tile.y;
        });
      },
    ),
    { seed: 12, numRuns: 1000 },
  );
});

test('a high sun needs only the nearest, and night or flat land none', () => {
  expect(casterTiles(HOME, { azimuth: 180, altitude: 45 }, 3000)).toEqual([
    { z: 10, x: 544, y: 359 },
  ]);
  expect(casterTiles(HOME, { azimuth: 180, altitude: -6 }, 3000)).toEqual([]);
  expect(casterTiles(HOME, { azimuth: 180, altitude: 90 }, 3000)).toEqual([]);
  expect(casterTiles(HOME, { azimuth: 180, altitude: 5 }, 0)).toEqual([]);
});

test('a view of nine tiles shares at most ten, at any sunset', () => {
  for (let azimuth = 0; azimuth < 360; azimuth += 15) {
    const tiles = around(HOME).flatMap((id) => casterTiles(id, { azimuth, altitude: 0 }, 4000));
    expect(new Set(tiles.map(({ z, x, y }) => `${z}/${x}/${y}`)).size).toBeLessThanOrEqual(10);
  }
});
