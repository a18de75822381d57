// The plan of the main valley, which runs from west to east. Everything is a function of x.
import { clamp, ramp } from '../math.ts';

/** The eroded land is a torus this many metres a side, so it joins itself without a seam. */
export const PERIOD = 40_960;
export const LAKE = { west: 2700, east: 6900 };

const TOWN_HEIGHT = 620;
const FALL = 0.003;

const wave = (x: number, count: number, phase = 0): number =>
  Math.sin((2 * Math.PI * count * x) / PERIOD + phase);

export const valleyAxis = (x: number): number => 1500 * wave(x, 1) + 750 * wave(x, 2);

export const floorHalfWidth = (x: number): number =>
  720 + 330 * wave(x, 1, 1.4) + 130 * wave(x, 7, 1.6);

/** Falls eastwards, except along the lake. */
export const floorHeight = (x: number): number =>
  TOWN_HEIGHT - FALL * (x - clamp(x, LAKE.west, LAKE.east) + LAKE.west);

/** The y of a line that keeps its place across the floor: -1 is the south edge, 1 the north. */
export const acrossFloor = (x: number, share: number): number =>
  valleyAxis(x) + share * floorHalfWidth(x);

/** The river meanders freely, but less so through the town. */
export function riverAt(x: number): number {
  const freedom = 0.45 + 0.55 * ramp(900, 2400, Math.abs(x));
  const meander = 0.24 * wave(x, 23, 1.6) + 0.11 * wave(x, 41, 0.5) + 0.08 * wave(x, 9);
  return acrossFloor(x, freedom * meander - 0.08);
}
