import type { Raster } from './raster.ts';

/** The lines at one height. Higher ground lies on a line's left, seen with y pointing down. */
export interface Contour {
  height: number;
  /** Flat x, y pairs, in cells from the first sample. A closed line ends on its first point. */
  lines: number[][];
}

/** More levels than this in one grid can only come from a slip of units. */
const MAX_LEVELS = 10_000;

/** A cell's corners, clockwise from the north-west. Side n runs from corner n to the next. */
const CORNER_X = Int8Array.of(0, 1, 1, 0, 0);
const CORNER_Y = Int8Array.of(0, 0, 1, 1, 0);

/** Follows lines from cell to cell. A line enters a cell by a side that rises clockwise. */
class Tracer {
  /** Per sample, the lowest level that it is not above. */
  readonly bands: Int32Array;
  readonly #grid: Raster;
  readonly #interval: number;
  /** Per cell, where the flags of the levels that enter it from the north start in `#isTraced`. */
  readonly #flagsAt: Int32Array;
  readonly #isTraced: Uint8Array;

  constructor(grid: Raster, interval: number) {
    const { heights } = grid;
    const bands = (this.bands = new Int32Array(heights.length));
    let [lowest, highest] = [Infinity, -Infinity];
    for (let at = 0; at < bands.length; at++) {
      if (heights[at] < lowest) lowest = heights[at];
      if (heights[at] > highest) highest = heights[at];
      bands[at] = Math.ceil(heights[at] / interval);
    }
    const relief = highest - lowest;
    if (!(interval > 0 && relief / interval <= MAX_LEVELS)) {
      throw new RangeError(
        `A contour interval of ${interval} is too small for a relief of ${relief}.`,
      );
    }
    this.#flagsAt = new Int32Array(bands.length);
    let count = 0;
    for (let at = 0; at < bands.length - 1; at++) {
      this.#flagsAt[at] = count - bands[at];
      count += Math.max(bands[at + 1] - bands[at], 0);
    }
    this.#isTraced = new Uint8Array(count);
    this.#grid = grid;
    this.#interval = interval;
  }

  isTraced(cell: number, level: number): boolean {
    return this.#isTraced[this.#flagsAt[cell] + level] === 1;
  }

  /** From a side of a cell to the grid's rim, or back to that side. */
  follow(x: number, y: number, side: number, level: number): number[] {
    const { size, heights } = this.#grid;
    const { bands } = this;
    const height = level * this.#interval;
    const line: number[] = [];
    for (;;) {
      const cell = y * size + x;
      this.#cross(line, x, y, side, height);
      if (side === 0 && this.isTraced(cell, level)) return line;
      if (side === 0) this.#isTraced[this.#flagsAt[cell] + level] = 1;

      const highs =
        +(bands[cell] > level) |
        (+(bands[cell + 1] > level) << 1) |
        (+(bands[cell + size + 1] > level) << 2) |
        (+(bands[cell + size] > level) << 3);
      // At a saddle, the middle decides whether the two high corners are joined.
      const isJoined =
        (highs === 5 || highs === 10) &&
        heights[cell] + heights[cell + 1] + heights[cell + size] + heights[cell + size + 1] >
          4 * height;
      const turn = isJoined ? 3 : 1;
      do side = (side + turn) & 3;
      while ((((highs * 17) >> side) & 3) !== 1);

      const nextX = x + (side === 1 ? 1 : side === 3 ? -1 : 0);
      const nextY = y + (side === 2 ? 1 : side === 0 ? -1 : 0);
      if (nextX >>> 0 > size - 2 || nextY >>> 0 > size - 2) {
        this.#cross(line, x, y, side, height);
        return line;
      }
      x = nextX;
      y = nextY;
      side ^= 2;
    }
  }

  #cross(line: number[], x: number, y: number, side: number, height: number): void {
    const { size, heights } = this.#grid;
    // From the edge's west or north end, so that both of its cells get the same point.
    if (side === 1) x++;
    if (side === 2) y++;
    const from = y * size + x;
    const share =
      (height - heights[from]) / (heights[from + (side & 1 ? size : 1)] - heights[from]);
    if (side & 1) line.push(x, y + share);
    else line.push(x + share, y);
  }
}

/**
 * The contours of a square grid of heights at every multiple of `interval`, lowest first, by
 * marching squares. Grids that share a row of samples get lines that meet on it.
 */
export function traceContours(grid: Raster, interval: number): Contour[] {
  const { size } = grid;
  const tracer = new Tracer(grid, interval);
  const { bands } = tracer;
  const contours = new Map<number, Contour>();
  const start = (x: number, y: number, side: number): void => {
    const cell = y * size + x;
    const end = bands[cell + CORNER_Y[side + 1] * size + CORNER_X[side + 1]];
    for (let level = bands[cell + CORNER_Y[side] * size + CORNER_X[side]]; level < end; level++) {
      if (side === 0 && tracer.isTraced(cell, level)) continue;
      if (!contours.has(level)) contours.set(level, { height: level * interval, lines: [] });
      contours.get(level)!.lines.push(tracer.follow(x, y, side, level));
    }
  };
  // Lines that start on the rim go first. What is left is closed, and somewhere runs south.
  const last = size - 2;
  for (let along = 0; along <= last; along++) {
    start(along, 0, 0);
    start(last, along, 1);
    start(along, last, 2);
    start(0, along, 3);
  }
  for (let y = 1; y <= last; y++) for (let x = 0; x <= last; x++) start(x, y, 0);
  return [...contours.values()].sort((a, b) => a.height - b.height);
}

/** Chaikin's corner cutting, once. The ends of an open line stay, so that it still meets the next. */
export function smoothLine(line: readonly number[]): number[] {
  const cut: number[] = [];
  for (let i = 2; i < line.length; i += 2) {
    const [dx, dy] = [line[i] - line[i - 2], line[i + 1] - line[i - 1]];
    cut.push(line[i - 2] + dx / 4, line[i - 1] + dy / 4, line[i] - dx / 4, line[i + 1] - dy / 4);
  }
  const isClosed = line[0] === line.at(-2) && line[1] === line.at(-1);
  return isClosed ? [...cut, cut[0], cut[1]] : [line[0], line[1], ...cut, ...line.slice(-2)];
}
