export interface Random {
  /** A number from `low` up to, but not including, `high`. */
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
}

/** 0..1 from any integer. The constants are those of MurmurHash3's finaliser (Appleby 2011). */
export function hash(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function createRandom(seed: number): Random {
  let counter = Math.floor(hash(seed + 1) * 2 ** 31);
  const next = (): number => hash(counter++);
  return {
    between: (low, high) => low + (high - low) * next(),
    chance: (probability) => next() < probability,
    pick: (items) => items[Math.floor(next() * items.length)],
  };
}
