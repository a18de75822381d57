import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import {
  addProtocol,
  Loader,
  MAX_TILE_BYTES,
  removeProtocol,
  SharedLoads,
  TileSet,
} from '../src/index.ts';

const { signal } = new AbortController();

// Answers with the status in its path, and with the `token` header as its body.
const server = createServer(({ url, headers }, response) =>
  response.writeHead(Number(url!.slice(1))).end(headers.token),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close().closeAllConnections());
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const fetchTile = (url: string) => new Loader().tile(url, 'arrayBuffer', signal);

test.each([
  ['{z}/{x}/{y}', {}, '3/3/5'],
  ['{z}/{x}/{y}', { scheme: 'tms' as const }, '3/3/2'],
  // The example in Bing's "Bing Maps Tile System".
  ['{quadkey}', {}, '213'],
  ['{prefix}/{y}{ratio}?{key}{constructor}', {}, '35/5@2x?{key}{constructor}'],
])('the template %s with %j gives %s', (template, json, url) => {
  expect(new TileSet({ tiles: [template], ...json }).urlOf({ z: 3, x: 3, y: 5 }, 2)).toBe(url);
});

test('a WMS box is west, south, east and north in metres', () => {
  const box = new TileSet({ tiles: ['{bbox-epsg-3857}'] }).urlOf({ z: 1, x: 1, y: 0 });
  expect(box.split(',').map((value) => Math.round(+value))).toEqual([0, 0, 20037508, 20037508]);
});

test('bounds pick tiles, across the antimeridian too', () => {
  const columns = (west: number, east: number, y = 1) => {
    const set = new TileSet({ tiles: [''], bounds: [west, 10, east, 20] });
    return [0, 1, 2, 3].filter((x) => set.covers({ z: 2, x, y }));
  };
  expect([columns(-10, 10), columns(170, -170), columns(-10, 10, 2)]).toEqual([[1, 2], [0, 3], []]);
});

test('a TileJSON with no tiles is refused', () => {
  expect(() => new TileSet({})).toThrow('"tiles"');
});

test.each([
  [404, undefined],
  [204, null],
  [200, null],
])('an empty %i gives %s', async (status, tile) => {
  expect(await fetchTile(`${origin}/${status}`)).toBe(tile);
});

test('a failure names its URL and status', async () => {
  const url = `${origin}/503`;
  await expect(fetchTile(url)).rejects.toMatchObject({
    url,
    status: 503,
    message: expect.stringContaining(url),
  });
});

test('transformRequest sets the URL and headers', async () => {
  const loader = new Loader((url, kind) => ({
    url: origin + url,
    headers: { token: `["${kind}"]` },
  }));
  expect(await loader.json({ url: '/200', kind: 'Style', signal })).toEqual(['Style']);
});

test('a protocol may answer with a view of bytes, up to the limit', async () => {
  addProtocol('test', async ({ url }) => ({
    data: url.endsWith('huge')
      ? new ArrayBuffer(MAX_TILE_BYTES + 1)
      : Uint8Array.of(1, 2, 3).subarray(1),
  }));
  onTestFinished(() => removeProtocol('test'));
  expect([...new Uint8Array((await fetchTile('test://small')) as ArrayBuffer)]).toEqual([2, 3]);
  await expect(fetchTile('test://huge')).rejects.toThrow(/test:\/\/huge.*64 MB/);
});

test('callers share one load, and its result is kept', async () => {
  const loads = new SharedLoads<string>(2);
  const start = vi.fn(async () => 'tile');
  const get = () => loads.get('a', signal, start);
  expect([...(await Promise.all([get(), get()])), await get()]).toEqual(['tile', 'tile', 'tile']);
  expect(start).toHaveBeenCalledOnce();
});

test('a shared load is aborted only when its last caller is', async () => {
  const loads = new SharedLoads<string>(2);
  const start = vi.fn((_signal: AbortSignal) => new Promise<string>(() => {}));
  const callers = [new AbortController(), new AbortController()];
  for (const caller of callers) void loads.get('a', caller.signal, start);
  const [shared] = start.mock.calls[0];
  callers[0].abort();
  expect(shared.aborted).toBe(false);
  callers[1].abort();
  expect(shared.aborted).toBe(true);
  expect(await loads.get('a', signal, async () => 'again')).toBe('again');
});

test('a failed shared load is tried again only once it is forgotten', async () => {
  const loads = new SharedLoads<string>(2);
  await expect(loads.get('a', signal, () => Promise.reject(new Error('down')))).rejects.toThrow(
    'down',
  );
  await expect(loads.get('a', signal, async () => 'up')).rejects.toThrow('down');
  loads.forget('a');
  expect(await loads.get('a', signal, async () => 'up')).toBe('up');
});
