import { vectorTiles } from '@alpenglow/synthetic-world';
import * as fc from 'fast-check';
import type { FeatureCollection } from 'geojson';
import { expect, test } from 'vitest';
import { decodeVectorTile, POLYGON, SourceTile } from '../src/index.ts';
import { featureOf, layerOf, pairsOf, ROOT_TILE } from './fixtures.ts';

/** A quarter of the world's width and height, north-east of its middle. */
const LAND: FeatureCollection = {
  type: 'FeatureCollection',
  features: [
    {
      type: 'Feature',
      id: 7,
      properties: { name: 'Land' },
      geometry: {
        type: 'Polygon',
        coordinates: [pairsOf([0, 0, 90, 0, 90, 66.51326, 0, 66.51326, 0, 0])],
      },
    },
  ],
};
const BYTES = new Uint8Array(vectorTiles({ land: LAND })(ROOT_TILE)!);

test('a vector tile gives features in units of 8192', () => {
  const feature = decodeVectorTile(BYTES.buffer)('land').at(0)!;
  expect(feature).toMatchObject({ type: POLYGON, id: 7, properties: { name: 'Land' } });
  expect(feature.parts).toMatchObject([{ minX: 4096, maxX: 6144, minY: 2048, maxY: 4096 }]);
});

test('an absent layer, and an empty tile, have no features', () => {
  expect(decodeVectorTile(BYTES.buffer)('sea')).toHaveLength(0);
  expect(decodeVectorTile(new ArrayBuffer(0))('land')).toHaveLength(0);
});

test.each(['<html>Not found</html>', '{"error":1}', '\x89PNG'])('%j is not a tile', (text) => {
  expect(() => decodeVectorTile(new TextEncoder().encode(text).buffer)).toThrow(
    'not a vector tile',
  );
});

test('a tile cut short anywhere is refused', () => {
  for (let length = 1; length < BYTES.length; length++) {
    expect(() => decodeVectorTile(BYTES.slice(0, length).buffer), `${length} bytes`).toThrow(Error);
  }
});

test('filtering by classes picks what filtering each feature picks', async () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const value = fc.constantFrom<unknown>(1, 2, '1', 'a', 'b', true);
  const filter = fc.oneof(
    fc.tuple(fc.constantFrom('==', '!='), key, value),
    fc.tuple(fc.constantFrom('has', '!has'), key),
    fc.tuple(key, value).map(([name, wanted]) => ['==', ['get', name], wanted]),
    key.map((name) => ['has', ['to-string', ['get', name]]]),
    fc.constantFrom<unknown[]>(
      ['==', '$type', 'Point'],
      ['==', '$id', 1],
      ['==', ['id'], 2],
      ['==', ['geometry-type'], 'LineString'],
      ['has', 'a', ['properties']],
    ),
  );
  const fields = fc.tuple(fc.constantFrom(1 as const, 2 as const), fc.dictionary(key, value));
  const property = fc.property(
    fc.array(filter, { minLength: 3, maxLength: 6 }),
    fc.array(fields, { minLength: 10, maxLength: 40 }),
    (filters, list) => {
      const features = list.map(([type, properties], id) => featureOf(type, [], properties, id));
      const layers = filters.map((each) => layerOf({ filter: each }));
      const tile = new SourceTile(ROOT_TILE, () => features, layers);
      for (const layer of layers) {
        const plain = features.filter((feature) => layer.accepts({ zoom: 3, feature }));
        expect(tile.select(layer, 3)).toEqual(plain);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
