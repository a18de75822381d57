import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Loader, LoadError, Reminders, type RequestTransform } from '../src/index.ts';

const { signal } = new AbortController();

async function serve(handler: RequestListener): Promise<string> {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const fetchTile = (url: string, transform?: RequestTransform) =>
  new Loader(transform).tile(url, 'arrayBuffer', signal);

function useFakeTime() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

test.each<[string, RequestListener, RegExp, boolean]>([
  ['a login page', (_, response) => response.end('\n<!DOCTYPE html><form>'), /an HTML page/, false],
  [
    'gzip with no header',
    (_, response) => response.end(gzipSync('tile')),
    /Content-Encoding/,
    false,
  ],
  ['a 403', (_, response) => response.writeHead(403).end(), /answered 403/, false],
  ['a 500', (_, response) => response.writeHead(500).end(), /answered 500/, true],
  ['a dropped connection', (request) => request.socket.destroy(), /Could not load/, true],
  [
    'a body cut short',
    (request, response) =>
      response
        .writeHead(200, { 'content-length': 99 })
        .write('half', () => request.socket.destroy()),
    /Could not load/,
    true,
  ],
  [
    'a small body that unpacks past the limit',
    (_, response) =>
      response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(65 * 2 ** 20))),
    /limit of 64 MB/,
    false,
  ],
])('%s is named, and known to pass or not', async (_, handler, message, isPassing) => {
  await expect(fetchTile(await serve(handler))).rejects.toMatchObject({
    message: expect.stringMatching(message),
    isPassing,
  });
});

test('a source that states more than 1 GB is refused before it is read', async () => {
  const url = await serve((_, response) =>
    response.writeHead(200, { 'content-length': 2 ** 30 + 1 }).write('{'),
  );
  await expect(new Loader().load({ url, kind: 'Source', signal }, 'json')).rejects.toThrow(
    /limit of 1 GB/,
  );
});

test('a tile that never comes is given up on', async () => {
  const url = await serve(() => {});
  useFakeTime();
  const failure = fetchTile(url).catch((error) => error);
  await vi.advanceTimersByTimeAsync(61_000);
  expect(await failure).toMatchObject({
    message: expect.stringContaining('no answer came for 30 s'),
    isPassing: true,
  });
});

test.each([
  [{ 'cache-control': 'public, max-age=90', expires: 'Thu, 01 Jan 1970 00:00:00 GMT' }, 90],
  [{ expires: new Date(Date.now() + 3_600_000).toUTCString() }, 3600],
  [{ 'cache-control': 'max-age=0' }, 0],
])('the headers %j keep a tile fresh for %i s', async (headers, seconds) => {
  const url = await serve((_, response) => response.writeHead(200, headers).end('tile'));
  let fresh = 0;
  await new Loader().tile(url, 'arrayBuffer', signal, (time) => (fresh = time));
  expect(Math.abs(fresh / 1000 - seconds)).toBeLessThanOrEqual(seconds / 20);
});

test('retries back off, wait as the server asks, and end', async () => {
  const url = await serve((_, response) => response.writeHead(429, { 'retry-after': '5' }).end());
  const error = await fetchTile(url).catch((thrown) => thrown);
  useFakeTime();
  const reminders = new Reminders(signal);
  const times = [Date.now()];
  const fail = () => reminders.failed('tile', error, () => (times.push(Date.now()), fail()));
  fail();
  vi.runAllTimers();
  const shares = [5, 5, 5, 8, 16, 32, 64, 128].map(
    (least, i) => (times[i + 1] - times[i]) / 1000 / least,
  );
  expect(times).toHaveLength(9);
  expect(shares.filter((share) => share < 1 || share > 1.25)).toEqual([]);
});

test('nothing is due after a lasting failure, or once the source has closed', () => {
  useFakeTime();
  const closing = new AbortController();
  const reminders = new Reminders(closing.signal);
  reminders.failed('a', new LoadError('a', { status: 403 }), () => {});
  expect(vi.getTimerCount()).toBe(0);
  reminders.expires('b', 5000, () => {});
  closing.abort();
  expect(vi.getTimerCount()).toBe(0);
});

/** A PMTiles v3 archive of one gzipped tile, 0/0/0. */
function archiveOf(tile: Buffer): Buffer {
  const [data, metadata] = [tile, '{"attribution":"Us"}'].map((bytes) => gzipSync(bytes));
  const varint = (value: number): number[] =>
    value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)];
  const directory = gzipSync(Buffer.from([1, 0, 1, ...varint(data.length), 1]));
  const header = Buffer.alloc(127);
  header.write('PMTiles\x03');
  let offset = 127;
  [directory.length, metadata.length, 0, data.length].forEach((length, i) => {
    header.writeUInt32LE(offset, 8 + 16 * i);
    header.writeUInt32LE(length, 16 + 16 * i);
    offset += length;
  });
  header.set([1, 2, 2, 1], 96);
  [-180, -85, 180, 85].forEach((degrees, i) => header.writeInt32LE(degrees * 1e7, 102 + 4 * i));
  return Buffer.concat([header, directory, metadata, data]);
}

async function serveArchive(tile: Buffer) {
  const archive = archiveOf(tile);
  const seen: string[] = [];
  const origin = await serve(({ headers, url }, response) => {
    const [start, end] = headers.range!.slice(6).split('-').map(Number);
    seen.push(`${url} ${String(headers.token)}`);
    response.writeHead(206).end(archive.subarray(start, end + 1));
  });
  return { url: `pmtiles://${origin}/world.pmtiles`, seen };
}

test('an archive gives a TileJSON and tiles, through transformRequest', async () => {
  const { url, seen } = await serveArchive(Buffer.from('tile'));
  const loader = new Loader((stated, kind) => ({
    url: `${stated}?key=1`,
    headers: { token: kind },
  }));
  const json = await loader.json({ url, kind: 'Source', signal });
  expect(json).toMatchObject({ tiles: [`${url}/{z}/{x}/{y}.mvt`], maxzoom: 0, attribution: 'Us' });
  expect(String(Buffer.from(await loader.tile(`${url}/0/0/0.mvt`, 'arrayBuffer', signal)))).toBe(
    'tile',
  );
  expect(await loader.tile(`${url}/1/0/0.mvt`, 'arrayBuffer', signal)).toBeUndefined();
  expect(seen).toEqual(
    ['Source', 'Source', 'Tile'].map((token) => `/world.pmtiles?key=1 ${token}`),
  );
});

test('a tile of an archive that unpacks past the limit is refused', async () => {
  const { url } = await serveArchive(Buffer.alloc(65 * 2 ** 20));
  await expect(fetchTile(`${url}/0/0/0`)).rejects.toThrow(/limit of 64 MB/);
});
