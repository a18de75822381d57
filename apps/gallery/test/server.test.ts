import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { openDataFolder } from '../server/data-folder.ts';
import { galleryHandler } from '../server/gallery-handler.ts';
import { choose, listScenes } from '../src/data/scenes.ts';

const scratch = mkdtempSync(path.join(tmpdir(), 'gallery-'));
afterAll(() => rmSync(scratch, { recursive: true }));
const bounds = [11, 47, 12, 48];
const FILES = {
  'data/hills/tiles.json': { name: 'Hills', bounds, vector_layers: [], tiles: ['{base}/hills'] },
  'data/hills/0/0/0.pbf': '{base}',
  'data/earth-dem/tiles.json': { name: 'Earth', encoding: 'terrarium' },
  'data/hills-dem/tiles.json': { bounds, encoding: 'mapbox' },
  'data/photos/tiles.json': { name: 'Photos' },
  'data/styles/plain.json': { url: '{base}/{dataset}/tiles.json' },
  'data/fonts/Noto Sans/0-255.pbf': 'glyphs',
  'data/.hidden': 'private',
  'data-too/outside.txt': 'private',
  'broken/hills/tiles.json': '{',
};
for (const [name, content] of Object.entries(FILES)) {
  const file = path.join(scratch, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
}
symlinkSync(path.join(scratch, 'data-too'), path.join(scratch, 'data/link'), 'junction');

async function serve(data) {
  const named = (name) => (_, response) => response.end(name);
  const server = createServer(galleryHandler({ app: named('app'), data }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close());
  const { port } = server.address();
  // Unlike fetch, this sends a path with its dots as written.
  const ask = async (path, headers) => {
    const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
    return { status: response.statusCode, body: await text(response) };
  };
  return { origin: `http://127.0.0.1:${port}`, ask };
}

const bare = await serve();
const { origin, ask } = await serve(await openDataFolder(path.join(scratch, 'data')));
const askJson = async (path) => JSON.parse((await ask(path)).body);

test('with no data folder the catalogue is the static one', async () => {
  expect((await bare.ask('/catalogue.json')).body).toBe('app');
  expect((await bare.ask('/data/hills/tiles.json')).status).toBe(404);
});

test('an address chooses among the scenes, and anything unknown is the default', async () => {
  const scenes = listScenes(origin, await askJson('/catalogue.json'));
  const chosen = (query) => {
    const { scene, style, dem } = choose(scenes, new URLSearchParams(query));
    return [scene.id, style, dem];
  };
  expect(scenes.map(({ id }) => id)).toEqual(['synthetic', 'local-hills', 'live']);
  expect(chosen('data=local-hills&terrain=Flat')).toEqual(['local-hills', 'Plain', 'Flat']);
  expect(chosen('data=mars&style=constructor')).toEqual(['synthetic', 'Valley', 'Synthetic']);
});

test('the catalogue tells datasets from DEMs, and lists the styles', async () => {
  expect(await askJson('/catalogue.json')).toEqual({
    datasets: [{ id: 'hills', name: 'Hills', bounds }],
    dems: [
      { id: 'earth-dem', name: 'Earth' },
      { id: 'hills-dem', name: 'hills-dem', bounds },
    ],
    styles: ['plain'],
  });
});

test('a local scene opens on the DEM that shares its bounds, with a style that names it', async () => {
  const scene = listScenes(origin, await askJson('/catalogue.json'))[1];
  expect(Object.keys(scene.dems)).toEqual(['hills-dem', 'Flat', 'Earth']);
  expect(scene.views.valley.center).toEqual([11.5, 47.5]);
  const style = await (await fetch(scene.styles.Plain)).json();
  expect(style.url).toBe(`${origin}/data/hills/tiles.json`);
});

test('placeholders are filled in JSON and nowhere else', async () => {
  expect((await askJson('/data/hills/tiles.json')).tiles).toEqual([`${origin}/data/hills`]);
  expect((await ask('/data/hills/0/0/0.pbf')).body).toBe('{base}');
  expect((await ask('/data/fonts/Noto%20Sans/0-255.pbf')).body).toBe('glyphs');
});

test.each(['', '?dataset=nowhere'])(
  'a style asked for with "%s" lists the datasets',
  async (query) => {
    const reply = await ask(`/data/styles/plain.json${query}`);
    expect(reply).toEqual({ status: 400, body: expect.stringContaining('one of: hills') });
  },
);

test.each([
  '/data/../data-too/outside.txt',
  '/data/%2e%2e/data-too/outside.txt',
  '/data/hills/..%2f..%2fdata-too/outside.txt',
  '/data/link/outside.txt',
  '/data/.hidden',
  '/data/hills',
  '/data/hills/9/9/9.pbf',
  '/data/%00',
  '/data/%zz',
])('%s is not found', async (path) => {
  expect((await ask(path)).status).toBe(404);
});

test('a request under another host name is refused', async () => {
  expect((await ask('/catalogue.json', { host: 'other.test' })).status).toBe(403);
});

test('a missing folder or a broken tiles.json is named', async () => {
  await expect(openDataFolder(path.join(scratch, 'none'))).rejects.toThrow(/not a folder: .*none/);
  await expect(openDataFolder(path.join(scratch, 'broken'))).rejects.toThrow(/hills.tiles\.json: /);
});
