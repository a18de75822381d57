import type { Point } from '../frame.ts';
import { clamp } from '../math.ts';
import { between, distance } from './lines.ts';

const CELL = 50;
/** `clearance` is exact up to this many metres. */
const REACH = 30;

interface Segment {
  from: Point;
  to: Point;
  halfWidth: number;
}

const cellOf = (metres: number): number => Math.floor(metres / CELL);
const keyOf = (column: number, row: number): number => column * 16_384 + row;

/** Strips of ground that are taken, in a spatial hash. */
export class Corridors {
  readonly #cells = new Map<number, Segment[]>();

  add(line: Point[], halfWidth: number): void {
    const margin = halfWidth + REACH;
    for (let i = 1; i < line.length; i++) {
      const segment = { from: line[i - 1], to: line[i], halfWidth };
      const [[west, east], [south, north]] = [0, 1].map((axis) => [
        cellOf(Math.min(segment.from[axis], segment.to[axis]) - margin),
        cellOf(Math.max(segment.from[axis], segment.to[axis]) + margin),
      ]);
      for (let column = west; column <= east; column++) {
        for (let row = south; row <= north; row++) {
          this.#cells.getOrInsertComputed(keyOf(column, row), () => []).push(segment);
        }
      }
    }
  }

  /** Metres to the nearest strip's edge, negative inside one, and at most `REACH`. */
  clearance(point: Point): number {
    let nearest = REACH;
    const segments = this.#cells.get(keyOf(cellOf(point[0]), cellOf(point[1]))) ?? [];
    for (const { from, to, halfWidth } of segments) {
      const dx = to[0] - from[0];
      const dy = to[1] - from[1];
      const along = (point[0] - from[0]) * dx + (point[1] - from[1]) * dy;
      const foot = between(from, to, clamp(along / (dx * dx + dy * dy || 1), 0, 1));
      nearest = Math.min(nearest, distance(point, foot) - halfWidth);
    }
    return nearest;
  }
}
