import type { TileRequest } from './worker.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

interface Job extends PromiseWithResolvers<Bytes> {
  request: TileRequest;
  signal: AbortSignal;
}

/** Each erodes the whole world, so there are few. The map's own workers need cores too. */
const WORKERS = Math.min(3, Math.ceil(navigator.hardwareConcurrency / 3));

/** Workers that make tiles. Jobs wait here, so that those the map gives up are never begun. */
export class TileMakers {
  readonly #free = Array.from(
    { length: WORKERS },
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  readonly #jobs: Job[] = [];
  readonly #failure = Promise.withResolvers<never>();

  constructor() {
    for (const worker of this.#free) {
      worker.onerror = ({ message }) =>
        this.#failure.reject(
          new Error(`The synthetic world failed: ${message || 'its worker did not start'}`),
        );
    }
  }

  make(request: TileRequest, signal: AbortSignal): Promise<Bytes> {
    const job = { request, signal, ...Promise.withResolvers<Bytes>() };
    this.#jobs.push(job);
    this.#assign();
    return Promise.race([job.promise, this.#failure.promise]);
  }

  #assign(): void {
    while (this.#free.length > 0 && this.#jobs.length > 0) {
      const { request, signal, resolve, reject } = this.#jobs.shift()!;
      if (signal.aborted) {
        reject(signal.reason);
        continue;
      }
      const worker = this.#free.pop()!;
      worker.onmessage = ({ data }) => {
        resolve(data);
        this.#free.push(worker);
        this.#assign();
      };
      worker.postMessage(request);
    }
  }
}
