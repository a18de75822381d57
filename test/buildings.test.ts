import { expect, geojson, near, png, test, type Picture, type Rgba } from './harness/index.ts';
import { TOWN, lookingNorth, townStyle } from './harness/town.ts';

const { box } = TOWN;
const isRed = ([r, g]: Rgba) => r > 60 && g < 40;
const WHITE = near(255, 255, 255);

/** The rows from which, and up to which, a column shows a building. */
function redRows(picture: Picture, x: number) {
  const rows = Array.from({ length: 256 }, (_, y) => isRed(picture.at(x, y)));
  return [rows.indexOf(true), rows.lastIndexOf(true) + 1];
}

test.for([14, 18])(
  'a box over four tiles (source zoom %d) on a 30° slope has one roof, no gap, and is not buried',
  async (maxzoom, { site, open }) => {
    const ground = (east: number) =>
      500 + Math.max(Math.min(east, 300), -300) * Math.tan(Math.PI / 6);
    const style = townStyle(site, {
      buildings: [box([-100, -20, 100, 20], { height: 10 })],
      ground,
      maxzoom,
    });
    const { camera, pixel } = lookingNorth(16, 80);
    const picture = await (await open({ style, ...camera })).picture();
    // The uphill end sinks in by 2 m.
    const top = ground(100) - 500 - 2 + 10;
    for (const east of [-90, -30, -3, 3, 30, 90]) {
      const [x, foot] = pixel(east, -20, ground(east) - 500);
      const rows = redRows(picture, x);
      expect(Math.abs(rows[0] - pixel(east, 20, top)[1])).toBeLessThan(1.5);
      expect(Math.abs(rows[1] - foot)).toBeLessThan(1.5);
    }
  },
);

test('parts that share a corner share a base', async ({ site, open }) => {
  const buildings = [box([10, 10, 40, 30], { height: 10 }), box([40, 10, 70, 30], { height: 10 })];
  const style = townStyle(site, { buildings, ground: (east) => 500 + Math.max(east, -300) / 4 });
  const { camera, pixel } = lookingNorth(16.5, 80);
  const picture = await (await open({ style, ...camera })).picture();
  expect(redRows(picture, pixel(20, 20)[0])[0]).toBe(redRows(picture, pixel(60, 20)[0])[0]);
});

test('a row of houses of one height steps up a slope', async ({ site, open }) => {
  const buildings = [10, 30, 50].map((west) => box([west, 10, west + 20, 30], { height: 10 }));
  const style = townStyle(site, { buildings, ground: (east) => 500 + Math.max(east, -300) / 6 });
  const { camera, pixel } = lookingNorth(16.5, 80);
  const picture = await (await open({ style, ...camera })).picture();
  for (const east of [20, 40, 60]) {
    const [x, top] = pixel(east, 30, east / 6 + 10);
    expect(Math.abs(redRows(picture, x)[0] - top)).toBeLessThan(1.5);
  }
});

test('no wall, bevel or contact shadow shows along a tile cut', async ({ site, open }) => {
  const paint = { opacity: 0.4, 'edge-radius': 2, 'ambient-occlusion-ground-intensity': 1 };
  const style = townStyle(site, { buildings: [box([-40, -40, 40, 40], { height: 10 })], paint });
  const picture = await (await open({ style, ...lookingNorth(17, 20).camera })).picture();
  const roof = picture.at(100, 100);
  const isInner = (x: number, y: number) => Math.abs(x - 128) < 45 && Math.abs(y - 122) < 40;
  expect(picture.count((color, x, y) => isInner(x, y) && color.join() !== roof.join())).toBe(0);
  expect(roof[1]).toBeCloseTo(156, -1);
});

test('a contact shadow is round at corners, never doubled, and only under what touches the ground', async ({
  site,
  open,
}) => {
  const buildings = [
    box([-40, 5, -20, 25], { height: 1 }),
    box([-30, 5, -20, 25], { height: 0.5 }),
    box([20, 5, 40, 25], { height: 4, base: 3 }),
    box([20, -35, 40, -15], { height: 0 }),
  ];
  const paint = {
    'ambient-occlusion-ground-intensity': 0.8,
    'ambient-occlusion-ground-radius': 10,
  };
  const { camera, pixel } = lookingNorth(17, 0);
  const picture = await (
    await open({ style: townStyle(site, { buildings, paint }), ...camera })
  ).picture();
  const halfway = 255 * (1 - 0.8 * 0.5 ** 1.75);
  // Beside one wall, beside two, round a corner, and across a tile's edge.
  for (const [east, north] of [
    [-45, 15],
    [-15, 15],
    [-20 + 3.54, 25 + 3.54],
    [-35, -0.01],
  ]) {
    expect(Math.abs(picture.brightness(...pixel(east, north)) - halfway)).toBeLessThan(8);
  }
  for (const [east, north] of [
    [-9, 15],
    [17, 15],
    [17, -25],
  ]) {
    expect(picture.at(...pixel(east, north))).toEqual(WHITE);
  }
});

test('a contact shadow is measured along the slope', async ({ site, open }) => {
  const paint = {
    'ambient-occlusion-ground-intensity': 1,
    'ambient-occlusion-ground-radius': 20,
    'ambient-occlusion-ground-attenuation': 1,
  };
  const ground = (east: number) => 500 + Math.max(Math.min(east, 200), -200);
  const style = townStyle(site, {
    buildings: [box([-20, -20, -10, 20], { height: 5 })],
    paint,
    ground,
  });
  const { camera, pixel } = lookingNorth(17, 0);
  const picture = await (await open({ style, ...camera })).picture();
  expect(
    Math.abs(picture.brightness(...pixel(-3, 5, -3)) - (255 * (7 * Math.SQRT2)) / 20),
  ).toBeLessThan(12);
  expect(picture.at(...pixel(6, 5, 6))).toEqual(WHITE);
});

test('where roofs and walls coincide, the later one shows from every side', async ({
  site,
  open,
}) => {
  const buildings = [
    box([-40, -30, 30, 30], { height: 20, color: '#0f0' }),
    box([-43, -30, 37, 30], { height: 20, color: '#f00' }),
  ];
  const style = townStyle(site, { buildings, paint: { color: ['get', 'color'] } });
  const map = await open({ style, ...lookingNorth(16.5, 60).camera });
  for (const bearing of [7, 61, 173, 290]) {
    await map.call('jumpTo', { bearing });
    const picture = await map.picture();
    expect(picture.count(isRed)).toBeGreaterThan(3000);
    // The two outlines may differ by a pixel where they are snapped.
    expect(picture.count(([r, g]) => g > 60 && r < 40)).toBeLessThan(10);
  }
});

test('a gabled roof keeps the height, and has its own colour', async ({ site, open }) => {
  const style = townStyle(site, {
    buildings: [box([-20, -30, 20, 30], { height: 30 })],
    maxzoom: 14,
    layout: { 'roof-shape': 'gabled' },
    paint: { 'roof-height': 15, 'roof-color': '#00f' },
  });
  const { camera, pixel } = lookingNorth(17, 70);
  const picture = await (await open({ style, ...camera })).picture();
  expect(Math.abs(redRows(picture, 128)[0] - pixel(0, -30, 30)[1])).toBeLessThan(1.5);
  const [x, y] = pixel(-10, -30, 22.5);
  expect(Math.abs(redRows(picture, x)[0] - y)).toBeLessThan(1.5);
  expect(picture.at(...pixel(-10, 0, 22.5))).toEqual([
    expect.closeTo(8, -1),
    expect.closeTo(8, -1),
    expect.closeTo(230, -2),
    255,
  ]);
});

test('a pyramid from GeoJSON is whole over four tiles', async ({ site, open }) => {
  const style = townStyle(site, {
    layout: { 'roof-shape': 'pyramidal' },
    paint: { 'roof-height': 30 },
  });
  style.sources.town = { ...geojson(box([-15, -25, 35, 25], { height: 40 })), buffer: 8 };
  Reflect.deleteProperty(style.layers[1], 'source-layer');
  const { camera, pixel } = lookingNorth(17, 75);
  const picture = await (await open({ style, ...camera })).picture();
  for (const [east, up] of [
    [10, 40],
    [0, 28],
    [20, 28],
  ]) {
    const [x, y] = pixel(east, 0, up);
    expect(Math.abs(redRows(picture, x)[0] - y)).toBeLessThan(up === 40 ? 2 : 6);
  }
});

test('picking finds the nearest wall or roof, at the height where it is drawn', async ({
  site,
  open,
}) => {
  const buildings = [
    box([-60, 10, 0, 30], { height: 10, name: 'low' }),
    box([0, 10, 60, 30], { height: 10, name: 'high' }),
    box([-50, 40, -30, 60], { height: 90, name: 'behind' }),
  ];
  const style = townStyle(site, { buildings, ground: (east) => 500 + Math.max(east, -300) / 2 });
  const { camera, pixel } = lookingNorth(16, 60);
  const map = await open({ style, ...camera });
  // Both stand on the base of the one that is further uphill.
  for (const place of [pixel(-40, 20, 38), pixel(-40, 10, 25), pixel(-40, 10, -15)]) {
    expect((await map.call('queryRenderedFeatures', place))[0].properties.name).toBe('low');
  }
});

test('the root light, its ambient light and wall occlusion are MapLibre’s', async ({
  site,
  open,
}) => {
  const paint = {
    color: '#c96',
    'ambient-occlusion-wall-intensity': 0.8,
    'ambient-occlusion-wall-radius': 20,
  };
  const style = townStyle(site, { buildings: [box([-30, -30, 30, 30], { height: 40 })], paint });
  style.light = {
    color: '#fdb',
    intensity: 0.6,
    'ambient-color': '#68f',
    'ambient-intensity': 0.7,
  };
  const options = { style, ...lookingNorth(16.5, 60).camera, bearing: 30 };
  const ours = await (await open(options)).picture();
  expect(
    ours.differingShare(await (await open({ ...options, engine: 'maplibre' })).picture()),
  ).toBeLessThan(0.005);
});

test('a pattern covers roof and walls, and a missing one draws nothing', async ({ site, open }) => {
  const style = townStyle(site, {
    buildings: [box([-30, -30, 30, 30], { height: 30 })],
    paint: { pattern: 'green' },
  });
  const { camera, pixel } = lookingNorth(16.5, 50);
  const map = await open({ style, ...camera });
  expect((await map.picture()).at(128, 128)).toEqual(WHITE);
  const url = `${site.serve('image', () => png(() => [0, 200, 0, 255], 8))}/green.png`;
  await map.run(
    async (own, from) => void own.addImage('green', (await own.loadImage(from)).data),
    url,
  );
  const picture = await map.picture();
  for (const place of [pixel(0, 0, 30), pixel(0, -30, 10)]) {
    expect(picture.at(...place)).toEqual([
      0,
      expect.toSatisfy((green: number) => green > 100),
      0,
      255,
    ]);
  }
});

test('heights scale, follow the pitch, and grow in', async ({ site, open }) => {
  const paint = {
    'vertical-scale': ['interpolate', ['linear'], ['pitch'], 0, 0, 80, 2],
    'grow-duration': 300,
  };
  const style = townStyle(site, { buildings: [box([-20, 5, 20, 25], { height: 20 })], paint });
  const { camera, pixel } = lookingNorth(17, 60);
  const map = await open({ style, ...camera });
  expect(Math.abs(redRows(await map.picture(), 128)[0] - pixel(0, 25, 30)[1])).toBeLessThan(1.5);

  await map.call('setLayoutProperty', 'buildings', 'visibility', 'none');
  await map.picture();
  const isGreen = await map.run(async (own) => {
    own.setPaintProperty('buildings', 'fill-extrusion-grow-duration' as never, 1e6 as never);
    own.setLayoutProperty('buildings', 'visibility', 'visible');
    while (!own.areTilesLoaded() || own.queryRenderedFeatures().length === 0)
      await own.once('render');
    await own.once('render');
    const context = new OffscreenCanvas(256, 256).getContext('2d')!;
    context.drawImage(own.getCanvas(), 0, 0);
    return [95, 116].map((y) => context.getImageData(128, y, 1, 1).data[1] > 200);
  });
  expect(isGreen).toEqual([true, false]);
});

test('bad heights draw a flat roof or nothing, and the rest still stands', async ({
  site,
  open,
}) => {
  const bad = [{}, { height: -5 }, { height: 'tall' }, { height: 5, base: 50 }];
  const buildings = bad.map((properties, i) =>
    box([30 * i - 55, -40, 30 * i - 35, -20], properties),
  );
  const style = townStyle(site, {
    buildings: [...buildings, box([-10, 20, 10, 40], { height: 20 })],
  });
  const { camera, pixel } = lookingNorth(16.5, 45);
  const picture = await (await open({ style, ...camera })).picture();
  expect(isRed(picture.at(...pixel(0, 20, 10)))).toBe(true);
  const [from, to] = [pixel(0, 19)[1] + 1, pixel(0, -20, 5)[1] - 1];
  expect(picture.count((color, _, y) => isRed(color) && y > from && y < to)).toBe(0);
});
