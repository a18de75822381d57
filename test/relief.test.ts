import type { Feature } from 'geojson';
import { describe } from 'vitest';
import { around, expect, geojson, metresPerPixel, near, styleOf, test } from './harness/index.ts';
import type { Site } from './harness/index.ts';

const { center, at, from, line } = around([10, 45]);
const CONTOURS = { id: 'contours', type: 'line', source: 'dem', 'source-layer': 'contours' };
const isRed = ([red, green]: number[]) => red > 200 && green < 100;

function land(
  site: Site,
  heightAt: (east: number, north: number) => number,
  root: { dem?: object; sources?: object; layers?: object[]; projection?: { type: string } },
) {
  const dem = { ...site.demSource((lng, lat) => heightAt(...from(lng, lat))), ...root.dem };
  const { sources, layers, projection = { type: 'mercator' } } = root;
  return styleOf({
    sources: { ...sources, dem },
    layers: layers as never,
    projection,
    terrain: { source: 'dem' },
  });
}

function spatial(type: 'Point' | 'LineString', ...places: [number, number, number][]): Feature {
  const positions = places.map(([east, north, up]) => [...at(east, north), up]);
  const geometry = { type, coordinates: type === 'Point' ? positions[0] : positions };
  return { type: 'Feature', properties: {}, geometry } as Feature;
}

test('hillshade, tint and contours fetch no tile that the terrain has', async ({ site, open }) => {
  const tint = ['step', ['elevation'], '#00f', 1000, '#0f0'];
  const layers = [
    { id: 'tint', type: 'color-relief', source: 'dem', paint: { 'color-relief-color': tint } },
    { id: 'shade', type: 'hillshade', source: 'dem', paint: { 'hillshade-exaggeration': 0.05 } },
    {
      ...CONTOURS,
      filter: ['==', ['get', 'ele'], 1000],
      paint: { 'line-color': '#f00', 'line-width': 4 },
    },
  ];
  const style = land(site, (east) => 1000 + east / 10, {});
  const map = await open({ style, center, zoom: 12 });
  const before = site.requests.splice(0);
  for (const layer of layers) await map.call('addLayer', layer);
  const picture = await map.picture();
  expect(picture.at(100, 128)[2]).toBeGreaterThan(240);
  expect(picture.at(156, 128)[1]).toBeGreaterThan(240);
  // Unbroken, over the borders of tiles too.
  expect(picture.count((color, x) => x === 128 && isRed(color))).toBe(256);
  expect(site.requests.filter((url) => before.includes(url))).toEqual([]);
  expect(await map.errors()).toEqual([]);
});

test('contours thin out with the zoom, and follow the source’s interval', async ({
  site,
  open,
}) => {
  const dem = { contours: { interval: 20, unit: 'ft' } };
  const style = land(site, (east) => 304.8 + east / 5, { dem, layers: [CONTOURS] });
  const map = await open({ style, center, zoom: 15 });
  const found = async () => {
    const features: Feature[] = await map.call('queryRenderedFeatures');
    const byHeight = new Map(features.map(({ properties }) => [properties!.ele, properties]));
    return [980, 1000, 1100].map((ele) => byHeight.get(ele));
  };
  expect(await found()).toEqual([
    { ele: 980, level: 0, div: 20 },
    { ele: 1000, level: 1, div: 1000 },
    { ele: 1100, level: 1, div: 100 },
  ]);
  await map.call('setZoom', 12);
  await map.picture();
  expect((await found()).map((each) => each?.level)).toEqual([undefined, 1, 0]);
});

test('a bad contour interval is refused by name', async ({ site, open }) => {
  const dem = { ...site.demSource(() => 0), contours: { interval: 0 } };
  const map = await open({ style: styleOf({ sources: { dem } }), center, zoom: 12 });
  expect(await map.errors()).toEqual([expect.stringMatching(/interval/)]);
});

/** 600 m high, from west to east, 1500 m south of the centre. */
const ridge = (_east: number, north: number) => Math.max(0, 600 - Math.abs(north + 1500));

describe.for(['mercator', 'vertical-perspective'])('on %s terrain', (type) => {
  const projection = { type };

  test('an undraped line lies whole on rough ground, and a ridge hides it', async ({
    site,
    open,
  }) => {
    const rough = (east: number, north: number) => ridge(east, north) + 40 * Math.sin(east / 150);
    const path = (id: string, north: number) => ({
      source: geojson(
        line([
          [-9000, north],
          [9000, north],
        ]),
      ),
      layer: {
        id,
        type: 'line',
        source: id,
        layout: { 'line-elevation-reference': 'ground' },
        paint: { 'line-color': id, 'line-width': 6 },
      },
    });
    const [seen, hidden] = [path('red', 1200), path('blue', -1200)];
    const sources = { red: seen.source, blue: hidden.source };
    const style = land(site, rough, { projection, sources, layers: [seen.layer, hidden.layer] });
    const picture = await (await open({ style, center, zoom: 11.5, pitch: 65 })).picture();
    const columns = Array.from({ length: 256 }, () => 0);
    picture.count((color, x) => isRed(color) && ++columns[x] > 0);
    expect(Math.min(...columns)).toBeGreaterThanOrEqual(4);
    expect(picture.count(([red, , blue]) => blue > 200 && red < 200)).toBe(0);
  });

  test.for([
    ['absolute', 1500],
    ['ground', 500],
  ] as const)('Z in %s mode raises lines and circles', async ([heightMode, z], { site, open }) => {
    const features = [
      spatial('LineString', [-900, 0, z], [-200, 0, z]),
      spatial('Point', [500, 0, z]),
    ];
    const sources = { air: { ...geojson(...features), heightMode } };
    const layers = [
      { id: 'line', type: 'line', source: 'air', paint: { 'line-color': '#f00', 'line-width': 6 } },
      { id: 'dot', type: 'circle', source: 'air', paint: { 'circle-color': '#00f' } },
    ];
    const style = land(site, () => 1000, { projection, sources, layers });
    const picture = await (await open({ style, center, zoom: 12, pitch: 60 })).picture();
    // The eye is 384 px from the centre, and the features are 500 m above that.
    const pixel = metresPerPixel(12, 45);
    const scale = 384 / (384 - 250 / pixel) / pixel;
    const y = 128 - 500 * Math.sin(Math.PI / 3) * scale;
    expect(picture.at(128 - 550 * scale, y)).toEqual(near(255, 0, 0));
    expect(picture.at(128 + 500 * scale, y)).toEqual(near(0, 0, 255));
    expect(picture.at(128 - 550 * scale, 128)).toEqual(near(255, 255, 255));
  });
});

test('a raised line is in the terrain’s shadow only while it is low', async ({ site, open }) => {
  const cable = (east: number, lift: number) =>
    line(
      [
        [east, -600],
        [east, 200],
      ],
      { lift },
    );
  const layer = {
    id: 'cables',
    type: 'line',
    source: 'cables',
    layout: { 'line-z-offset': ['get', 'lift'] },
    paint: { 'line-color': '#ccc', 'line-width': 12, 'line-emissive-strength': 0 },
  };
  const sources = { cables: geojson(cable(-500, 0), cable(500, 700)) };
  const style = land(site, ridge, { sources, layers: [layer] });
  style.layers[0].paint = { 'background-color': '#000' };
  const environment = { sun: { azimuth: 180, altitude: 12 }, fog: false as const };
  const picture = await (await open({ style, center, zoom: 12, environment })).picture();
  const [low, high] = [picture.brightness(91, 128), picture.brightness(171, 128)];
  expect(low).toBeGreaterThan(60);
  expect(high).toBeGreaterThan(1.2 * low);
});

test('a translucent track blends once at its joins, with no terrain too', async ({ open }) => {
  const track = spatial(
    'LineString',
    [-1200, -300, 0],
    [-300, 500, 400],
    [0, -600, 100],
    [1100, 0, 900],
  );
  const style = styleOf({
    sources: { air: { ...geojson(track), heightMode: 'absolute' } },
    layers: [
      { id: 'track', type: 'line', source: 'air', paint: { 'line-width': 5, 'line-opacity': 0.5 } },
    ],
  });
  const picture = await (await open({ style, center, zoom: 12, pitch: 30 })).picture();
  expect(picture.count(([red]) => red < 124)).toBeLessThan(4);
  expect(picture.count(([red]) => red < 130)).toBeGreaterThan(900);
});
