import type { PlacedTile } from './frame.ts';

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** A number that stands for one object. */
export function serialOf(value: object): number {
  let serial = serials.get(value);
  if (!serial) serials.set(value, (serial = ++lastSerial));
  return serial;
}

/** Summed over tiles, in any order, it tells whether a cached picture still shows the same ones. */
export function tileHash({ area, data }: PlacedTile): number {
  let hash = serialOf(data) + 0x10001 * (data.revision ?? 0);
  for (const part of [area.z, area.x % 2 ** area.z, area.y]) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + part;
  }
  return Math.imul(hash ^ (hash >>> 13), 0x297a2d39) >>> 0;
}
