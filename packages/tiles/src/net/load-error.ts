interface Failure {
  message?: string;
  status?: number;
  isPassing?: boolean;
  retryAfter?: number;
}

/** Something that could not be fetched or read. The message names its URL. */
export class LoadError extends Error {
  override readonly name: string = 'LoadError';
  readonly url: string;
  /** The HTTP status, where there was an answer. */
  readonly status: number | undefined;
  /** Whether trying again may help: the network failed, or the server is busy. */
  readonly isPassing: boolean;
  /** The milliseconds that the server asked to be left alone for. */
  readonly retryAfter: number;

  constructor(url: string, cause: unknown) {
    const { message, status, isPassing, retryAfter } = Object(cause) as Failure;
    super(`Could not load ${url}: ${message ?? String(cause)}`, { cause });
    this.url = url;
    this.status = status;
    this.isPassing = isPassing ?? [408, 429, 500, 502, 503, 504].includes(status!);
    this.retryAfter = retryAfter || 0;
  }
}

/** Runs `action`, naming `url` in whatever it throws. */
export async function naming<T>(url: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof LoadError ? error : new LoadError(url, error);
  }
}
