import { describe } from 'vitest';
import { around, expect, type MapHandle, type Pair, type Site } from './harness/index.ts';
import { styleOf, test } from './harness/index.ts';

const PLACES = ['mercator', 'vertical-perspective'].flatMap((projection) =>
  [0, 60].map((lat) => ({ projection, lat })),
);

interface Land {
  projection?: string;
  lat?: number;
  /** Each is west, south, east, north and height, in metres from the origin. */
  towers?: number[][];
  paint?: object;
  /** The ground's height by metres east. */
  profile?: (east: number) => number;
}

/** A ridge 1000 m high along the origin's meridian, too steep for the sun to reach its east side. */
const ridge = (east: number) => Math.max(0, Math.min(1000, 1000 + 2 * east + 200, 1000 - 2 * east));

const westernSun = (altitude: number) => ({ sun: { azimuth: 270, altitude }, fog: false as const });

function build(site: Site, { projection = 'mercator', lat = 45, towers = [], ...land }: Land) {
  const place = around([10, lat]);
  const features = towers.map((tower) => place.box(tower, { height: tower[4] }));
  const paint = {
    'fill-extrusion-color': '#ccc',
    'fill-extrusion-height': ['get', 'height'] as ['get', string],
    ...land.paint,
  };
  const style = styleOf({
    background: '#ccc',
    projection: { type: projection },
    sources: { town: site.vectorSource({ towers: features }) },
    layers: [
      { id: 'towers', type: 'fill-extrusion', source: 'town', 'source-layer': 'towers', paint },
    ],
  });
  const { profile } = land;
  if (profile) {
    style.sources.dem = site.demSource((lng, at) => profile(place.from(lng, at)[0]));
    style.terrain = { source: 'dem' };
  }
  return { style, at: place.at };
}

/** The brightness that the map shows, by metres east of the origin. */
async function transect(map: MapHandle, at: (east: number, north: number) => Pair, ends: Pair) {
  const picture = await map.picture();
  const [[from, y], [to]] = await Promise.all(ends.map((east) => map.project(at(east, 0))));
  return (east: number) =>
    picture.brightness(from + ((east - ends[0]) / (ends[1] - ends[0])) * (to - from), y);
}

/** Where the brightness is halfway from that of `shaded` to that of `lit`. */
async function shadowEnd(map: MapHandle, at: Parameters<typeof transect>[1], [shaded, lit]: Pair) {
  const brightness = await transect(map, at, [shaded, lit]);
  expect(brightness(shaded)).toBeLessThan(0.8 * brightness(lit));
  const half = (brightness(shaded) + brightness(lit)) / 2;
  let east = shaded;
  while (brightness(east) < half) east += (lit - shaded) / 1000;
  return east;
}

const middleOf = async (map: MapHandle) => (await map.picture()).brightness(128, 128);

describe.for(PLACES)('in $projection at $lat°N', (place) => {
  test.for([
    { ground: 'flat ground', land: {} },
    { ground: 'a plateau', land: { profile: () => 800 } },
    { ground: 'flat ground, translucent,', land: { paint: { 'fill-extrusion-opacity': 0.8 } } },
  ])('a 50 m tower on $ground casts 50 m at 45°', async ({ land }, { site, open, annotate }) => {
    const { style, at } = build(site, { ...place, ...land, towers: [[-20, -15, 0, 15, 50]] });
    const zoom = place.lat ? 16.5 : 17.5;
    const map = await open({ style, center: at(30, 0), zoom, environment: westernSun(45) });
    const length = await shadowEnd(map, at, [30, 70]);
    await annotate(`${length.toFixed(2)} m`);
    expect(Math.abs(length - 50)).toBeLessThanOrEqual(1);
  });

  test('a 1000 m ridge shades to 1732 m at 30°', async ({ site, open, annotate }) => {
    const { style, at } = build(site, { ...place, profile: ridge });
    const zoom = place.lat ? 12.5 : 13.5;
    // The ridge itself is off screen.
    const map = await open({ style, center: at(1700, 0), zoom, environment: westernSun(30) });
    const length = await shadowEnd(map, at, [1300, 2100]);
    await annotate(`${length.toFixed(0)} m`);
    // One pixel of the DEM is 19 m at the equator.
    expect(Math.abs(length - 1732)).toBeLessThanOrEqual(20);
  });
});

test('a mountain shades a low roof, and a higher one stands in the sun', async ({ site, open }) => {
  // The shade is 134 m deep at 1500 m.
  const towers = [
    [1480, 300, 1520, 340, 100],
    [1480, -340, 1520, -300, 170],
  ];
  const { style, at } = build(site, { profile: ridge, towers });
  const map = await open({ style, center: at(1500, 320), zoom: 15, environment: westernSun(30) });
  const low = await middleOf(map);
  await map.call('jumpTo', { center: at(1500, -320) });
  expect(low).toBeLessThan(0.8 * (await middleOf(map)));
});

test('a tower shades its neighbour’s roof as far as their heights say', async ({ site, open }) => {
  const { style, at } = build(site, {
    towers: [
      [-20, -15, 0, 15, 70],
      [20, -30, 90, 30, 20],
    ],
  });
  const map = await open({ style, center: at(50, 0), zoom: 17, environment: westernSun(45) });
  expect(Math.abs((await shadowEnd(map, at, [30, 70])) - 50)).toBeLessThanOrEqual(1);
});

test('a tower in a tile that is off screen casts into view', async ({ site, open }) => {
  const { style, at } = build(site, { towers: [[-40, -40, 0, 40, 200]] });
  const map = await open({ style, center: at(549, 0), zoom: 17, environment: westernSun(20) });
  // 200 m / tan 20°
  expect(Math.abs((await shadowEnd(map, at, [510, 590])) - 549.5)).toBeLessThanOrEqual(2);
});

test('a range 30 km away shades the plain at sunset', async ({ site, open }) => {
  const profile = (east: number) => (Math.abs(east + 30_000) < 2000 ? 4000 : 0);
  const { style, at } = build(site, { profile });
  const map = await open({ style, center: at(0, 0), zoom: 14, environment: westernSun(6) });
  const behind = await middleOf(map);
  await map.call('setEnvironment', { sun: { azimuth: 90, altitude: 6 } });
  expect(behind).toBeLessThan(0.9 * (await middleOf(map)));
});

test('two shadows are no darker than one', async ({ site, open }) => {
  const { style, at } = build(site, { profile: ridge, towers: [[1480, -60, 1520, 60, 300]] });
  const map = await open({ style, center: at(1700, 0), zoom: 14, environment: westernSun(30) });
  const brightness = await transect(map, at, [1400, 2100]);
  const [ridgeOnly, both, towerOnly, lit] = [1350, 1620, 1900, 2100].map(brightness);
  expect(both).toBeLessThan(0.8 * lit);
  expect(Math.abs(both - ridgeOnly)).toBeLessThanOrEqual(1);
  expect(Math.abs(both - towerOnly)).toBeLessThanOrEqual(1);
});

test('shadows can be turned off for the map, and for a layer', async ({ site, open }) => {
  const towers = [[-20, -15, 0, 15, 50]];
  const { style, at } = build(site, { towers });
  const map = await open({ style, center: at(30, 0), zoom: 17, environment: westernSun(45) });
  expect(await middleOf(map)).toBeLessThan(160);
  await map.call('setEnvironment', { shadows: false });
  expect(await middleOf(map)).toBeGreaterThan(196);
  await map.call('setEnvironment', { shadows: null });
  const paint = { 'fill-extrusion-cast-shadows': false };
  await map.call('setStyle', build(site, { towers, paint }).style);
  expect(await middleOf(map)).toBeGreaterThan(196);
});

test('moving the sun moves the shadow, and fetches no vector tile again', async ({
  site,
  open,
}) => {
  const { style, at } = build(site, { towers: [[-20, -15, 0, 15, 50]], profile: () => 100 });
  const map = await open({ style, center: at(30, 0), zoom: 16, environment: westernSun(45) });
  const shaded = await middleOf(map);
  for (const azimuth of [180, 90, 0]) {
    await map.call('setEnvironment', { sun: { azimuth, altitude: 45 } });
    expect(shaded).toBeLessThan(0.8 * (await middleOf(map)));
  }
  const fetched = site.requests.filter((url) => url.startsWith('/vector/'));
  expect(fetched.length).toBeGreaterThan(0);
  expect(fetched).toEqual([...new Set(fetched)]);
});
