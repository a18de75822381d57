import { vectorTiles } from '@alpenglow/synthetic-world';
import { VectorTile } from '@mapbox/vector-tile';
import * as fc from 'fast-check';
import { PbfReader } from 'pbf';
import { expect, test } from 'vitest';
import { allOf, decodeVectorTile } from '../src/index.ts';
import { pairsOf, ROOT_TILE } from './fixtures.ts';

const properties = {
  text: 'Zürich 東京',
  whole: 7,
  negative: -3,
  real: 0.25,
  flag: false,
  big: 2 ** 40,
};
const geometries = [
  { type: 'MultiPoint', coordinates: pairsOf([1, 2, 30, 40]) },
  {
    type: 'MultiLineString',
    coordinates: [pairsOf([0, 0, 20, 5, 40, 0]), pairsOf([-9, -9, -30, -40])],
  },
  {
    type: 'Polygon',
    coordinates: [pairsOf([0, 0, 50, 0, 50, 50, 0, 0]), pairsOf([30, 5, 45, 5, 45, 20, 30, 5])],
  },
];
const features = geometries.map((geometry, id) => ({
  type: 'Feature',
  id: id + 1,
  properties,
  geometry,
}));
const collection = { type: 'FeatureCollection', features };
const BYTES = new Uint8Array(vectorTiles({ first: collection, second: collection })(ROOT_TILE)!);

test('it reads what @mapbox/vector-tile reads', () => {
  const layer = new VectorTile(new PbfReader(BYTES)).layers.second;
  const ours = allOf(decodeVectorTile(BYTES.buffer)('second'));
  expect(ours).toHaveLength(3);
  for (const [index, feature] of ours.entries()) {
    const theirs = layer.feature(index);
    const scale = 8192 / theirs.extent;
    expect([feature.id, feature.type, { ...feature.properties }]).toEqual([
      theirs.id,
      theirs.type,
      properties,
    ]);
    expect(feature.geometry).toEqual(
      theirs.loadGeometry().map((ring) => ring.map(({ x, y }) => ({ x: x * scale, y: y * scale }))),
    );
  }
});

test('a corrupt tile throws, or gives no more points than it has bytes', async () => {
  const damage = fc.tuple(
    fc.nat(BYTES.length - 1),
    fc.oneof(fc.uint8Array({ maxLength: 2 }), fc.constant(Uint8Array.of(255, 255, 255, 255, 7))),
  );
  const property = fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (changes) => {
    const bytes = BYTES.slice();
    for (const [at, values] of changes) bytes.set(values.subarray(0, bytes.length - at), at);
    let points = 0;
    try {
      const layers = decodeVectorTile(bytes.buffer);
      points = ['first', 'second']
        .flatMap((name) => allOf(layers(name)))
        .flatMap((each) => each.geometry.flat()).length;
    } catch (error) {
      expect(error).toBeInstanceOf(Error);
    }
    expect(points).toBeLessThan(bytes.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
