import { download, refuseOver, type DownloadOptions } from './download.ts';
import { LoadError, naming } from './load-error.ts';
import type { Archives } from './pmtiles.ts';
import { protocolOf, type RequestParameters, type ResourceResponse } from './protocols.ts';

export type ResourceType =
  | 'Style'
  | 'Source'
  | 'Tile'
  | 'Glyphs'
  | 'Image'
  | 'SpriteJSON'
  | 'SpriteImage';

export type RequestTransform = (
  url: string,
  type: ResourceType,
) => RequestParameters | undefined | Promise<RequestParameters | undefined>;

export interface Resource {
  url: string;
  kind: ResourceType;
  signal: AbortSignal;
  /** Told for how many milliseconds the answer stays fresh, where its headers say. */
  onExpiry?: (milliseconds: number) => void;
}

/** Bytes, or whatever a custom protocol made in their place. */
export type Payload = ArrayBuffer | ImageBitmap | HTMLImageElement;

export const MAX_TILE_BYTES: number = 64 * 2 ** 20;
const MAX_TEXT_BYTES = 2 ** 30;
const TILE_PATIENCE = 30_000;

/** Names the two things that servers most often send in place of a tile or JSON. */
function refuseMistakes(bytes: ArrayBuffer): void {
  const start = String.fromCharCode(...new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 64)));
  if (start.startsWith('\x1f\x8b')) {
    throw new Error('it is gzipped, but the server sent no "Content-Encoding: gzip" header');
  }
  if (/^\s*<(!doctype html|html|head|body)/i.test(start)) throw new Error('it is an HTML page');
}

function freshFor({ cacheControl, expires }: ResourceResponse): number {
  const maxAge = /\bmax-age=(\d+)/i.exec(cacheControl ?? '')?.[1];
  return maxAge ? Number(maxAge) * 1000 : new Date(expires ?? NaN).getTime() - Date.now();
}

/** Fetches one map's resources, through custom protocols and its `transformRequest`. */
export class Loader {
  transform: RequestTransform | undefined;
  #archives: Archives | undefined;

  constructor(transform?: RequestTransform) {
    this.transform = transform;
  }

  json<T>(resource: Resource): Promise<T> {
    return naming(resource.url, async () => {
      const data = await this.load(resource, 'json');
      const text = data instanceof ArrayBuffer ? new TextDecoder().decode(data) : data;
      return (typeof text === 'string' ? JSON.parse(text) : text) as T;
    });
  }

  /** A tile's content; null for an empty one (a 204, or no body), and undefined for a 404. */
  async tile(
    url: string,
    type: 'arrayBuffer' | 'image',
    signal: AbortSignal,
    onExpiry?: Resource['onExpiry'],
  ): Promise<Payload | null | undefined> {
    try {
      const data = (await this.load(
        { url, kind: 'Tile', signal, onExpiry },
        type,
      )) as Payload | null;
      return data instanceof ArrayBuffer && data.byteLength === 0 ? null : data;
    } catch (error) {
      if (error instanceof LoadError && error.status === 404) return undefined;
      throw error;
    }
  }

  /** Bytes from the network; from a custom protocol, bytes or the `type` that was asked for. */
  load(
    { url, kind, signal, onExpiry }: Resource,
    type: RequestParameters['type'],
  ): Promise<unknown> {
    return naming(url, async () => {
      const request = { type, url, ...(await this.transform?.(url, kind)) };
      const options: DownloadOptions =
        kind === 'Tile'
          ? { signal, limit: MAX_TILE_BYTES, patience: TILE_PATIENCE }
          : { signal, limit: MAX_TEXT_BYTES };
      signal.throwIfAborted();
      const response = await this.#send(request, url, options);
      const fresh = freshFor(response);
      if (fresh > 0) onExpiry?.(fresh);

      const { data } = response;
      if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) return data;
      refuseOver(options.limit, data.byteLength);
      const bytes = ArrayBuffer.isView(data)
        ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice().buffer
        : data;
      refuseMistakes(bytes);
      return bytes;
    });
  }

  async #send(
    request: RequestParameters,
    statedUrl: string,
    options: DownloadOptions,
  ): Promise<ResourceResponse> {
    const protocol = protocolOf(request.url);
    if (protocol) {
      const controller = new AbortController();
      const abort = (): void => controller.abort();
      options.signal.addEventListener('abort', abort);
      try {
        return await protocol(request, controller);
      } finally {
        options.signal.removeEventListener('abort', abort);
      }
    }
    if (!request.url.startsWith('pmtiles://')) return download(request, options);
    const { Archives } = await import('./pmtiles.ts');
    return (this.#archives ??= new Archives()).read(request, statedUrl, options);
  }
}
