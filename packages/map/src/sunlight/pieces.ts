import type { Piece } from '../worker/sunlight.ts';
import type { TaskWorker } from '../workers/task-worker.ts';

export interface Want {
  /** Equal keys stand for equal data. */
  key: string;
  load(): Promise<Piece | undefined>;
}

interface Entry {
  /** The piece's number in the worker, or nothing where there is no data. */
  serial: Promise<number | undefined>;
  bytes: number;
  users: number;
}

/** What no question is using is kept up to this much. */
const SPARE_BYTES = 64 * 2 ** 20;
/** Counting a little for each entry also bounds how many empty ones are held. */
const ENTRY_BYTES = 2 ** 14;

/** Loads DEM tiles and buildings into a worker, apart from the view's caches, and keeps them there. */
export class Pieces {
  readonly #worker: TaskWorker;
  readonly #owner: number;
  /** The least recently used comes first. */
  readonly #entries = new Map<string, Entry>();
  #lastSerial = 0;

  constructor(worker: TaskWorker, owner: number) {
    this.#worker = worker;
    this.#owner = owner;
  }

  /** Runs `action` with a way to hold pieces, which stay in the worker until it ends. */
  async using<Result>(
    action: (hold: (want: Want) => Promise<number | undefined>) => Promise<Result>,
  ): Promise<Result> {
    const held: Entry[] = [];
    let isOpen = true;
    try {
      return await action((want) => {
        if (!isOpen) return Promise.resolve(undefined);
        const entry = this.#entries.get(want.key) ?? this.#load(want);
        this.#entries.delete(want.key);
        this.#entries.set(want.key, entry);
        entry.users++;
        held.push(entry);
        return entry.serial;
      });
    } finally {
      isOpen = false;
      for (const entry of held) entry.users--;
      this.#trim();
    }
  }

  #load(want: Want): Entry {
    const send = async (): Promise<number | undefined> => {
      try {
        const piece = await want.load();
        if (!piece) return undefined;
        const serial = ++this.#lastSerial;
        entry.bytes += ('dem' in piece ? piece.dem.heights : piece.walls).byteLength;
        await this.#worker.run('sunlight', { owner: this.#owner, put: [serial, piece] });
        return serial;
      } catch (error) {
        // The next question tries again.
        this.#entries.delete(want.key);
        throw error;
      }
    };
    const entry: Entry = { serial: send(), bytes: ENTRY_BYTES, users: 0 };
    return entry;
  }

  #trim(): void {
    let kept = 0;
    for (const [key, { serial, bytes, users }] of [...this.#entries].reverse()) {
      if (users > 0 || (kept += bytes) <= SPARE_BYTES) continue;
      this.#entries.delete(key);
      serial.then(
        (drop) => drop && this.#worker.tell('sunlight', { owner: this.#owner, drop }),
        () => {},
      );
    }
  }
}
