import { around, expect, geojson, near, styleOf, test } from './harness/index.ts';

const { center, box } = around([11.39, 47.27]);
const sunAt = (altitude: number) => ({ sun: { azimuth: 180, altitude } });
const style = styleOf({ background: '#c8b496' });

test('a high sun keeps the style’s colours, and a low one warms them', async ({ open }) => {
  const map = await open({ style: styleOf({ background: '#c8c8c8' }), center, zoom: 14 });
  expect((await map.picture()).at(128, 128)).toEqual(near(200, 200, 200));
  await map.call('setEnvironment', sunAt(50));
  const noon = (await map.picture()).at(128, 128).slice(0, 3);
  for (const channel of noon) expect(Math.abs(channel / 200 - 1)).toBeLessThanOrEqual(0.03);
  await map.call('setEnvironment', sunAt(6));
  const [red, , blue] = (await map.picture()).at(128, 128);
  expect(red).toBeGreaterThan(blue + 10);
  await map.call('setEnvironment', null);
  expect((await map.picture()).at(128, 128)).toEqual(near(200, 200, 200));
});

test('night is dark but legible, and GeoJSON stays bright', async ({ site, open }) => {
  const paint = { 'fill-color': '#ff8000' };
  const night = styleOf({
    sources: {
      base: site.vectorSource({ park: [box([-300, -100, -100, 100])] }),
      overlay: geojson(box([100, -100, 300, 100])),
    },
    layers: [
      { id: 'park', type: 'fill', source: 'base', 'source-layer': 'park', paint },
      { id: 'overlay', type: 'fill', source: 'overlay', paint },
    ],
  });
  const environment = { sun: { date: '2027-01-05T23:00Z' } };
  const picture = await (await open({ style: night, center, zoom: 14, environment })).picture();
  expect(picture.brightness(128, 128)).toBeLessThan(100);
  expect(picture.brightness(128, 128) - picture.brightness(66, 128)).toBeGreaterThan(15);
  expect(picture.at(190, 128)).toEqual(near(255, 128, 0));
});

test('a date puts the sun where it stands over the map’s centre', async ({ open }) => {
  const environment = { sun: { date: '2027-06-21T11:16Z' } };
  const { sun } = await (
    await open({ style, center, zoom: 10, environment })
  ).call('getEnvironment');
  // Noon at the solstice: 90° − latitude + 23.44°.
  expect(sun.altitude).toBeCloseTo(66.17, 1);
  expect(sun.azimuth).toBeCloseTo(180, 0);
});

test.for(['mercator', 'vertical-perspective'])(
  'in %s the sky is blue by day, dark by night, and absent with no sun',
  async (type, { open }) => {
    const map = await open({
      style: { ...style, projection: { type } },
      center,
      zoom: 13,
      pitch: 85,
    });
    expect((await map.picture()).at(128, 4)[3]).toBe(0);
    await map.call('setEnvironment', sunAt(50));
    const day = await map.picture();
    const [red, green, blue] = day.at(128, 4);
    expect(blue).toBeGreaterThan(Math.max(red + 30, green, 150));
    expect(day.count(([, , , alpha]) => alpha < 255)).toBe(0);
    await map.call('setEnvironment', sunAt(-30));
    expect((await map.picture()).count(([r], _, y) => y < 60 && r > 50)).toBeLessThan(200);
  },
);

test('fog grows with distance, and can be turned off', async ({ open }) => {
  const environment = { ...sunAt(50), fog: { color: '#f00', range: [1, 4] as [number, number] } };
  const dark = styleOf({ background: '#000' });
  const map = await open({ style: dark, center, zoom: 13, pitch: 80, environment });
  const picture = await map.picture();
  const [nearby, middle, far] = [250, 100, 76].map((y) => picture.at(128, y)[0]);
  expect(nearby).toBeLessThan(3);
  expect(middle).toBeGreaterThan(20);
  expect(far).toBeGreaterThan(middle + 50);
  await map.call('setEnvironment', { fog: false });
  expect((await map.picture()).at(128, 76)).toEqual(near(0, 0, 0));
});
