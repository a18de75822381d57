import { around, expect, styleOf, test, type Site } from './harness/index.ts';

const { center, at } = around([10, 45]);
const hills = (lng: number, lat: number) =>
  3000 + 400 * Math.sin((lng - 10) * 90) * Math.cos((lat - 45) * 110);

const styleOn = (site: Site, type = 'mercator', heightAt = hills) =>
  styleOf({
    sources: { dem: site.demSource(heightAt, 12) },
    terrain: { source: 'dem' },
    projection: { type } as never,
  });

test.for(['mercator', 'vertical-perspective'])(
  'on %s, a plateau stays under the mouse, also once it is let go',
  async (type, { open, page, site }) => {
    const map = await open({
      style: styleOn(site, type),
      center,
      zoom: 12.5,
      pitch: 50,
      reduceMotion: true,
    });
    const place = Object.values<number>(await map.call('unproject', [190, 90])) as [number, number];
    await page.mouse.move(190, 90);
    await page.mouse.down();
    await page.mouse.move(80, 200, { steps: 4 });
    const under = [expect.closeTo(80, 0), expect.closeTo(200, 0)];
    expect(await map.project(place)).toEqual(under);
    await page.mouse.up();
    await map.picture();
    expect(await map.project(place)).toEqual(under);
    const { lng, lat } = await map.call('getCenter');
    expect(await map.call('getCenterElevation')).toBeCloseTo(hills(lng, lat), -0.5);

    const before = await map.project(place);
    await map.call('setProjection', {
      type: type === 'mercator' ? 'vertical-perspective' : 'mercator',
    });
    expect(await map.project(place)).toEqual(before.map((value) => expect.closeTo(value, 0)));
  },
);

test('the eye stays out of a mountain behind it, which no tile in view holds', async ({
  open,
  site,
}) => {
  const wall = (_: number, lat: number) => 500 + 4000 * Math.exp(-(((lat - 44.955) / 0.012) ** 2));
  const map = await open({
    style: styleOn(site, 'mercator', wall),
    center,
    zoom: 11,
    pitch: 80,
    size: [128, 128],
  });
  const { zoom, pitch } = await map.run((map) => ({ zoom: map.getZoom(), pitch: map.getPitch() }));
  const distance = 1.5 * 128 * (await map.call('getMetersPerPixel'));
  const [back, above] = [Math.sin, Math.cos].map((of) => distance * of((pitch * Math.PI) / 180));
  expect(zoom).toBeLessThan(11);
  expect(500 + above).toBeGreaterThan(wall(...at(0, -back)));
});

test('flattening keeps the shadows and the heights that are asked for', async ({ open, site }) => {
  const environment = { sun: { azimuth: 270, altitude: 12 }, fog: false as const };
  const map = await open({ style: styleOn(site), center, zoom: 10, environment });
  const [raised, height] = [
    await map.picture(),
    await map.call('queryTerrainElevation', at(900, 0)),
  ];
  await map.call('setAutoFlatten', true);
  const flat = await map.picture();
  expect(await map.run((map) => [map.isFlattened(), map.getCenterElevation()])).toEqual([true, 0]);
  expect(await map.call('queryTerrainElevation', at(900, 0))).toBe(height);
  const reds = Array.from({ length: 256 }, (_, x) => raised.at(x, 128)[0]);
  const middle = (Math.min(...reds) + Math.max(...reds)) / 2;
  const countShaded = (picture: typeof flat) => picture.count(([red]) => red < middle);
  expect(countShaded(raised) / 256 ** 2).toSatisfy((share: number) => share > 0.1 && share < 0.9);
  expect(countShaded(flat) / countShaded(raised)).toBeCloseTo(1, 1);

  await map.call('setPitch', 40);
  await map.picture();
  expect(await map.call('getCenterElevation')).toBeCloseTo(3000, -1);
});

test('a roaming eye stands on the ground while it sees only sky', async ({ open, site }) => {
  const freeRoam = { position: center, eyeHeight: 2 };
  const environment = { sun: { azimuth: 180, altitude: 40 } };
  const map = await open({
    style: styleOn(site),
    center,
    zoom: 13,
    pitch: 80,
    freeRoam,
    environment,
    size: [128, 128],
  });
  const ground = await map.call('queryTerrainElevation', center);
  expect(ground).toBeCloseTo(3000, -1);
  await map.call(
    'jumpTo',
    await map.call('calculateCameraOptionsFromCameraLngLatAltRotation', center, ground + 2, 0, 150),
  );
  const [red, , blue] = (await map.picture()).at(64, 120);
  expect(blue).toBeGreaterThan(red + 20);
  expect(await map.call('queryTerrainElevation', center)).toBeCloseTo(3000, -1);
});
