import { encodeTile, type Position } from '@maplibre/mlt';
import { expect, loadEngine, near, styleOf, test, type Site } from './harness/index.ts';

/** The north-west quarter of the world, in red, from a MapLibre Tile. */
function mltStyle(site: Site) {
  // prettier-ignore
  const ring: Position[] = [[0, 0], [2048, 0], [2048, 2048], [0, 2048]];
  const geometry = { type: 'Polygon' as const, coordinates: [ring] };
  const tile = encodeTile([{ name: 'land', features: [{ geometry, properties: { c: 'red' } }] }]);
  const tiles = site.tiles('mlt', () => tile);
  const paint = { 'fill-color': ['get', 'c'] as ['get', string] };
  return styleOf({
    sources: { world: { type: 'vector', encoding: 'mlt', tiles, maxzoom: 0 } },
    layers: [{ id: 'land', type: 'fill', source: 'world', 'source-layer': 'land', paint }],
  });
}

test('a worker loads the decoder of MapLibre Tiles when it meets one', async ({ site, open }) => {
  const map = await open({ style: mltStyle(site), zoom: 0 });
  const picture = await map.picture();
  expect(await map.errors()).toEqual([]);
  expect([picture.at(64, 64), picture.at(192, 64)]).toEqual([near(255, 0, 0), near(255, 255, 255)]);
});

test('lazy worker code loads under a strict policy', async ({ site, page, open }) => {
  const strict = site.mount('strict', (_, response) => {
    response.setHeader('content-security-policy', "default-src 'self'");
    response.setHeader('content-type', 'text/html').end('<!doctype html><body>');
  });
  await page.goto(strict);
  await loadEngine(page, 'alpenglow');
  await page.evaluate(() => alpenglow.setWorkerUrl('/alpenglow/worker.js'));
  const map = await open({ style: mltStyle(site), zoom: 0 });
  expect((await map.picture()).at(64, 64)).toEqual(near(255, 0, 0));
  expect(site.requests).toContain('/alpenglow/worker-mlt.js');
});
