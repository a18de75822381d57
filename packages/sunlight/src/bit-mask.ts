export function bitAt(words: Int32Array, pixel: number): number {
  return (words[pixel >> 5] >> (pixel & 31)) & 1;
}

/** A square picture of one bit a pixel, which polygons are filled into. */
export class BitMask {
  /** Row by row. The lowest bit of a word is its first pixel. */
  readonly words: Int32Array;
  readonly size: number;
  /** By row, a linked list of where the edges so far cross it. 0 ends a list. */
  readonly #heads: Int32Array;
  readonly #nexts: number[] = [0];
  readonly #columns: number[] = [0];
  #crossings = 0;
  #top: number;
  #bottom = 0;

  /** `size` is a multiple of 32. */
  constructor(size: number) {
    this.size = this.#top = size;
    this.words = new Int32Array((size * size) / 32);
    this.#heads = new Int32Array(size);
  }

  /** Adds an edge to the polygon that `fill` will draw. Pixel centres lie on whole numbers. */
  edge(fromX: number, fromY: number, toX: number, toY: number): void {
    const { size } = this;
    const first = Math.max(Math.ceil(fromY < toY ? fromY : toY), 0) | 0;
    const end = Math.min(Math.ceil(fromY < toY ? toY : fromY), size) | 0;
    if (first >= end) return;
    if (first < this.#top) this.#top = first;
    if (end > this.#bottom) this.#bottom = end;
    const heads = this.#heads;
    const lean = (toX - fromX) / (toY - fromY);
    let at = this.#crossings;
    for (let row = first; row < end; row++) {
      const x = fromX + (row - fromY) * lean;
      this.#columns[++at] = x <= 0 ? 0 : x >= size ? size : Math.ceil(x) | 0;
      this.#nexts[at] = heads[row];
      heads[row] = at;
    }
    this.#crossings = at;
  }

  /** Sets the pixels inside the edges, by the even-odd rule, and forgets the edges. */
  fill(): void {
    const heads = this.#heads;
    const nexts = this.#nexts;
    const columns = this.#columns;
    for (let row = this.#top; row < this.#bottom; row++) {
      const first = heads[row];
      const second = nexts[first];
      heads[row] = 0;
      if (nexts[second] === 0) {
        this.#span(row, columns[first], columns[second]);
        continue;
      }
      const all: number[] = [];
      for (let at = first; at > 0; at = nexts[at]) all.push(columns[at]);
      all.sort((a, b) => a - b);
      for (let i = 1; i < all.length; i += 2) this.#span(row, all[i - 1], all[i]);
    }
    this.#top = this.size;
    this.#bottom = this.#crossings = 0;
  }

  #span(row: number, a: number, b: number): void {
    if (a === b) return;
    const { words } = this;
    const first = row * this.size + (a < b ? a : b);
    const last = row * this.size + (a < b ? b : a) - 1;
    let bits = -1 << (first & 31);
    for (let word = first >> 5; word < last >> 5; word++) {
      words[word] |= bits;
      bits = -1;
    }
    words[last >> 5] |= bits & (-1 >>> (31 - (last & 31)));
  }
}
