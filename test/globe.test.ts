import { CAMERAS, createWorld, valleyStyle, worldHandler } from '@alpenglow/synthetic-world';
import { around, expect, geojson, near, type Pair, styleOf, test } from './harness/index.ts';

const sphere = { type: 'vertical-perspective' };
/** At this equinox the sun stands over 0°N, 0°E, to a tenth of a degree. */
const EQUINOX = '2026-03-20T12:07:20Z';

test.for(['vertical-perspective', 'mercator'])(
  'in %s the terminator stays on its meridian wherever the camera is',
  async (type, { open }) => {
    const style = styleOf({ projection: { type } });
    const map = await open({ style, zoom: 0.4, environment: { sun: { date: EQUINOX } } });
    for (const center of [
      [75, 0],
      [110, 20],
    ]) {
      await map.call('jumpTo', { center });
      const picture = await map.picture();
      const at = async (lng: number) => picture.brightness(...(await map.project([lng, 10])));
      const [day, low, dusk, night] = await Promise.all([50, 84, 94, 125].map(at));
      expect(day).toBeGreaterThan(240);
      expect(low).toBeGreaterThan(1.4 * dusk);
      expect(dusk).toBeGreaterThan(1.15 * night);
      expect(night).toBeLessThan(90);
    }
  },
);

test('an emissive layer glows on the night side', async ({ open }) => {
  const style = styleOf({
    projection: sphere,
    sources: { lamp: geojson(around([140, 0], 1000).box([-900, -900, 900, 900])) },
    layers: [{ id: 'lamp', type: 'fill', source: 'lamp', paint: { 'fill-color': '#fc0' } }],
  });
  const map = await open({ style, center: [100, 0], environment: { sun: { date: EQUINOX } } });
  expect((await map.picture()).at(...(await map.project([140, 0])))).toEqual(near(255, 204, 0));
});

test('a polygon over the antimeridian is drawn whole, and once', async ({ open }) => {
  const paint = { 'fill-opacity': 0.5 };
  const style = styleOf({
    projection: sphere,
    sources: { band: geojson(around([180, 0], 1000).box([-4000, -1500, 4000, 1500])) },
    layers: [{ id: 'band', type: 'fill', source: 'band', paint }],
  });
  const map = await open({ style, center: [180, 0] });
  for (const [zoom, lng] of [
    [0, 180],
    [0.5, -170],
    [1.2, 175],
  ]) {
    await map.call('jumpTo', { zoom, center: [lng, 0] });
    const picture = await map.picture();
    for (const at of [165, 179, 180, -179, -165]) {
      expect(picture.at(...(await map.project([at, 0])))).toEqual(near(127, 127, 127));
    }
  }
});

test.for([85, -85])('the pole past %d° is closed', async (lat, { open }) => {
  const map = await open({ style: styleOf({ projection: sphere }), center: [30, lat], zoom: -0.5 });
  expect((await map.picture()).count((color) => color[3] < 255)).toBe(0);
});

test('at z18 and 66°N, lit, the sphere and the plane agree', async ({ site, open, annotate }) => {
  const place = around([20, 66]);
  const towers = [-40, 0, 40].map((x) => place.box([x - 8, x / 2 - 8, x + 8, x / 2 + 8]));
  const paint = { 'fill-extrusion-color': '#cba', 'fill-extrusion-height': 25 };
  const dem = site.demSource((lng, lat) => 500 + 40 * Math.sin(place.from(lng, lat)[0] / 90), 14);
  const style = styleOf({
    sources: { dem, town: site.vectorSource({ towers }) },
    layers: [
      { id: 'town', type: 'fill-extrusion', source: 'town', 'source-layer': 'towers', paint },
    ],
    terrain: { source: 'dem' },
  });
  const environment = { sun: { date: '2026-06-21T16:00Z' } };
  const map = await open({ style, center: place.center, zoom: 18, pitch: 60, environment });
  const plane = await map.picture();
  await map.call('setProjection', sphere);
  const share = plane.differingShare(await map.picture());
  await annotate(`${(100 * share).toFixed(2)}%`);
  expect(share).toBeLessThan(0.01);
});

test('nothing jitters on the sphere at z22', async ({ open }) => {
  const place = around([151.2, -33.9], 0.01);
  const style = styleOf({
    projection: sphere,
    sources: { mark: { ...geojson(place.box([0, -500, 500, 500])), maxzoom: 22 } },
    layers: [{ id: 'mark', type: 'fill', source: 'mark', paint: { 'fill-antialias': false } }],
  });
  const map = await open({ style, center: place.center, zoom: 22 });
  for (let east = 0; east < 40; east += 7) {
    await map.call('jumpTo', { center: place.at(east, east) });
    const picture = await map.picture();
    let white = 0;
    for (let x = 0; x < 256; x++) white += picture.brightness(x, 128) / 255;
    expect(Math.abs(white - (await map.project(place.center))[0])).toBeLessThan(1);
  }
});

test('a flight from orbit to a street at sunset has no hole and no flash', async ({
  site,
  open,
}) => {
  const base = site.mount('world', worldHandler(createWorld()));
  const valley = valleyStyle({ vector: `${base}/vector.json`, dem: `${base}/dem.json` });
  const center = CAMERAS.town.center as Pair;
  const environment = { sun: { azimuth: 260, altitude: 4 } };
  const style = { ...valley, projection: { type: 'globe' } };
  const map = await open({ style, center, zoom: 2, size: [192, 128], environment });
  const frames = await map.run(async (map) => {
    const context = new OffscreenCanvas(192, 128).getContext('2d')!;
    const seen = [];
    for (let zoom = 2; zoom < 17; zoom += 0.125) {
      map.jumpTo({ zoom });
      await map.once('render');
      context.reset();
      context.drawImage(map.getCanvas(), 0, 0);
      const { data } = context.getImageData(0, 0, 192, 128);
      const holes = data.filter((value, at) => at % 4 === 3 && value < 255).length;
      const sum = data.reduce((sum, value, at) => (at % 4 < 3 ? sum + value : sum), 0);
      seen.push({ zoom, holes, light: sum / (0.75 * data.length) });
    }
    return seen;
  });
  expect(frames.filter(({ holes }) => holes > 0)).toEqual([]);
  const steps = frames.slice(1).filter(({ light }, at) => Math.abs(light - frames[at].light) > 10);
  expect(steps).toEqual([]);
});
