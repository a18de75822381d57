/** Something that could not be fetched or read. The message names its URL. */
export class LoadError extends Error {
  override readonly name: string = 'LoadError';
  readonly url: string;
  /** The HTTP status, where there was an answer. */
  readonly status: number | undefined;

  constructor(url: string, cause: unknown) {
    const { message, status } = Object(cause) as { message?: string; status?: number };
    super(`Could not load ${url}: ${message ?? String(cause)}`, { cause });
    this.url = url;
    this.status = status;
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
