import { LoadError, naming } from './load-error.ts';
import { protocolOf, type RequestParameters } from './protocols.ts';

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
}

/** Bytes, or whatever a custom protocol made in their place. */
export type Payload = ArrayBuffer | ImageBitmap | HTMLImageElement;

export const MAX_TILE_BYTES: number = 64 * 2 ** 20;

/** Fetches one map's resources, through custom protocols and its `transformRequest`. */
export class Loader {
  readonly #transform: RequestTransform | undefined;

  constructor(transform?: RequestTransform) {
    this.#transform = transform;
  }

  json<T>(resource: Resource): Promise<T> {
    return naming(resource.url, async () => {
      const data = await this.load(resource, 'json');
      const text = data instanceof ArrayBuffer ? new TextDecoder().decode(data) : data;
      return (typeof text === 'string' ? JSON.parse(text) : text) as T;
    });
  }

  /** A tile's content, or nothing where the server has none: a 404, a 204 or an empty body. */
  async tile(
    url: string,
    type: 'arrayBuffer' | 'image',
    signal: AbortSignal,
  ): Promise<Payload | undefined> {
    try {
      const data = (await this.load({ url, kind: 'Tile', signal }, type)) as Payload | null;
      return !data || (data instanceof ArrayBuffer && data.byteLength === 0) ? undefined : data;
    } catch (error) {
      if (error instanceof LoadError && error.status === 404) return undefined;
      throw error;
    }
  }

  /** Bytes from the network; from a custom protocol, bytes or the `type` that was asked for. */
  load({ url, kind, signal }: Resource, type: RequestParameters['type']): Promise<unknown> {
    return naming(url, async () => {
      const request = { type, ...((await this.#transform?.(url, kind)) ?? { url }) };
      const limit = kind === 'Tile' ? MAX_TILE_BYTES : Infinity;
      const protocol = protocolOf(request.url);
      signal.throwIfAborted();
      if (!protocol) return download(request, signal, limit);

      const controller = new AbortController();
      const abort = (): void => controller.abort();
      signal.addEventListener('abort', abort);
      const { data } = await protocol(request, controller).finally(() =>
        signal.removeEventListener('abort', abort),
      );
      if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) return data;
      refuseOver(limit, data.byteLength);
      return data instanceof ArrayBuffer
        ? data
        : data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength);
    });
  }
}

function refuseOver(limit: number, bytes: number): void {
  if (bytes > limit) throw new Error(`it is larger than the limit of ${limit / 2 ** 20} MB`);
}

async function download(
  { url, type: _type, ...init }: RequestParameters,
  signal: AbortSignal,
  limit: number,
): Promise<ArrayBuffer> {
  const response = await fetch(url, { ...init, signal });
  const { ok, status, headers } = response;
  if (!ok) throw Object.assign(new Error(`the server answered ${status}`), { status });
  refuseOver(limit, Number(headers.get('content-length')));
  const bytes = await response.arrayBuffer();
  refuseOver(limit, bytes.byteLength);
  return bytes;
}
