import type { Point } from '../frame.ts';
import { PERIOD } from './valley.ts';

/** Heights over the torus, at `size` × `size` nodes (a power of two) with node 0 at the origin. */
export class Grid {
  readonly size: number;
  /** Metres between nodes. */
  readonly spacing: number;
  readonly values: Float32Array;

  constructor(size: number) {
    this.size = size;
    this.spacing = PERIOD / size;
    this.values = new Float32Array(size * size);
  }

  index(column: number, row: number): number {
    return (row & (this.size - 1)) * this.size + (column & (this.size - 1));
  }

  /** Of a node's repeats, the one nearest the origin. */
  position(index: number): Point {
    const { size, spacing } = this;
    const centred = (step: number): number => (step < size / 2 ? step : step - size) * spacing;
    return [centred(index % size), centred(Math.floor(index / size))];
  }

  /** Bicubic, so that slopes, and with them the lighting, are continuous. */
  sample(x: number, y: number): number {
    const u = x / this.spacing;
    const v = y / this.spacing;
    const column = Math.floor(u);
    const row = Math.floor(v);
    return catmullRom(
      this.#sampleRow(column, row - 1, u - column),
      this.#sampleRow(column, row, u - column),
      this.#sampleRow(column, row + 1, u - column),
      this.#sampleRow(column, row + 2, u - column),
      v - row,
    );
  }

  #sampleRow(column: number, row: number, t: number): number {
    const { values } = this;
    const mask = this.size - 1;
    const start = (row & mask) * this.size;
    return catmullRom(
      values[start + ((column - 1) & mask)],
      values[start + (column & mask)],
      values[start + ((column + 1) & mask)],
      values[start + ((column + 2) & mask)],
      t,
    );
  }
}

/** Between b and c (Catmull and Rom 1974). */
const catmullRom = (a: number, b: number, c: number, d: number, t: number): number =>
  b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));

/** Column step, row step and distance to each of a node's eight neighbours. */
export const STEP_X = Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1);
export const STEP_Y = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);
export const STEP_LENGTH = Float32Array.from(STEP_X, (x, k) => Math.hypot(x, STEP_Y[k]));
