export interface RequestParameters {
  url: string;
  /** What the caller wants back. An `image` may be answered with bytes or a decoded image. */
  type?: 'json' | 'arrayBuffer' | 'image' | 'string';
  headers?: Record<string, string>;
  method?: 'GET' | 'POST' | 'PUT';
  body?: string;
  credentials?: RequestCredentials;
  cache?: RequestCache;
  referrerPolicy?: ReferrerPolicy;
}

export interface ResourceResponse {
  data: unknown;
  cacheControl?: string | null;
  expires?: Date | string | null;
}

export type ProtocolHandler = (
  request: RequestParameters,
  abort: AbortController,
) => Promise<ResourceResponse>;

const handlers = new Map<string, ProtocolHandler>();

/** Answers every URL that starts with `scheme://` through `handler`, for all maps. */
export function addProtocol(scheme: string, handler: ProtocolHandler): void {
  handlers.set(scheme, handler);
}

export function removeProtocol(scheme: string): void {
  handlers.delete(scheme);
}

export function protocolOf(url: string): ProtocolHandler | undefined {
  return handlers.get(url.slice(0, Math.max(url.indexOf('://'), 0)));
}
