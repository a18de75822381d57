import type { RequestParameters, ResourceResponse } from './protocols.ts';

export interface DownloadOptions {
  signal: AbortSignal;
  /** In bytes, unpacked. */
  limit: number;
  /** Milliseconds of silence after which to give up. */
  patience?: number;
}

/** When any download last got something. One that waits its turn behind others has not stalled. */
let lastProgress = 0;

export function refuseOver(limit: number, bytes: number): void {
  if (bytes <= limit) return;
  const size = limit < 2 ** 30 ? `${limit / 2 ** 20} MB` : `${limit / 2 ** 30} GB`;
  throw new Error(`it is larger than the limit of ${size}`);
}

function passing(error: Error): never {
  throw Object.assign(new Error(error.message, { cause: error }), { isPassing: true });
}

/** Stops reading at the limit, whatever the headers said. */
export async function readAll(
  stream: ReadableStream<Uint8Array>,
  limit: number,
): Promise<ArrayBuffer> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let chunk; (chunk = (await reader.read().catch(passing)).value);) {
    lastProgress = Date.now();
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) void reader.cancel().catch(() => {});
    refuseOver(limit, length);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes.buffer;
}

/** In milliseconds from now. The header holds seconds or a date. */
function retryAfter(header: string | null): number {
  return Number(header) * 1000 || Date.parse(header ?? '') - Date.now();
}

/** Fetches bytes, with the headers that say when they expire. */
export async function download(
  { url, type: _type, ...init }: RequestParameters,
  { signal, limit, patience }: DownloadOptions,
): Promise<ResourceResponse & { data: ArrayBuffer; headers: Headers }> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const watch = (silence: number): void => {
    if (!patience) return;
    if (silence >= patience) controller.abort(new Error(`no answer came for ${patience / 1000} s`));
    else timer = setTimeout(() => watch(Date.now() - lastProgress), patience - silence);
  };
  // A bad URL or header throws here, and would throw again.
  const request = new Request(url, {
    ...init,
    signal: AbortSignal.any([signal, controller.signal]),
  });
  watch(0);
  try {
    const { ok, status, headers, body } = await fetch(request).catch(passing);
    lastProgress = Date.now();
    if (!ok) {
      const wait = retryAfter(headers.get('retry-after'));
      throw Object.assign(new Error(`the server answered ${status}`), { status, retryAfter: wait });
    }
    refuseOver(limit, Number(headers.get('content-length')));
    const data = body ? await readAll(body, limit) : new ArrayBuffer(0);
    return {
      data,
      headers,
      cacheControl: headers.get('cache-control'),
      expires: headers.get('expires'),
    };
  } catch (error) {
    controller.abort();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
