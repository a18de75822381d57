import { VectorTile } from '@mapbox/vector-tile';
import * as fc from 'fast-check';
import { PbfReader } from 'pbf';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { demTile, vectorTiles } from '../src/index.ts';

const ROOT = { z: 0, x: 0, y: 0 };
const pixel = (png, index = 0) => [...PNG.sync.read(png).data.subarray(4 * index, 4 * index + 3)];
const terrarium = ([r, g, b]) => r * 256 + g + b / 256 - 32768;
const mapbox = ([r, g, b]) => (r * 65536 + g * 256 + b) / 10 - 10000;

test('a DEM tile is 512 px of Terrarium unless told otherwise', () => {
  const png = demTile(() => 2523.265625, ROOT);
  expect(PNG.sync.read(png)).toMatchObject({ width: 512, height: 512 });
  expect(pixel(png)).toEqual([137, 219, 68]);
});

test('sea level is 1, 134, 160 in Terrain-RGB', () => {
  expect(pixel(demTile(() => 0, ROOT, { size: 1, encoding: 'mapbox' }))).toEqual([1, 134, 160]);
});

test('any height on earth survives either encoding to half a step', async () => {
  await fc.assert(
    fc.property(fc.double({ min: -9999, max: 9000, noNaN: true }), (height) => {
      const stored = (encoding) => pixel(demTile(() => height, ROOT, { size: 1, encoding }));
      expect(Math.abs(terrarium(stored('terrarium')) - height)).toBeLessThan(1 / 511);
      expect(Math.abs(mapbox(stored('mapbox')) - height)).toBeLessThan(0.0501);
    }),
    { seed: 1 },
  );
});

test('pixels are sampled at their centres, from the north-west', () => {
  const lngs = demTile((lng) => lng, ROOT, { size: 2 });
  const lats = demTile((_, lat) => lat, ROOT, { size: 2 });
  expect([0, 1].map((i) => terrarium(pixel(lngs, i)))).toEqual([-90, 90]);
  expect(terrarium(pixel(lats, 0))).toBeCloseTo(66.513, 2);
  expect(terrarium(pixel(lats, 2))).toBeCloseTo(-66.513, 2);
});

test('a height that cannot be stored is refused', () => {
  expect(() => demTile(() => NaN, ROOT, { size: 1 })).toThrow('NaN m');
  expect(() => demTile(() => -10001, ROOT, { size: 1, encoding: 'mapbox' })).toThrow('mapbox');
});

test('a vector tile holds the layers that reach it, and an empty one is undefined', () => {
  const point = (coordinates) => ({
    type: 'FeatureCollection',
    features: [
      { type: 'Feature', properties: { name: 'A' }, geometry: { type: 'Point', coordinates } },
    ],
  });
  const tiles = vectorTiles(
    { east: point([90, 66.51326]), west: point([-90, 40]) },
    { maxZoom: 3 },
  );
  const { layers } = new VectorTile(new PbfReader(tiles({ z: 1, x: 1, y: 0 })));
  expect(Object.keys(layers)).toEqual(['east']);
  expect(layers.east.feature(0).properties).toEqual({ name: 'A' });
  expect(layers.east.feature(0).loadGeometry()).toEqual([[{ x: 2048, y: 2048 }]]);
  expect(tiles({ z: 1, x: 1, y: 1 })).toBeUndefined();
  expect(tiles({ z: 4, x: 12, y: 4 })).toBeUndefined();
});
