import type { LayerSpecification } from '@alpenglow/map';
import {
  around,
  expect,
  geojson,
  metresPerPixel,
  near,
  styleOf,
  test,
  type MapHandle,
} from './harness/index.ts';

const zoom = 16;
const { center, at, box, line, point } = around([10.002, 45.002], metresPerPixel(zoom, 45));
const features = [
  box([-100, -100, 20, 60], { kind: 'fill' }, [[-60, -60, -20, -20]]),
  line(
    [
      [-120, 90],
      [0, 40],
      [110, 100],
    ],
    { kind: 'line' },
  ),
  point([70, -70], { kind: 'circle' }),
  box([30, -30, 70, 0], { kind: 'fill-extrusion', height: 70 }),
  box([20, 20, 90, 40], { kind: 'fill-extrusion', height: 40 }),
].map((feature, index) => ({ ...feature, id: index + 1 }));
const paints = {
  fill: { 'fill-color': ['case', ['boolean', ['feature-state', 'hover'], false], 'red', 'blue'] },
  line: { 'line-width': 16, 'line-offset': 6 },
  circle: { 'circle-radius': 18, 'circle-translate': [5, 0] },
  'fill-extrusion': { 'fill-extrusion-height': ['get', 'height'] },
};
const layers = Object.entries(paints).map(
  ([type, paint]) =>
    ({ id: type, type, source: 'data', filter: ['==', 'kind', type], paint }) as LayerSpecification,
);
const style = styleOf({ sources: { data: geojson(...features) }, layers });

/** The ids under each place of a grid, at a point or in a small box. */
const survey = (map: MapHandle, side: number) =>
  map.run((it, size) => {
    return Array.from({ length: 32 * 32 }, (_, i) => {
      const [x, y] = [8 * (i % 32) + 0.3, 8 * (i >> 5) + 0.3];
      const found = it.queryRenderedFeatures(
        size
          ? [
              [x, y],
              [x + size, y + size],
            ]
          : [x, y],
      );
      return [...new Set(found.map(({ id }) => id))].join();
    });
  }, side);

test('points and boxes find what they find in MapLibre, in its order', async ({ open }) => {
  const options = { style, center, zoom, pitch: 55, bearing: 25 };
  const maps = [await open(options), await open({ ...options, engine: 'maplibre' })];
  for (const side of [0, 11]) {
    const [ours, theirs] = await Promise.all(maps.map((map) => survey(map, side)));
    expect(new Set(ours).size).toBeGreaterThan(6);
    expect(ours.filter((ids, i) => ids !== theirs[i]).length).toBeLessThanOrEqual(5);
  }
});

test.for(['mercator', 'vertical-perspective'])(
  'on a hill, on %s, features are found where they are drawn',
  async (type, { site, open }) => {
    const sources = {
      ...style.sources,
      dem: site.demSource((_, lat) => 900 + 600 * Math.sin((lat - 45) * 50)),
    };
    const map = await open({
      style: { ...style, sources, projection: { type }, terrain: { source: 'dem' } },
      center,
      zoom,
      pitch: 40,
    });
    const idsAt = async (place: [number, number]) =>
      (await map.call('queryRenderedFeatures', await map.project(place))).map(
        ({ id }: { id: number }) => id,
      );
    expect([
      await idsAt(at(-80, 0)),
      await idsAt(at(-40, -40)),
      await idsAt(at(75, -70)),
      await idsAt(at(50, -28)),
    ]).toEqual([[1], [], [3], [4]]);
    expect(
      new Set((await map.call('queryRenderedFeatures')).map(({ id }: { id: number }) => id)).size,
    ).toBe(5);
  },
);

test('on the globe, the sky and the far side have no features', async ({ open }) => {
  const places = [
    [0, 60],
    [170, 80],
    [180, -20],
  ].map((coordinates, id) => ({
    ...features[2],
    id,
    geometry: { type: 'Point' as const, coordinates },
  }));
  const cap = {
    ...features[0],
    id: 9,
    geometry: {
      type: 'Polygon' as const,
      coordinates: [
        [
          [-180, -85],
          [180, -85],
          [180, 85],
          [-180, 85],
        ],
      ],
    },
  };
  const map = await open({
    style: { ...style, sources: { data: geojson(...places, cap) }, projection: { type: 'globe' } },
    center: [0, 60],
    zoom: -1,
  });
  const found = await map.call('queryRenderedFeatures', { layers: ['circle'] });
  expect(found.map(({ id }: { id: number }) => id).sort()).toEqual([0, 1]);
  expect(await map.call('queryRenderedFeatures', [2, 2])).toEqual([]);
});

test('feature state repaints with no task for a worker, and shows in results', async ({
  page,
  open,
}) => {
  const map = await open({ style, center, zoom });
  await page.evaluate(
    'Worker.prototype.postMessage = () => { throw new Error("no task was due"); }',
  );
  await map.call('setFeatureState', { source: 'data', id: '1' }, { hover: true });
  expect((await map.picture()).at(50, 128)).toEqual(near(255, 0, 0));
  expect(await map.call('queryRenderedFeatures', [50, 128])).toMatchObject([
    {
      id: 1,
      source: 'data',
      state: { hover: true },
      layer: { id: 'fill', paint: { 'fill-color': { r: 1, b: 0 } } },
    },
  ]);
  await map.call('removeFeatureState', { source: 'data' });
  expect([(await map.picture()).at(50, 128), await map.errors()]).toEqual([near(0, 0, 255), []]);
});

test('a bad query or state is named, and gives nothing', async ({ open }) => {
  const map = await open({ style, center, zoom });
  expect(await map.call('queryRenderedFeatures', { layers: ['roads'] })).toEqual([]);
  expect(await map.call('querySourceFeatures', 'data', { filter: ['nonsense'] })).toEqual([]);
  await map.call('setFeatureState', { source: 'data' }, { hover: true });
  expect(await map.errors()).toEqual(
    [/"roads"/, /filter.*nonsense/, /"id"/].map((pattern) => expect.stringMatching(pattern)),
  );
});
