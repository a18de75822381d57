import { vectorTiles } from '@alpenglow/synthetic-world';
import { around, collection, expect, geojson, loadEngine, MapHandle } from './harness/index.ts';
import { near, type Pair, styleOf, test } from './harness/index.ts';

const { center, at, box } = around([10, 45]);
const BLACK = near(0, 0, 0);
const square = box([-100, -100, 100, 100]);
const style = styleOf({
  sources: { data: geojson(square) },
  layers: [{ id: 'square', type: 'fill', source: 'data' }],
});
const scene = { style, center, zoom: 14 };
const fromTiles = (tiles: string[]) =>
  styleOf({
    sources: { data: { type: 'vector', tiles } },
    layers: [{ id: 'square', type: 'fill', source: 'data', 'source-layer': 'square' }],
  });
const squareTile = vectorTiles({ square: collection([square]) });

/** The events that follow `action` within a few frames. */
async function eventsAfter(map: MapHandle, action?: () => Promise<unknown>) {
  await map.run((it) => void (it.events.length = 0));
  await action?.();
  return map.run(async (it) => {
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    return it.events;
  });
}

test('load and idle wait for the tiles, and load fires once', async ({ site, page }) => {
  const gate = Promise.withResolvers<void>();
  const tiles = site.tiles('slow', (id) => gate.promise.then(() => squareTile(id)));
  const map = await MapHandle.create(page, { ...scene, style: fromTiles(tiles) });
  const events = () => map.run((it) => it.events.filter((type) => type !== 'render'));
  await expect.poll(() => site.requests.join(), { timeout: 30_000 }).toContain('/slow/');
  expect(await events()).toEqual(['style.load']);
  expect(await map.call('loaded')).toBe(false);
  gate.resolve();
  await map.firstIdle();
  expect(await events()).toEqual(['style.load', 'load', 'idle']);
  expect((await map.picture()).at(128, 128)).toEqual(BLACK);
  expect(await events()).toEqual(['style.load', 'load', 'idle', 'idle']);
});

test('an idle map draws nothing, and triggerRepaint draws one frame', async ({ open }) => {
  const map = await open({ ...scene, environment: { sun: { azimuth: 200, altitude: 30 } } });
  expect(await eventsAfter(map)).toEqual([]);
  expect(await eventsAfter(map, () => map.call('triggerRepaint'))).toEqual(['render', 'idle']);
});

test.for(['mercator', 'vertical-perspective'])(
  'in %s, project after jumpTo agrees with MapLibre, the picture and unproject',
  async (type, { open }) => {
    const options = { ...scene, style: { ...style, projection: { type } } };
    const [map, peer] = [await open(options), await open({ ...options, engine: 'maplibre' })];
    const camera = { center: at(150, 120), zoom: 13.7, pitch: 50, bearing: 30 };
    for (const each of [map, peer]) await each.call('jumpTo', camera);
    const point = await map.project(center);
    expect(point).toEqual((await peer.project(center)).map((value) => expect.closeTo(value, 1)));
    expect((await map.picture()).at(...point)).toEqual(BLACK);
    const { lng, lat } = await map.call('unproject', point);
    expect([lng, lat]).toEqual(center.map((value) => expect.closeTo(value, 6)));
  },
);

test('on terrain, project and unproject follow the ground', async ({ site, open }) => {
  const dem = site.demSource((lng) => Math.min(Math.max(500 + (lng - 10) * 40_000, 0), 2000));
  const sloping = { ...style, sources: { ...style.sources, dem }, terrain: { source: 'dem' } };
  const map = await open({ style: sloping, center: at(-400, 0), zoom: 13, pitch: 60, bearing: 70 });
  const point = await map.project(center);
  expect((await map.picture()).at(...point)).toEqual(BLACK);
  const { lng, lat } = await map.call('unproject', point);
  expect([lng, lat]).toEqual(center.map((value) => expect.closeTo(value, 5)));
});

test('remove takes the canvas, the context and the workers away', async ({ page, open }) => {
  const map = await open(scene);
  expect(page.workers().length).toBeGreaterThan(0);
  const remove = () => map.run((it) => it.jumpTo({ zoom: 3 }).remove());
  expect(await eventsAfter(map, remove)).toEqual(['remove']);
  expect(await page.locator('canvas').count()).toBe(0);
  expect(await map.run((it) => it.getCanvas().getContext('webgl2')!.isContextLost())).toBe(true);
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
});

test('addProtocol answers the URLs of its scheme', async ({ site, page, open }) => {
  site.tiles('store', (id) => squareTile(id) ?? 204);
  await loadEngine(page, 'alpenglow');
  await page.evaluate(() =>
    alpenglow.addProtocol('custom', async ({ url }) => {
      const response = await fetch(url.replace('custom://', '/store/'));
      return { data: await response.arrayBuffer() };
    }),
  );
  const map = await open({ ...scene, style: fromTiles(['custom://{z}/{x}/{y}']) });
  expect((await map.picture()).at(128, 128)).toEqual(BLACK);
});

test('a drag keeps the ground under the pointer', async ({ page, open }) => {
  const map = await open({ ...scene, pitch: 40 });
  await page.mouse.move(128, 128);
  await page.mouse.down();
  await page.mouse.move(188, 168, { steps: 5 });
  expect((await map.project(center)).map(Math.round)).toEqual([188, 168]);
  await page.mouse.up();
  await map.picture();
  expect(await map.call('isMoving')).toBe(false);
});

test('the wheel zooms about the pointer', async ({ page, open }) => {
  const map = await open(scene);
  const pointer: Pair = [60, 200];
  const { lng, lat } = await map.call('unproject', pointer);
  await page.mouse.move(...pointer);
  await page.mouse.wheel(0, -400);
  await expect.poll(() => map.call('getZoom'), { timeout: 30_000 }).toBeGreaterThan(14.2);
  await map.picture();
  expect((await map.project([lng, lat])).map(Math.round)).toEqual(pointer);
});

test('a right-button drag rotates and pitches', async ({ page, open }) => {
  const map = await open(scene);
  await page.mouse.move(128, 220);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(168, 180, { steps: 5 });
  expect(await map.call('getBearing')).toBeGreaterThan(10);
  expect(await map.call('getPitch')).toBeCloseTo(20, 0);
  expect((await map.project(center)).map(Math.round)).toEqual([128, 128]);
});

test('the same picture comes back after a lost context', async ({ site, open }) => {
  const paint = { 'fill-extrusion-height': 150, 'fill-extrusion-color': '#c84' };
  const rich = styleOf({
    sources: {
      data: geojson(square),
      dem: site.demSource((lng) => 300 + 99 * Math.sin(lng * 500)),
    },
    terrain: { source: 'dem' },
    layers: [
      {
        id: 'edge',
        type: 'line',
        source: 'data',
        paint: { 'line-width': 30, 'line-dasharray': [1, 1] },
      },
      { id: 'tower', type: 'fill-extrusion', source: 'data', paint },
    ],
  });
  const environment = { sun: { azimuth: 250, altitude: 20 } };
  const map = await open({ ...scene, style: rich, pitch: 75, environment });
  const before = await map.picture();
  await map.run(async (it) => {
    const control = it.getCanvas().getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
    control.loseContext();
    await it.once('webglcontextlost');
    await new Promise((resolve) => setTimeout(resolve));
    control.restoreContext();
    await it.once('webglcontextrestored');
  });
  expect((await map.picture()).differingShare(before)).toBe(0);
  expect(await map.errors()).toEqual([]);
});
