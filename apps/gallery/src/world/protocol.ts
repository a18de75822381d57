import { DEM_TILE_SIZE, demTileJson, vectorTileJson } from '@alpenglow/synthetic-world/tile-sets';
import { type Bytes, TileMakers } from './tile-makers.ts';
import type { TileRequest } from './worker.ts';

export const WORLD_SCHEME = 'world';
const BASE = `${WORLD_SCHEME}://valley`;
export const WORLD = { vector: `${BASE}/vector.json`, dem: `${BASE}/dem.json` };

const KEPT_BYTES = 96 * 2 ** 20;
/** The least recently used come first. */
const kept = new Map<string, Bytes>();
let makers: TileMakers | undefined;

/** Serves the synthetic world, to Alpenglow and to MapLibre alike. */
export async function worldProtocol(
  { url }: { url: string },
  { signal }: AbortController,
): Promise<{ data: object }> {
  makers ??= new TileMakers();
  if (url === WORLD.vector) return { data: vectorTileJson(BASE) };
  if (url === WORLD.dem) return { data: demTileJson(BASE) };
  const [, kind, z, x, y] = /\/(dem|vector)\/(\d+)\/(\d+)\/(\d+)\./.exec(url) ?? [];
  if (!kind) throw new Error(`The synthetic world has no ${url}`);
  const request = { kind, id: { z: +z, x: +x, y: +y } } as TileRequest;
  const bytes = kept.get(url) ?? (await makers.make(request, signal));
  keep(url, bytes);
  if (kind === 'vector') return { data: bytes.slice().buffer };
  const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer), DEM_TILE_SIZE);
  return { data: await createImageBitmap(pixels) };
}

function keep(url: string, bytes: Bytes): void {
  kept.delete(url);
  kept.set(url, bytes);
  let total = kept.values().reduce((sum, { length }) => sum + length, 0);
  for (const [oldest, { length }] of kept) {
    if (total <= KEPT_BYTES) break;
    kept.delete(oldest);
    total -= length;
  }
}
