import { LoadError } from './load-error.ts';

interface Reminder {
  timer: ReturnType<typeof setTimeout> | undefined;
  action: () => void;
  /** In a row. */
  failures: number;
  /** The time before which the server does not want to be asked. */
  notBefore: number;
}

const FIRST_WAIT = 1000;
/** The last comes about four minutes after the first. Then only the network's return brings one. */
const RETRIES = 8;
const MOST_REMINDERS = 1024;
/** A longer timeout overflows, and fires at once. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Says when to load something again: after a passing failure, or once it has expired. */
export class Reminders {
  readonly #entries = new Map<string, Reminder>();

  /** Nothing is due after `signal` aborts. */
  constructor(signal: AbortSignal) {
    const retryNow = (): void => {
      for (const [key, { action, failures, notBefore }] of Array.from(this.#entries)) {
        if (failures > 0)
          this.#set(key, notBefore - Date.now(), { action, failures: 1, notBefore });
      }
    };
    globalThis.addEventListener?.('online', retryNow, { signal });
    signal.addEventListener('abort', () => this.clear());
  }

  /** Backs off exponentially. A failure that would only repeat gets no retry. */
  failed(key: string, error: unknown, retry: () => void): void {
    if (!(error instanceof LoadError && error.isPassing)) return this.forget(key);
    const failures = (this.#entries.get(key)?.failures ?? 0) + 1;
    // Spread out, so that a screenful of tiles does not come back as one burst.
    const backOff = FIRST_WAIT * 2 ** (failures - 1) * (1 + Math.random() / 4);
    const wait = failures > RETRIES ? Infinity : Math.max(backOff, error.retryAfter);
    this.#set(key, wait, { action: retry, failures, notBefore: Date.now() + error.retryAfter });
  }

  expires(key: string, milliseconds: number, refresh: () => void): void {
    this.#set(key, Math.max(milliseconds, FIRST_WAIT), {
      action: refresh,
      failures: 0,
      notBefore: 0,
    });
  }

  forget(key: string): void {
    clearTimeout(this.#entries.get(key)?.timer);
    this.#entries.delete(key);
  }

  clear(): void {
    for (const key of this.#entries.keys()) this.forget(key);
  }

  #set(key: string, wait: number, reminder: Omit<Reminder, 'timer'>): void {
    this.forget(key);
    const timer =
      wait <= LONGEST_TIMEOUT ? setTimeout(reminder.action, Math.max(wait, 0)) : undefined;
    this.#entries.set(key, { ...reminder, timer });
    if (this.#entries.size > MOST_REMINDERS) this.forget(this.#entries.keys().next().value!);
  }
}
