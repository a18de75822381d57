import type { Feature } from 'geojson';
import { around, expect, geojson, metresPerPixel, near, type Pair, png } from './harness/index.ts';
import { styleOf, test } from './harness/index.ts';

const [WHITE, BLACK] = [near(255, 255, 255), near(0, 0, 0)];
const [RED, GREEN, BLUE] = [near(255, 0, 0), near(0, 255, 0), near(0, 0, 255)];

// Four tiles meet at the centre, and a unit is a pixel: x right and y up from 128, 128.
const camera = { center: [0, 0] as Pair, zoom: 14 };
const { box, line } = around(camera.center, metresPerPixel(14, 0));

function sceneOf(features: Feature[], ...layers: object[]) {
  const named = layers.map((layer, index) => ({ id: `${index}`, source: 'data', ...layer }));
  const sources = { data: geojson(...features) };
  return { ...camera, style: styleOf({ sources, layers: named as never }) };
}

test('a fill covers its polygon to the pixel, and leaves its hole', async ({ site, open }) => {
  const park = box([-60, -40, 60, 40], {}, [[10, 10, 30, 30]]);
  const paint = { 'fill-color': '#f00', 'fill-antialias': false };
  const style = styleOf({
    sources: { town: site.vectorSource({ park: [park] }) },
    layers: [{ id: 'park', type: 'fill', source: 'town', 'source-layer': 'park', paint }],
  });
  const picture = await (await open({ ...camera, style })).picture();
  expect(picture.at(100, 140)).toEqual(RED);
  expect(picture.at(148, 108)).toEqual(WHITE);
  expect(picture.count(([, green]) => green === 0)).toBe(120 * 80 - 20 * 20);
});

test('layers blend in order, and once where tiles meet', async ({ open }) => {
  const scene = sceneOf(
    [box([-200, -200, 200, 200])],
    { type: 'fill', paint: { 'fill-color': '#f00' } },
    { type: 'fill', paint: { 'fill-color': '#00f', 'fill-opacity': 0.25 } },
  );
  const picture = await (await open(scene)).picture();
  expect(picture.at(50, 50)).toEqual(near(191, 0, 64));
  expect(picture.count((color) => String(color) !== String(picture.at(50, 50)))).toBe(0);
});

test('filters and expressions read each feature, and the zoom', async ({ open }) => {
  const features = [1, 2, 3].map((rank) =>
    box([50 * rank - 120, -20, 50 * rank - 80, 20], { rank }),
  );
  const paint = {
    'fill-color': ['match', ['get', 'rank'], 1, '#0f0', '#00f'],
    'fill-opacity': ['interpolate', ['linear'], ['zoom'], 14, 1, 15, 0],
  };
  const map = await open(sceneOf(features, { type: 'fill', filter: ['!=', 'rank', 2], paint }));
  const picture = await map.picture();
  expect([78, 128, 178].map((x) => picture.at(x, 128))).toEqual([GREEN, WHITE, BLUE]);
  await map.call('jumpTo', { zoom: 14.25 });
  expect((await map.picture()).at(70, 128)).toEqual(near(64, 255, 64));
});

test('a layer shows only within its zooms, and symbols pass quietly', async ({ open }) => {
  const layers = [{ type: 'fill', minzoom: 14.5, maxzoom: 15 }, { type: 'symbol' }];
  const map = await open(sceneOf([box([-50, -50, 50, 50])], ...layers));
  for (const [zoom, color] of [
    [14.4, WHITE],
    [14.5, BLACK],
    [15, WHITE],
  ]) {
    await map.call('jumpTo', { zoom });
    expect((await map.picture()).at(128, 128)).toEqual(color);
  }
  expect(await map.errors()).toEqual([]);
});

test.for([
  { cap: 'butt', area: 0 },
  { cap: 'square', area: 40 * 40 },
  { cap: 'round', area: Math.round(Math.PI * 20 ** 2) },
])('$cap caps add $area px² to a line 40 px wide', async ({ cap, area }, { open }) => {
  const layer = { type: 'line', layout: { 'line-cap': cap }, paint: { 'line-width': 40 } };
  const map = await open(
    sceneOf(
      [
        line([
          [-50, 0],
          [50, 0],
        ]),
      ],
      layer,
    ),
  );
  const inked = (await map.picture()).count(([red]) => red < 128);
  expect(Math.abs(inked - 100 * 40 - area)).toBeLessThan(50);
});

test.for([
  { join: 'miter', area: 30 * 30 },
  { join: 'bevel', area: (30 * 30) / 2 },
  { join: 'round', area: Math.round((Math.PI * 30 ** 2) / 4) },
])(
  'a $join join fills $area px² of a corner, and blends once',
  async ({ join, area }, { open }) => {
    const paint = { 'line-width': 60, 'line-opacity': 0.5 };
    const layer = { type: 'line', layout: { 'line-join': join }, paint };
    const map = await open(
      sceneOf(
        [
          line([
            [-80, 20],
            [20, 20],
            [20, -80],
          ]),
        ],
        layer,
      ),
    );
    const picture = await map.picture();
    const inCorner = picture.count(([red], x, y) => red < 192 && x >= 148 && y < 108);
    expect(Math.abs(inCorner - area)).toBeLessThan(30);
    expect(picture.count(([red]) => red < 120)).toBe(0);
  },
);

test('dashes are measured in line widths', async ({ open }) => {
  const paint = { 'line-width': 10, 'line-dasharray': [2, 1] };
  const map = await open(
    sceneOf(
      [
        line([
          [5, 30],
          [125, 30],
        ]),
      ],
      { type: 'line', paint },
    ),
  );
  const picture = await map.picture();
  const along = [3, 17, 23, 27, 33, 47, 53, 57].map((distance) => picture.at(133 + distance, 98));
  expect(along).toEqual([BLACK, BLACK, WHITE, WHITE, BLACK, BLACK, WHITE, WHITE]);
});

test('a gap splits a line, and an offset moves it to its right', async ({ open }) => {
  const paint = { 'line-width': 10, 'line-gap-width': 20, 'line-offset': 40 };
  const map = await open(
    sceneOf(
      [
        line([
          [-90, 0],
          [90, 0],
        ]),
      ],
      { type: 'line', paint },
    ),
  );
  const picture = await map.picture();
  const across = [0, 25, 40, 55, 65].map((down) => picture.at(100, 128 + down));
  expect(across).toEqual([WHITE, BLACK, WHITE, BLACK, WHITE]);
});

test('raster tiles land in their places, upright, at their opacity', async ({ site, open }) => {
  const tiles = site.tiles('raster', ({ x }) =>
    png((_, row) => [x % 2 ? 255 : 0, row < 32 ? 255 : 0, 0, 255]),
  );
  const style = styleOf({
    sources: { photo: { type: 'raster', tiles } },
    layers: [{ id: 'photo', type: 'raster', source: 'photo', paint: { 'raster-opacity': 0.75 } }],
  });
  const picture = await (await open({ ...camera, style })).picture();
  expect(picture.at(64, 64)).toEqual(near(255, 64, 64));
  expect(picture.at(192, 64)).toEqual(near(64, 64, 64));
  expect(picture.at(64, 192)).toEqual(near(255, 255, 64));
  expect(picture.at(192, 192)).toEqual(near(64, 255, 64));
});

test('sixty layers take no more draws than two', async ({ page, open }) => {
  const drawsOf = async (pairs: number) => {
    const layers = Array.from({ length: pairs }, (_, i) => [
      { type: 'fill', paint: { 'fill-color': `rgba(${i}, 0, 0, 0.5)` } },
      { type: 'line', paint: { 'line-width': 1 + i } },
    ]);
    const map = await open(sceneOf([box([-90, -90, 90, 90])], ...layers.flat()));
    await page.evaluate('draws = 0');
    await map.picture();
    return page.evaluate<number>('draws');
  };
  await page.evaluate(`
    const gl = document.createElement('canvas').getContext('webgl2');
    for (const owner of [gl, gl.getExtension('WEBGL_multi_draw')].map(Object.getPrototypeOf)) {
      for (const name of Object.keys(owner).filter((key) => /draw(Arr|Elem|Range)/i.test(key))) {
        const draw = owner[name];
        owner[name] = function (...args) { draws++; draw.apply(this, args); };
      }
    }
    window.draws = 0;
  `);
  const few = await drawsOf(1);
  expect(few).toBeGreaterThan(0);
  expect(await drawsOf(30)).toBeLessThanOrEqual(few);
});
