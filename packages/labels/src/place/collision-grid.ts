import type { Overlap } from '../layout/rules.ts';

/** Rounded boxes, as left, top, right, bottom and radius. A circle is a point with a radius. */
export type Footprint = number[];
export const SHAPE_STRIDE = 5;

/** Pixels beyond the screen in which labels are placed, so that they have settled as they enter. */
export const MARGIN = 100;

const CELL = 32;

/** What the labels placed so far have taken of the screen. */
export class CollisionGrid {
  readonly #columns: number;
  readonly #rows: number;
  /** In each: the shapes that reach into it, each followed by 1 if it is willing to share. */
  readonly #cells: (number[] | undefined)[];

  constructor(width: number, height: number) {
    this.#columns = Math.ceil((width + 2 * MARGIN) / CELL);
    this.#rows = Math.ceil((height + 2 * MARGIN) / CELL);
    this.#cells = Array.from({ length: this.#columns * this.#rows });
  }

  isFree(footprint: Footprint, overlap: Overlap): boolean {
    if (overlap === 'always') return true;
    return this.#everyCell(footprint, (index, at) => {
      const cell = this.#cells[index];
      for (let i = 0; cell && i < cell.length; i += SHAPE_STRIDE + 1) {
        if (cell[i + SHAPE_STRIDE] && overlap === 'cooperative') continue;
        const x = Math.max(cell[i] - footprint[at + 2], footprint[at] - cell[i + 2], 0);
        const y = Math.max(cell[i + 1] - footprint[at + 3], footprint[at + 1] - cell[i + 3], 0);
        if (x * x + y * y <= (cell[i + 4] + footprint[at + 4]) ** 2) return false;
      }
      return true;
    });
  }

  take(footprint: Footprint, overlap: Overlap): void {
    this.#everyCell(footprint, (index, at) => {
      const cell = (this.#cells[index] ??= []);
      for (let i = 0; i < SHAPE_STRIDE; i++) cell.push(footprint[at + i]);
      cell.push(Number(overlap !== 'never'));
      return true;
    });
  }

  #everyCell(shapes: Footprint, visit: (cell: number, shapeAt: number) => boolean): boolean {
    const columns = this.#columns;
    const cellOf = (pixel: number, count: number): number =>
      Math.min(Math.max(Math.floor((pixel + MARGIN) / CELL), 0), count - 1);
    for (let at = 0; at < shapes.length; at += SHAPE_STRIDE) {
      const radius = shapes[at + 4];
      const left = cellOf(shapes[at] - radius, columns);
      const right = cellOf(shapes[at + 2] + radius, columns);
      const bottom = cellOf(shapes[at + 3] + radius, this.#rows);
      for (let row = cellOf(shapes[at + 1] - radius, this.#rows); row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          if (!visit(row * columns + column, at)) return false;
        }
      }
    }
    return true;
  }
}

/** Whether a footprint comes within `margin` of a screen. */
export function meetsScreen(
  shapes: Footprint,
  { width, height }: { width: number; height: number },
  margin: number,
): boolean {
  for (let at = 0; at < shapes.length; at += SHAPE_STRIDE) {
    const reach = shapes[at + 4] + margin;
    const isAcross = shapes[at + 2] >= -reach && shapes[at] < width + reach;
    if (isAcross && shapes[at + 3] >= -reach && shapes[at + 1] < height + reach) return true;
  }
  return false;
}
