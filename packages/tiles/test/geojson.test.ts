import { clusterTotals, sourceFilter } from '@alpenglow/style';
import * as fc from 'fast-check';
import type { Feature, FeatureCollection, Geometry } from 'geojson';
import GeoJSONVT from 'geojson-vt';
import Supercluster from 'supercluster';
import { describe, expect, test } from 'vitest';
import { allOf, loadGeoJsonTools, signedArea, type GeoJsonOptions } from '../src/index.ts';
import { pairsOf, ROOT_TILE } from './fixtures.ts';

const { Packer, GeoJsonIndex, EditableData, clusterPoints, featuresIn } = await loadGeoJsonTools();

const collection = (features: unknown[]) =>
  ({ type: 'FeatureCollection', features }) as FeatureCollection;
const feature = (type: string, coordinates: unknown, rest = {}) =>
  ({ type: 'Feature', properties: {}, geometry: { type, coordinates }, ...rest }) as Feature;

function read(data: Feature | FeatureCollection | Geometry, options: Partial<GeoJsonOptions> = {}) {
  const packer = new Packer({ ...options, accepts: sourceFilter(options) });
  const index = new GeoJsonIndex(packer.packAll(featuresIn(data)), { maxzoom: 18, ...options });
  return {
    problem: packer.takeProblem(),
    tile: (id = ROOT_TILE) => allOf(index.tile(id)(undefined)),
  };
}

const ringsIn = (data: Feature) =>
  read(data)
    .tile()
    .flatMap(({ parts }) => parts.flatMap(({ rings }) => rings));
/** Half way from the equator to the edge of the Mercator square. */
const NORTH = 66.51326;
const LAND = pairsOf([0, 0, 0, NORTH, 90, NORTH, 90, 0, 0, 0]);
const LAND_UNITS = [4096, 4096, 4096, 2048, 6144, 2048, 6144, 4096, 4096, 4096];
const place = fc
  .tuple(fc.integer({ min: -6e4, max: 6e4 }), fc.integer({ min: -6e4, max: 6e4 }))
  .map((pair) => pair.map((value) => value / 1000 + 1e-5));

describe('geometry', () => {
  test.each([
    ['as written', LAND],
    ['wound the other way', LAND.toReversed()],
    ['left open', LAND.slice(0, -1)],
    ['with heights', LAND.map((pair) => [...pair, 300])],
    ['as text', LAND.map((pair) => pair.map(String))],
    ['a world to the east', LAND.map(([lng, lat]) => [lng + 360, lat])],
  ])('a ring %s is the same polygon', (_, ring) => {
    expect(ringsIn(feature('Polygon', [ring]))).toEqual([LAND_UNITS]);
  });

  test('a line written past 180° crosses the antimeridian, and not the world', () => {
    const line = feature('LineString', pairsOf([135, 0, 225, 0]));
    expect(ringsIn(line)).toEqual([
      [-1024, 4096, 1024, 4096],
      [7168, 4096, 9216, 4096],
    ]);
  });

  test('tiles hold the areas that geojson-vt gives them', async () => {
    const star = fc.tuple(
      place,
      fc.array(fc.integer({ min: 5, max: 25 }), { minLength: 5, maxLength: 40 }),
    );
    const tile = fc.record({
      z: fc.constant(3),
      x: fc.integer({ min: 3, max: 4 }),
      y: fc.integer({ min: 3, max: 4 }),
    });
    const property = fc.property(star, tile, ([[lng, lat], radii], id) => {
      const ring = (scale: number) =>
        [...radii, radii[0]].map((radius, i) => {
          const angle = (2 * Math.PI * (i % radii.length)) / radii.length;
          return [
            lng + scale * radius * Math.cos(angle),
            lat + scale * radius * Math.sin(angle) * 0.5,
          ];
        });
      const data = feature('Polygon', [ring(1), ring(0.1)]);
      const theirs = new GeoJSONVT(data, { extent: 8192, buffer: 2048, tolerance: 6 }).getTile(
        id.z,
        id.x,
        id.y,
      );
      const area = (rings: ArrayLike<number>[]) =>
        rings.reduce((sum, each) => sum + signedArea(each) / 2, 0);
      const ours = area(
        read(data)
          .tile(id)
          .flatMap(({ parts }) => parts.flatMap(({ rings }) => rings)),
      );
      const wanted = area(
        (theirs?.features ?? []).flatMap(({ geometry }) => geometry.map((each) => each.flat())),
      );
      expect(Math.abs(ours - wanted)).toBeLessThan(2e4);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('line metrics give each piece its share of the whole', () => {
    const { tile } = read(feature('LineString', pairsOf([-90, 10, 90, 10])), {
      lineMetrics: true,
      buffer: 0,
    });
    const spans = [0, 1].map((x) => tile({ z: 1, x, y: 0 })[0].lineSpan);
    expect(spans).toEqual([
      [0, 0.5],
      [0.5, 1],
    ]);
  });

  test('a zigzag of 200,000 points is ranked in good time, and keeps its height', () => {
    const zigzag = Array.from({ length: 200_000 }, (_, i) => [i / 4000, (i % 2) * (10 + i / 1e5)]);
    const [{ parts }] = read(feature('LineString', zigzag)).tile();
    expect(parts).toMatchObject([{ minX: 4096, maxX: 5234, minY: 3821, maxY: 4096 }]);
  });
});

describe('features', () => {
  const dots = collection([
    feature('Point', [0, 0], { id: '007', properties: { code: 'a' } }),
    feature('Point', [1, 1], { id: 'x', properties: { code: 'b' } }),
  ]);

  test.each([
    [{}, [7, 'x']],
    [{ generateId: true }, [0, 1]],
    [{ promoteId: 'code' }, ['a', 'b']],
    [{ filter: ['==', ['get', 'code'], 'b'] }, ['x']],
  ])('the options %j give the ids %j', (options, ids) => {
    expect(
      read(dots, options)
        .tile()
        .map(({ id }) => id),
    ).toEqual(ids);
  });

  test('a key named __proto__ is only a key', () => {
    const properties = JSON.parse('{"__proto__": {"isPolluted": true}}');
    const [found] = read(feature('Point', [0, 0], { properties })).tile();
    expect(Object.keys(found.properties)).toEqual(['__proto__']);
    expect(found.properties.isPolluted).toBeUndefined();
  });
});

describe('bad input', () => {
  const nested = (depth: number): Geometry =>
    depth
      ? { type: 'GeometryCollection', geometries: [nested(depth - 1)] }
      : { type: 'Point', coordinates: [0, 0] };

  test.each([
    [feature('Point', [1_113_194, 6_800_125]), /projected metres/],
    [feature('Point', [null, 5]), /\[null,5] is not a position/],
    [feature('Polygon', LAND), /not nested as its type needs/],
    [feature('Circle', [0, 0]), /"Circle" is not a type/],
    [{ type: 'Feature', geometry: nested(257) }, /limit of 256/],
    [{ lng: 1, lat: 2 }, /no Feature/],
  ])('a bad feature is named, and costs only itself: %#', (bad, message) => {
    const { problem, tile } = read(collection([feature('Point', [0, 0]), bad]));
    expect(problem).toMatch(/^features\[1]/);
    expect(problem).toMatch(message);
    expect(tile()).toHaveLength(1);
  });

  test('swapped coordinates are pointed out', () => {
    expect(read(feature('Point', [37.8, -122.4])).problem).toMatch(/longitude first/);
  });

  test('null and empty geometries, and nesting up to the limit, are no fault', () => {
    const geometries = [null, { type: 'Polygon', coordinates: [] }, nested(256)];
    const { problem, tile } = read(
      collection(geometries.map((geometry) => ({ type: 'Feature', geometry }))),
    );
    expect([problem, tile().length]).toEqual([undefined, 1]);
  });

  test('whatever a feature holds, its tiles are finite', async () => {
    const { list } = fc.letrec((tie) => ({
      list: fc.array(
        fc.oneof({ maxDepth: 3 }, place, fc.double(), fc.jsonValue({ maxDepth: 1 }), tie('list')),
        { maxLength: 5 },
      ),
    }));
    const type = fc.constantFrom(
      'Point',
      'MultiPoint',
      'LineString',
      'MultiLineString',
      'Polygon',
      'MultiPolygon',
      'GeometryCollection',
    );
    const item = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc
        .tuple(type, fc.oneof(list, fc.array(fc.array(place)), fc.array(place)))
        .map((pair) => feature(...pair)),
    );
    const property = fc.property(fc.array(item), fc.boolean(), (features, lineMetrics) => {
      const found = read(collection(features), { lineMetrics }).tile({ z: 1, x: 1, y: 0 });
      const values = found.flatMap(({ parts }) => parts.flatMap(({ rings }) => rings.flat()));
      expect(values.every((value) => Math.abs(value) <= 10_240)).toBe(true);
    });
    await fc.assert(property, { seed: 2, numRuns: 500 });
  });
});

test('diffs end in the features that a plain list of them has', async () => {
  const id = fc.nat(400);
  const diff = fc.record({
    remove: fc.array(id, { maxLength: 300, size: 'max' }),
    add: fc.array(fc.tuple(id, place).map(([key, at]) => feature('Point', at, { id: key }))),
    update: fc.array(
      fc.record({
        id,
        addOrUpdateProperties: fc.array(
          fc.record({ key: fc.constantFrom('a', '__proto__'), value: fc.nat() }),
        ),
      }),
    ),
  });
  const property = fc.property(fc.array(diff, { maxLength: 6 }), (diffs) => {
    const start = Array.from({ length: 300 }, (_, i) => feature('Point', [i / 10, 0], { id: i }));
    const model = new Map(start.map((each) => [each.id, each]));
    const packer = new Packer({});
    const data = new EditableData(collection(start), packer);
    let blocks = packer.packAll(start);
    for (const each of diffs) {
      data.apply(each);
      ({ blocks } = data.repack(blocks));
      for (const key of each.remove) model.delete(key);
      for (const added of each.add) model.set(added.id, added);
      for (const { id: key, addOrUpdateProperties: values } of each.update) {
        const old = model.get(key);
        const properties = {
          ...old?.properties,
          ...Object.fromEntries(values.map((pair) => [pair.key, pair.value])),
        };
        if (old) model.set(key, { ...old, properties });
      }
    }
    const summary = (features) =>
      features.map((each) => JSON.stringify([each.id, each.properties, each.parts]));
    const got = allOf(new GeoJsonIndex(blocks, { maxzoom: 18 }).tile(ROOT_TILE)(undefined));
    expect(summary(got)).toEqual(summary(read(collection([...model.values()])).tile()));
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test.each([2, 4])('clusters of at least %i points are those of Supercluster', async (minPoints) => {
  const features = (await fc.sample(place, { seed: 4, numRuns: 1500, unbiased: true })).map(
    (at, id) => feature('Point', at, { id, properties: { id } }),
  );
  const clusterProperties = { sum: ['+', ['get', 'id']] };
  const blocks = new Packer({}).packAll(features);
  const tree = clusterPoints(blocks, {
    radius: 50,
    maxZoom: 8,
    minPoints,
    totals: clusterTotals(clusterProperties),
  });
  const index = new GeoJsonIndex(blocks, { maxzoom: 18, clusterProperties }, tree);
  const theirs = new Supercluster({
    radius: 50,
    maxZoom: 8,
    minPoints,
    map: ({ id }) => ({ sum: id }),
    reduce: (total, { sum }) => (total.sum += sum),
  }).load(features);
  const summary = ({ properties: { point_count = 1, sum, id } }) => `${point_count} ${sum ?? id}`;

  // With a minimum, the order of the points left over decides the zooms above.
  for (const z of minPoints === 2 ? [0, 2, 4] : [5]) {
    const tiles = Array.from({ length: 4 ** z }, (_, i) => ({ z, x: i % 2 ** z, y: i >> z }));
    const ours = new Map(
      tiles
        .flatMap((id) => allOf(index.tile(id)(undefined)))
        .map((each) => [[each.id, each.properties.cluster].join(), each]),
    );
    expect([...ours.values()].map(summary).sort()).toEqual(
      theirs.getClusters([-180, -85, 180, 85], z).map(summary).sort(),
    );
    for (const { id, properties } of ours
      .values()
      .filter((each) => each.properties.cluster)
      .take(20)) {
      const leaves = index.clusters.leaves(id, Infinity, 0);
      expect(leaves.reduce((sum, leaf) => sum + leaf.id, 0)).toBe(properties.sum);
      expect(index.clusters.leaves(id, 1, 1)).toEqual([leaves[1]]);
      expect(index.clusters.children(id).length).toBeGreaterThan(1);
      expect(index.clusters.expansionZoom(id)).toBeGreaterThan(z);
    }
  }
});
