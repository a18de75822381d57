import type { ModuleRequest } from '../worker/load-module.ts';
import { moduleUrl, startWorker } from './script-urls.ts';
import type { ReplyMessage, TaskMessage, Tasks } from '../worker/main.ts';

interface Job extends TaskMessage {
  signal: AbortSignal | undefined;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Enough to keep the worker busy through a frame. The rest wait here, where they can be dropped. */
const IN_FLIGHT = 3;
/** Seconds of silence after which a worker is taken for dead. A gigabyte of GeoJSON needs more. */
const PATIENCE = 20;
const PATIENCE_WITH_GEOJSON = 120;

/** One worker, which starts its tasks in the order given. */
export class TaskWorker {
  readonly #worker: Worker;
  readonly #waiting: Job[] = [];
  readonly #running = new Map<number, Job>();
  #lastId = 0;
  #failure: Error | undefined;
  #watch: ReturnType<typeof setInterval> | undefined;
  #silence = 0;

  constructor() {
    this.#worker = startWorker();
    this.#worker.addEventListener(
      'message',
      ({ data }: MessageEvent<ReplyMessage | ModuleRequest>) => {
        // One that was only slow is welcome back.
        this.#failure = undefined;
        this.#silence = 0;
        if ('module' in data) return void this.#supply(data.module);
        const job = this.#running.get(data.id);
        this.#running.delete(data.id);
        if (data.error === undefined) job?.resolve(data.result);
        else job?.reject(new Error(data.error));
        this.#dispatch();
      },
    );
    // A worker that a content security policy blocks reports no reason.
    this.#worker.addEventListener('error', ({ message }) =>
      this.#fail(
        `the map's worker failed: ${message || 'it could not start. Under a content security policy, serve worker.js and call setWorkerUrl'}`,
      ),
    );
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  get load(): number {
    return this.#waiting.length + this.#running.size;
  }

  run<Name extends keyof Tasks>(
    name: Name,
    request: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ id: ++this.#lastId, name, request, signal, resolve, reject });
      this.#dispatch();
    });
  }

  /** For a task with no result. If the worker fails, the tasks that follow report it. */
  tell<Name extends keyof Tasks>(name: Name, request: Parameters<Tasks[Name]>[0]): void {
    this.run(name, request).catch(() => {});
  }

  terminate(): void {
    this.#worker.terminate();
    this.#fail('the map was removed');
  }

  /** Jumps the queue, which may be full of tasks that wait for this module. */
  async #supply(module: string): Promise<void> {
    const request = await moduleUrl(module).then(
      (url) => ({ module, url }),
      (error: Error) => ({ module, error: error.message }),
    );
    this.#worker.postMessage({ id: 0, name: 'supplyModule', request } satisfies TaskMessage);
  }

  /** A worker dies with no event. Ticks are counted, since the clock runs on in a frozen tab. */
  #tick(): void {
    const isParsing = this.#running.values().some(({ name }) => name === 'setGeoJson');
    if (++this.#silence > (isParsing ? PATIENCE_WITH_GEOJSON : PATIENCE)) {
      this.#fail("the map's worker has stopped answering");
    } else if (this.#silence === 2) this.#worker.postMessage({ id: 0, name: 'ping' });
  }

  #fail(reason: string): void {
    this.#failure = Object.assign(new Error(reason), { name: 'WorkerError' });
    for (const job of this.#running.values()) job.reject(this.#failure);
    this.#running.clear();
    this.#dispatch();
  }

  #dispatch(): void {
    while (this.#waiting.length > 0 && this.#running.size < IN_FLIGHT) {
      const job = this.#waiting.shift()!;
      const { id, name, request, signal } = job;
      try {
        if (this.#failure) throw this.#failure;
        signal?.throwIfAborted();
        this.#worker.postMessage({ id, name, request } satisfies TaskMessage);
        this.#running.set(id, job);
      } catch (error) {
        job.reject(error);
      }
    }
    if (this.#running.size > 0) this.#watch ??= setInterval(() => this.#tick(), 1000);
    else {
      clearInterval(this.#watch);
      this.#watch = undefined;
    }
  }
}
