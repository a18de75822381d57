// Loaded lazily, so that only the maps that read an archive download its reader.
import {
  Compression,
  EtagMismatch,
  PMTiles,
  SharedPromiseCache,
  TileType,
  type Source,
} from 'pmtiles';
import { download, readAll, refuseOver, type DownloadOptions } from './download.ts';
import type { RequestParameters, ResourceResponse } from './protocols.ts';

const TILE_URL = /^(.+)\/(\d+)\/(\d+)\/(\d+)(?:\.\w+)?(\?.*)?$/;

/** Reads PMTiles archives by HTTP ranges, and remembers their headers and directories. */
export class Archives {
  #cache = new SharedPromiseCache();

  /** A tile, or for the archive's own URL its TileJSON, whose tiles are under `statedUrl`. */
  async read(
    request: RequestParameters,
    statedUrl: string,
    options: DownloadOptions,
  ): Promise<ResourceResponse> {
    const address = request.url.slice('pmtiles://'.length);
    const [, file = address, z, x, y, query = ''] =
      (request.type !== 'json' && TILE_URL.exec(address)) || [];
    const source = rangesOf({ ...request, url: file + query }, options);
    const archive = new PMTiles(source, this.#cache, (bytes, compression) =>
      unpack(bytes, compression, options.limit),
    );
    try {
      if (z) return (await archive.getZxy(+z, +x, +y, options.signal)) ?? { data: undefined };
      const json = (await archive.getTileJson(statedUrl)) as object;
      const isMlt = (await archive.getHeader()).tileType === TileType.Mlt;
      return { data: { ...json, ...(isMlt && { encoding: 'mlt' }) } };
    } catch (error) {
      // The cache would keep a failed header or directory for good.
      if (!options.signal.aborted) this.#cache = new SharedPromiseCache();
      throw error;
    }
  }
}

function rangesOf(request: RequestParameters, options: DownloadOptions): Source {
  return {
    getKey: () => request.url,
    // Headers and directories come with no signal, since other tiles wait for them too.
    async getBytes(offset, length, signal = new AbortController().signal, etag) {
      refuseOver(options.limit, length);
      const headers = new Headers(request.headers);
      headers.set('range', `bytes=${offset}-${offset + length - 1}`);
      const answer = await download(
        { ...request, headers: Object.fromEntries(headers) },
        { ...options, signal },
      );
      if (answer.data.byteLength > length)
        throw new Error('the server does not answer range requests');
      const tag = answer.headers.get('etag')?.replace(/^W\/.*/, '') || undefined;
      if (etag && tag && tag !== etag) throw new EtagMismatch('the archive has changed');
      return { data: answer.data, etag: tag, cacheControl: answer.cacheControl ?? undefined };
    },
  };
}

async function unpack(
  bytes: ArrayBuffer,
  compression: Compression,
  limit: number,
): Promise<ArrayBuffer> {
  if (compression <= Compression.None) return bytes;
  if (compression !== Compression.Gzip)
    throw new Error('the archive is compressed, and not with gzip');
  return readAll(new Response(bytes).body!.pipeThrough(new DecompressionStream('gzip')), limit);
}
