import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  ancestorTile,
  childTiles,
  latAt,
  lngAt,
  mercatorX,
  mercatorY,
  metresPerWorld,
  tileContains,
  tileKey,
  wrapTile,
} from '../src/index.ts';
import { between, forAll } from './arbitraries.ts';

test('Mercator matches known EPSG:3857 coordinates', () => {
  const equator = 2 * Math.PI * 6378137;
  expect((mercatorX(-100 - 1 / 3) - 0.5) * equator).toBeCloseTo(-11169055.58, 1);
  expect((0.5 - mercatorY(24 + 22 / 60 + 54.433 / 3600)) * equator).toBeCloseTo(2800000, 1);
});

test('the world is half as wide at 60° as at the equator', () => {
  expect(metresPerWorld(0.5)).toBeCloseTo(40030228.884, 2);
  expect(metresPerWorld(mercatorY(60))).toBeCloseTo(40030228.884 / 2, 2);
});

test('longitudes and latitudes survive a round trip', () =>
  forAll([between(-540, 540), between(-90, 90)], (lng, lat) => {
    expect(lngAt(mercatorX(lng))).toBeCloseTo(lng, 11);
    expect(latAt(mercatorY(lat))).toBeCloseTo(lat, 11);
  }));

test('tile keys count up through the pyramid without a clash, exactly to zoom 25', () => {
  let level = [{ z: 0, x: 0, y: 0 }];
  const keys = [];
  for (let z = 0; z < 5; z++, level = level.flatMap(childTiles)) keys.push(...level.map(tileKey));
  expect(new Set(keys).size).toBe(341);
  expect(tileKey({ z: 25, x: 2 ** 25 - 1, y: 2 ** 25 - 1 })).toBe(2 ** 51 - 1);
});

test('a world copy shares its key, but not its ancestors', () => {
  const copy = { z: 3, x: -3, y: 2 };
  expect(wrapTile(copy)).toEqual({ z: 3, x: 5, y: 2 });
  expect(tileKey(copy)).toBe(tileKey(wrapTile(copy)));
  expect(ancestorTile(copy, 0)).toEqual({ z: 0, x: -1, y: 0 });
  expect(tileContains({ z: 0, x: 0, y: 0 }, copy)).toBe(false);
});

test('a tile contains itself and its children, whose ancestor it is', () =>
  forAll([fc.integer({ min: 0, max: 24 }), between(-3, 4), between(0, 1)], (z, x, y) => {
    const id = { z, x: Math.floor(x * 2 ** z), y: Math.floor(y * 2 ** z) };
    expect(tileContains(id, id)).toBe(true);
    for (const child of childTiles(id)) {
      expect(ancestorTile(child, z)).toEqual(id);
      expect([tileContains(id, child), tileContains(child, id)]).toEqual([true, false]);
    }
  }));
