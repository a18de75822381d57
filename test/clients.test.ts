import path from 'node:path';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import {
  around,
  collection,
  expect,
  loadEngine,
  near,
  Picture,
  styleOf,
  test,
  type Site,
} from './harness/index.ts';
import { servePmtiles } from './harness/pmtiles.ts';

declare global {
  /** The exports of one of `clients/`, and what its `start` gave. */
  var client: { start(...args: unknown[]): never };
  var app: never;
}

const { center, at, box } = around([10, 45]);
const FLAT = { style: styleOf({}), center, zoom: 14, reduceMotion: true };
const PARK = { ...box([-100, -100, 100, 100]), properties: { name: 'Park' } };

/** Bundles a client with its libraries as they are installed. MapLibre itself is left out. */
async function loadClient(page: Page, site: Site, name: string): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [path.join(import.meta.dirname, `clients/${name}-app.ts`)],
    external: ['maplibre-gl'],
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  const folder = site.serve('client', () => outputFiles[0].text);
  await loadEngine(page, 'alpenglow');
  await page.evaluate(`import('${folder}/app.js').then((m) => void (window.client = m))`);
}

const colorAt = async (page: Page, x: number, y: number) =>
  new Picture(await page.screenshot()).at(x, y);
const PATIENCE = { timeout: 20_000 };

test('react-map-gl holds the view, and draws its sources, markers, popups and controls', async ({
  page,
  site,
}) => {
  await loadClient(page, site, 'react');
  const props = { mapStyle: styleOf({}), data: collection([PARK]), longitude: 10, latitude: 45 };
  await page.evaluate((props) => {
    const container = document.body.appendChild(document.createElement('div'));
    container.style.cssText = 'width:400px;height:300px';
    globalThis.app = client.start(container, props);
  }, props as object);
  await expect.poll(() => colorAt(page, 210, 160), PATIENCE).toEqual(near(0, 255, 0));
  await page.mouse.click(210, 160);
  expect(await page.locator('.maplibregl-popup').textContent()).toContain('Park');
  await expect.poll(() => colorAt(page, 210, 160), PATIENCE).toEqual(near(0, 0, 255));

  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(40, 240, { steps: 4 });
  await page.mouse.up();
  await expect
    .poll(() => page.locator('#dot').boundingBox(), PATIENCE)
    .toMatchObject({ x: 138, y: 188 });
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect.poll(() => page.evaluate('app.map.getZoom()'), PATIENCE).toBe(15);
  await page.evaluate('app.zoomTo(9)');
  await expect.poll(() => page.evaluate('app.map.getZoom()'), PATIENCE).toBe(9);
  expect(await page.locator('.maplibregl-ctrl-group').count()).toBe(3);
  expect(await page.evaluate('app.stop(), [app.errors, document.querySelector("canvas")]')).toEqual(
    [[], null],
  );
});

test('the pmtiles protocol serves a source from an archive', async ({ open, page, site }) => {
  await loadClient(page, site, 'pmtiles');
  await page.evaluate('void (window.app = client.start())');
  const url = `pmtiles://${servePmtiles(site, { park: [PARK] })}`;
  const layers = [{ id: 'park', type: 'fill' as const, source: 'town', 'source-layer': 'park' }];
  const map = await open({
    ...FLAT,
    style: styleOf({ sources: { town: { type: 'vector', url } }, layers }),
  });
  expect((await map.picture()).at(128, 128)).toEqual(near(0, 0, 0));
  expect(await page.evaluate('app')).toEqual([url, `${url}/8/135/92.mvt`]);
  expect(await map.errors()).toEqual([]);
});

test('terra-draw draws a polygon where it is clicked', async ({ open, page, site }) => {
  await loadClient(page, site, 'terra-draw');
  const map = await open(FLAT);
  await map.run((map) => void (globalThis.app = client.start(map)));
  for (const [x, y] of [
    [50, 50],
    [200, 50],
    [200, 200],
    [50, 50],
  ]) {
    await page.mouse.move(x, y, { steps: 2 });
    await page.mouse.click(x, y);
  }
  const ring = await page.evaluate<[number, number][]>(
    'app.getSnapshot()[0].geometry.coordinates[0]',
  );
  const corners = await Promise.all(
    ring.map(async (place) => (await map.project(place)).map(Math.round).join()),
  );
  expect(new Set(corners)).toEqual(new Set(['50,50', '200,50', '200,200']));
  await expect
    .poll(async () => (await map.picture()).at(160, 90), PATIENCE)
    .toEqual(near(255, 0, 0));
  await page.evaluate('app.stop()');
  expect([await map.call('getLayersOrder'), await map.errors()]).toEqual([['background'], []]);
});

test.for([false, true])(
  'a deck.gl overlay, interleaved %s, keeps to the map and picks',
  async (interleaved, { open, page, site }) => {
    await loadClient(page, site, 'deck');
    const map = await open(FLAT);
    const position = at(150, 100);
    await map.run((map, options) => void (globalThis.app = client.start(map, options)), {
      position,
      interleaved,
    });
    for (const camera of [{}, { bearing: 120, pitch: 50, zoom: 14.5 }]) {
      await map.call('jumpTo', camera);
      const [x, y] = (await map.project(position)).map(Math.round);
      const isRed = async () => {
        const picture = new Picture(await page.screenshot());
        return [-16, -7, 7, 16].map(
          (step) => picture.at(x + step, y + step / Math.abs(step))[1] < 50,
        );
      };
      await expect.poll(isRed, PATIENCE).toEqual([false, true, true, false]);
    }
    await page.mouse.click(...(await map.project(position)));
    await expect.poll(() => page.evaluate('app'), PATIENCE).toEqual(['Hut']);
    expect(await map.errors()).toEqual([]);
  },
);

test('a three.js model stands on the terrain, hides behind it, and takes the sun', async ({
  open,
  page,
  site,
}) => {
  await loadClient(page, site, 'three');
  const dem = site.demSource(
    (_, lat) => 2000 + 900 * Math.exp(-(((lat - 45.008) / 0.002) ** 2)),
    12,
  );
  const style = styleOf({ sources: { dem }, terrain: { source: 'dem' } });
  const environment = {
    sun: { azimuth: 180, altitude: 20 },
    fog: false as const,
    sky: false as const,
  };
  const map = await open({ style, center, zoom: 13, pitch: 70, environment });
  await map.run((map, place) => client.start(map, place), center);
  const onWall = async (height: number) => {
    const { x, y } = await map.call('project', at(0, -100), height);
    return (await map.picture()).at(Math.round(x), Math.round(y));
  };
  const [[lit, wallGreen], [, groundGreen]] = [await onWall(20), await onWall(-20)];
  expect([lit > 100, wallGreen, groundGreen > 100]).toEqual([true, 0, true]);
  await map.call('setEnvironment', { sun: { azimuth: 0, altitude: 60 } });
  expect(await onWall(20)).toEqual(near(0, 0, 0));
  await map.call('jumpTo', { bearing: 180, zoom: 11, pitch: 75 });
  expect((await onWall(150))[1]).toBeGreaterThan(20);
});
