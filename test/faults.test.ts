import { vectorTiles } from '@alpenglow/synthetic-world';
import {
  around,
  collection,
  expect,
  geojson,
  loadEngine,
  MapHandle,
  near,
  png,
  styleOf,
  test,
} from './harness/index.ts';

const { center, box } = around([10.01, 45.01]);
const camera = {
  center,
  zoom: 6,
  size: [32, 32] as [number, number],
};
const land = box([-9e5, -9e5, 9e5, 9e5]);
const landTile = vectorTiles({ land: collection([land]) })({ z: 0, x: 0, y: 0 })!;
const [WHITE, BLACK] = [near(255, 255, 255), near(0, 0, 0)];

const landStyle = (source: object) =>
  styleOf({
    sources: { data: { type: 'vector', maxzoom: 0, ...source } },
    layers: [{ id: 'land', type: 'fill', source: 'data', 'source-layer': 'land' }],
  });
const middle = async (map: MapHandle) => (await map.picture()).at(16, 16);
const untilLand = (map: MapHandle) =>
  expect.poll(() => middle(map), { timeout: 20_000 }).toEqual(BLACK);

test('a busy server gives one error and an idle map, and is asked again when it says', async ({
  site,
  open,
}) => {
  const times: number[] = [];
  const url = site.mount('busy', (_, response) => {
    if (times.push(Date.now()) === 1) response.writeHead(429, { 'retry-after': '2' }).end();
    else response.end(landTile);
  });
  const map = await open({ ...camera, style: landStyle({ tiles: [`${url}/{z}`] }) });
  await untilLand(map);
  expect(await map.errors()).toEqual([expect.stringContaining('429')]);
  expect([times.length, times[1] - times[0] >= 1990]).toEqual([2, true]);
});

test('a TileJSON and its tiles load when the network returns', async ({ site, page, open }) => {
  const url = site.serve('json', () =>
    JSON.stringify({ tiles: site.tiles('land', () => landTile) }),
  );
  // With a source, so that the worker has loaded by the time the map is idle.
  const map = await open({ ...camera, style: styleOf({ sources: { own: geojson() } }) });
  await page.context().setOffline(true);
  // The clock stands still, so that no retry comes from a timer.
  await page.evaluate(
    'const wait = setTimeout; setTimeout = (action, time) => time >= 1000 ? 0 : wait(action, time)',
  );
  await map.call('setStyle', landStyle({ url }));
  expect([await middle(map), await map.errors()]).toEqual([WHITE, [expect.stringContaining(url)]]);
  await page.context().setOffline(false);
  await untilLand(map);
});

test('an expired tile is fetched again', async ({ site, open }) => {
  let count = 0;
  const url = site.mount('live', (_, response) =>
    response.setHeader('cache-control', 'max-age=1').end(count++ ? landTile : undefined),
  );
  await untilLand(await open({ ...camera, style: landStyle({ tiles: [`${url}/{z}`] }) }));
});

test('a request that is no longer wanted is aborted, with no error', async ({ site, page }) => {
  let open = 0;
  const url = site.mount('slow', (_, response) => {
    open++;
    response.on('close', () => open--);
  });
  const map = await MapHandle.create(page, {
    ...camera,
    style: landStyle({ tiles: [`${url}/{z}`] }),
  });
  await expect.poll(() => open, { timeout: 20_000 }).toBe(1);
  await map.call('removeLayer', 'land');
  expect([await middle(map), await map.errors()]).toEqual([WHITE, []]);
  await expect.poll(() => open).toBe(0);
});

test('headers go only to their request, and a font name is only a name', async ({ site, open }) => {
  const tokens = new Map<string, unknown>();
  const url = site.mount('api', ({ url: path, headers }, response) => {
    tokens.set(path!, headers.token);
    response.end(path!.includes('tile') ? landTile : undefined);
  });
  const map = await open({ ...camera, style: styleOf({}) });
  const style = {
    ...landStyle({ tiles: [`${url}/tile/{z}`] }),
    glyphs: `${url}/fonts/{fontstack}/{range}`,
  };
  style.sources.names = geojson({
    ...land,
    geometry: { type: 'Point', coordinates: camera.center },
  });
  style.layers.push({
    id: 'name',
    type: 'symbol',
    source: 'names',
    layout: { 'text-field': 'A', 'text-font': ['../a?b#c $&'] },
  });
  await map.run(
    (it) =>
      void it.setTransformRequest((to, kind) =>
        kind === 'Tile' ? { url: to, headers: { token: 'secret' } } : undefined,
      ),
  );
  await map.call('setStyle', style);
  await map.picture();
  expect(Object.fromEntries(tokens)).toEqual({
    '/api/tile/0': 'secret',
    '/api/fonts/..%2Fa%3Fb%23c%20%24%26/0-255': undefined,
  });
});

test('an image that states too large a size is refused before it is decoded', async ({
  site,
  open,
}) => {
  const image = png(() => [0, 0, 0, 255]);
  image.writeUInt32BE(16_385, 16);
  const jpeg = Buffer.from('ffd8ffe000040000ffc000110840014001030000000000000000', 'hex');
  const map = await open({ ...camera, style: styleOf({}) });
  const folder = site.serve('images', (file) => (file === 'png' ? image : jpeg));
  for (const file of ['png', 'jpeg'])
    await expect(map.call('loadImage', `${folder}/${file}`)).rejects.toThrow(/limit of 16384 px/);
});

test.for([
  { fault: 'is missing', script: 404, message: /could not start/ },
  {
    fault: 'crashes',
    script: 'onmessage = () => { throw new Error("out of luck"); }',
    message: /worker failed.*out of luck/,
  },
  { fault: 'dies silently', script: 'close()', message: /stopped answering/ },
])(
  'a worker that $fault is named once, and the next map gets new ones',
  async ({ script, message }, { site, page, open }) => {
    await loadEngine(page, 'alpenglow');
    page.removeAllListeners('pageerror');
    await page.evaluate(
      'const every = setInterval; setInterval = (action, time) => every(action, time / 20); window.every = every',
    );
    await page.evaluate(
      (url) => alpenglow.setWorkerUrl(url),
      `${site.serve('broken', () => script)}/worker.js`,
    );
    const options = {
      center,
      zoom: 1,
      style: landStyle({ maxzoom: 5, tiles: site.tiles('land', () => landTile) }),
    };
    expect(await (await open(options)).errors()).toEqual([expect.stringMatching(message)]);

    await page.evaluate('setInterval = window.every; alpenglow.setWorkerUrl("")');
    expect(await (await open(options)).errors()).toEqual([]);
  },
);
