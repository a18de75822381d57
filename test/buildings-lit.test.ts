import { expect, test, type Picture } from './harness/index.ts';
import { TOWN, lookingNorth, townStyle } from './harness/town.ts';

const { box, line } = TOWN;
const GREY = { color: '#ccc', 'ambient-occlusion-ground-intensity': 0 };
const sunAt = (azimuth: number, altitude: number) => ({
  environment: { sun: { azimuth, altitude }, fog: false as const },
});
const LEVEL = { 'on the plane': undefined, 'on terrain': () => 100 };
const GROUNDS = Object.keys(LEVEL) as (keyof typeof LEVEL)[];

function spread(picture: Picture, places: [number, number][]) {
  const values = places.map((place) => picture.brightness(...place));
  return Math.max(...values) - Math.min(...values);
}

test.for(GROUNDS)(
  'a tower’s shadow climbs its neighbour’s wall %s',
  async (name, { site, open }) => {
    const buildings = [
      box([-60, -50, -30, -30], { height: 60 }),
      box([-40, 0, 40, 20], { height: 60 }),
    ];
    const style = townStyle(site, { buildings, paint: GREY, ground: LEVEL[name] });
    const { camera, pixel } = lookingNorth(16.5, 60);
    // Its top edge is 30 m south of the wall, and so 42 m from it along the sun's way.
    const picture = await (await open({ style, ...camera, ...sunAt(225, 35) })).picture();
    const edge = 60 - 30 * Math.SQRT2 * Math.tan((35 * Math.PI) / 180);
    const at = (east: number, up: number) => picture.brightness(...pixel(east, 0, up));
    expect(at(-8, edge - 3)).toBeLessThan(0.8 * at(-8, edge + 3));
    expect(at(-8, edge + 3)).toBe(at(30, edge + 3));
  },
);

test.for(GROUNDS)(
  'a translucent building casts, and shows the ground but not its shadows, %s',
  async (name, { site, open }) => {
    const buildings = [
      box([-60, -10, 60, 0], { height: 70 }),
      box([-10, 60, 10, 80], { height: 30 }),
    ];
    const style = townStyle(site, {
      buildings,
      paint: { ...GREY, opacity: 0.8 },
      ground: LEVEL[name],
    });
    const { camera, pixel } = lookingNorth(16, 60);
    const map = await open({ style, ...camera, ...sunAt(180, 45) });
    const wall = [25, 35, 45, 55, 65].flatMap((up) => [-40, 0].map((east) => pixel(east, -10, up)));
    const picture = await map.picture();
    expect(spread(picture, wall)).toBeLessThan(2);
    await map.call('setPaintProperty', 'background', 'background-color', '#000');
    expect((await map.picture()).brightness(...wall[0])).toBeLessThan(
      picture.brightness(...wall[0]) - 30,
    );
    await map.call('setPaintProperty', 'background', 'background-color', '#fff');
    await map.call('jumpTo', { pitch: 0 });
    const above = await map.picture();
    expect(above.brightness(128 - 35, 128 - 35)).toBeLessThan(
      0.8 * above.brightness(128 - 35, 128 + 35),
    );
  },
);

test('the one pass that lights level ground draws what the general passes do', async ({
  site,
  open,
}) => {
  const buildings = Array.from({ length: 36 }, (_, i) => {
    const [east, north] = [(i % 6) * 45 - 130, Math.floor(i / 6) * 45 - 100];
    return box([east, north, east + 25, north + 20], { height: 8 + ((i * 7) % 5) * 9 });
  });
  for (const [opacity, altitude] of [
    [1, 6],
    [0.8, 40],
  ]) {
    const options = {
      ...lookingNorth(16, 55).camera,
      bearing: 20,
      environment: { sun: { azimuth: 240, altitude } },
    };
    const paint = { color: '#dcb', opacity };
    const plane = await (
      await open({ style: townStyle(site, { buildings, paint }), ...options })
    ).picture();
    const style = {
      ...townStyle(site, { buildings, paint }),
      projection: { type: 'vertical-perspective' },
    };
    expect(plane.differingShare(await (await open({ style, ...options })).picture())).toBeLessThan(
      0.02,
    );
  }
});

test('stacked parts show no band, and an emissive building keeps its colour at night', async ({
  site,
  open,
}) => {
  const parts = [
    box([-40, 0, -10, 20], { height: 8 }),
    box([-40, 0, -10, 20], { height: 30, base: 8 }),
  ];
  const buildings = [...parts, box([10, 0, 40, 20], { height: 30 })];
  const { camera, pixel } = lookingNorth(17, 65);
  const map = await open({
    style: townStyle(site, { buildings, paint: GREY }),
    ...camera,
    ...sunAt(180, 40),
  });
  const picture = await map.picture();
  for (const up of [2, 7, 9, 15, 28])
    expect(spread(picture, [pixel(-25, 0, up), pixel(25, 0, up)])).toBeLessThan(1.5);
  expect(spread(picture, [pixel(25, 0, 2), pixel(25, 0, 28)])).toBeGreaterThan(10);
  await map.call('setEnvironment', { sun: { azimuth: 0, altitude: -30 } });
  await map.call('setPaintProperty', 'buildings', 'fill-extrusion-emissive-strength', 1);
  expect((await map.picture()).brightness(...pixel(25, 0, 5))).toBeCloseTo(204, -0.5);
});

test.for(GROUNDS)(
  'with the sun 2° up there is no acne, and no gap at a wall’s foot, %s',
  async (name, { site, open }) => {
    const style = townStyle(site, {
      buildings: [box([-60, 10, -20, 50], { height: 12 })],
      paint: GREY,
      ground: LEVEL[name],
    });
    const { camera, pixel } = lookingNorth(17, 50);
    const picture = await (await open({ style, ...camera, ...sunAt(270, 2) })).picture();
    const grid = (place: (i: number, j: number) => [number, number]) =>
      Array.from({ length: 400 }, (_, n) => place((n % 20) / 20, Math.floor(n / 20) / 20));
    expect(
      spread(
        picture,
        grid((i, j) => pixel(-57 + 34 * i, 13 + 34 * j, 12)),
      ),
    ).toBeLessThan(1.5);
    expect(
      spread(
        picture,
        grid((i, j) => pixel(-50 + 100 * i, -60 + 60 * j)),
      ),
    ).toBeLessThan(1.5);
    expect(
      spread(
        picture,
        grid((i, j) => pixel(-19.2 + 20 * i, 14 + 30 * j)),
      ),
    ).toBeLessThan(1.5);
    expect(picture.brightness(...pixel(-19.2, 30))).toBeLessThan(
      picture.brightness(...pixel(0, -30)) - 5,
    );
  },
);

test('a shadow holds still while tiles come and go, and goes when its building does', async ({
  site,
  open,
}) => {
  const buildings = Array.from({ length: 40 }, (_, i) =>
    box([40 * i - 400, -10, 40 * i - 385, 5], { height: 12 }),
  );
  const style = townStyle(site, { buildings, paint: { ...GREY, color: '#f00' } });
  const map = await open({ style, ...lookingNorth(17, 0).camera, ...sunAt(200, 20) });
  let before = await map.picture();
  for (let step = 0; step < 8; step++) {
    await map.call('panBy', [90, 0], { duration: 0 });
    const after = await map.picture();
    const moved = after.count(
      (color, x, y) => x < 160 && y < 110 && Math.abs(color[1] - before.at(x + 90, y)[1]) > 6,
    );
    // A page drawn again may round a few texels the other way. An edge that moved changes hundreds.
    expect(moved).toBeLessThan(40);
    expect(after.count((color, _, y) => y < 110 && color[1] < 200)).toBeGreaterThan(1000);
    before = after;
  }
  await map.call('setFilter', 'buildings', false);
  expect((await map.picture()).count((color) => color[1] < 200)).toBe(0);
});

test.for(GROUNDS)(
  'a cutoff takes far buildings and their shadows away %s',
  async (name, { site, open }) => {
    const buildings = [0, 500].map((north) => box([-60, north, -20, north + 60], { height: 40 }));
    const { camera, pixel } = lookingNorth(16, 65);
    const map = await open({
      style: townStyle(site, { buildings, paint: GREY, ground: LEVEL[name] }),
      ...camera,
      ...sunAt(270, 25),
    });
    const isOpen = async () => {
      const picture = await map.picture();
      const places = [pixel(-40, 0, 20), pixel(20, 30), pixel(-40, 500, 20), pixel(20, 530)];
      return places.map((place) => spread(picture, [place, pixel(40, -60)]) < 2);
    };
    expect(await isOpen()).toEqual([false, false, false, false]);
    await map.call('setPaintProperty', 'buildings', 'fill-extrusion-cutoff-fade-range', 0.2);
    expect(await isOpen()).toEqual([false, false, true, true]);
  },
);

test('screen-space occlusion darkens a roof beside a taller wall, and no open face', async ({
  site,
  open,
}) => {
  const buildings = [box([-50, -40, 50, 0], { height: 5 }), box([-50, 0, 50, 20], { height: 50 })];
  const { camera, pixel } = lookingNorth(17, 50);
  const map = await open({ style: townStyle(site, { buildings, paint: GREY }), ...camera });
  const plain = await map.picture();
  await map.call(
    'setPaintProperty',
    'buildings',
    'fill-extrusion-ambient-occlusion-screen-intensity',
    1,
  );
  const picture = await map.picture();
  const loss = (place: [number, number]) =>
    plain.brightness(...place) - picture.brightness(...place);
  expect(loss(pixel(0, -1.5, 5))).toBeGreaterThan(25);
  expect([pixel(0, -28, 5), pixel(0, 0, 35), pixel(0, 10, 50)].map(loss)).toEqual([0, 0, 0]);
});

test.for(['mercator', 'vertical-perspective'])(
  'a bridge over two tiles spans a valley and casts a shadow, in %s',
  async (type, { site, open }) => {
    const ground = (east: number) => 500 + 0.6 * Math.min(Math.max(Math.abs(east) - 20, 0), 100);
    const style = { ...townStyle(site, { ground }), projection: { type } };
    style.sources.town = site.vectorSource({
      roads: [
        line([
          [-130, 10],
          [130, 10],
        ]),
      ],
    });
    style.layers[1] = {
      id: 'bridge',
      type: 'line',
      source: 'town',
      'source-layer': 'roads',
      layout: { 'line-elevation-mode': 'span' } as never,
      paint: { 'line-color': '#f00', 'line-width': 10 },
    };
    const { camera, pixel } = lookingNorth(16, 55);
    const picture = await (await open({ style, ...camera, ...sunAt(180, 70) })).picture();
    for (const east of [-80, -5, 5, 80])
      expect(picture.at(...pixel(east, 10, 60))[1]).toBeLessThan(20);
    expect(picture.at(...pixel(0, 10))[1]).toBeGreaterThan(230);
    expect(picture.brightness(...pixel(0, 10 + 59 / Math.tan((70 * Math.PI) / 180)))).toBeLessThan(
      210,
    );
  },
);
