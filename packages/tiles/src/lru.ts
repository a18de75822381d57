/** A map that forgets its least recently used entries beyond a fixed count. */
export class Lru<K, V> {
  readonly #entries = new Map<K, V>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The value for `key`, made by `create` if it is not held. */
  obtain(key: K, create: () => V): V {
    const entries = this.#entries;
    const value = entries.has(key) ? entries.get(key)! : create();
    entries.delete(key);
    entries.set(key, value);
    if (entries.size > this.#capacity) entries.delete(entries.keys().next().value!);
    return value;
  }

  delete(key: K): void {
    this.#entries.delete(key);
  }
}
