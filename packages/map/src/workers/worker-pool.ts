import { TaskWorker } from './task-worker.ts';

const MAX_WORKERS = 4;

let pool: WorkerPool | undefined;
let lastOwner = 0;
let workerCount: number | undefined;

export function getWorkerCount(): number {
  // Half of the cores stay free for the page and for the browser's GPU process.
  return workerCount ?? Math.min(Math.ceil(navigator.hardwareConcurrency / 2), MAX_WORKERS);
}

/** Takes effect when workers next start, so call it before making a map. */
export function setWorkerCount(count: number): void {
  if (!Number.isInteger(count) || count < 1) {
    throw new Error(`The worker count must be a whole number from 1, not ${count}.`);
  }
  workerCount = count;
}

/** The workers that all maps of a page share. They stop when the last user lets go. */
export class WorkerPool {
  readonly workers: readonly TaskWorker[];
  #users = 0;

  static acquire(): WorkerPool {
    if (!pool || pool.workers.some((worker) => worker.hasFailed)) pool = new WorkerPool();
    pool.#users++;
    return pool;
  }

  private constructor() {
    this.workers = Array.from({ length: getWorkerCount() }, () => new TaskWorker());
  }

  /** A number under which a source or terrain keeps its state in the workers. */
  newOwner(): number {
    return ++lastOwner;
  }

  leastBusy(): TaskWorker {
    return this.workers.reduce((best, worker) => (worker.load < best.load ? worker : best));
  }

  release(): void {
    if (--this.#users > 0) return;
    for (const worker of this.workers) worker.terminate();
    if (pool === this) pool = undefined;
  }
}

let prewarmed: WorkerPool | undefined;

/** Starts the workers now, and keeps them between maps. */
export function prewarm(): void {
  prewarmed ??= WorkerPool.acquire();
}

export function clearPrewarmedResources(): void {
  prewarmed?.release();
  prewarmed = undefined;
}
