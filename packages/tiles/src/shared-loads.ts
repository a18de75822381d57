import { Lru } from './lru.ts';

interface Load<T> {
  result: Promise<T>;
  controller: AbortController;
  waiting: number;
}

/**
 * Lets many callers wait on one load, as the tiles cut from one source tile do. A load is aborted
 * once all its callers are, and recent results are kept, failures too.
 */
export class SharedLoads<T> {
  readonly #loads: Lru<string, Load<T>>;

  constructor(capacity: number) {
    this.#loads = new Lru(capacity);
  }

  /** The next caller starts afresh. */
  forget(key: string): void {
    this.#loads.delete(key);
  }

  async get(
    key: string,
    signal: AbortSignal,
    start: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const load = this.#loads.obtain(key, () => {
      const controller = new AbortController();
      return { result: start(controller.signal), controller, waiting: 0 };
    });
    const leave = (): void => {
      if (--load.waiting > 0) return;
      load.controller.abort();
      this.#loads.delete(key);
    };
    load.waiting++;
    signal.addEventListener('abort', leave);
    try {
      return await load.result;
    } finally {
      signal.removeEventListener('abort', leave);
      if (!signal.aborted) load.waiting--;
    }
  }
}
