import { mkdirSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';

export type Rgba = [number, number, number, number];

/** What a canvas showed: sRGB in 0..255, not premultiplied, from the top left. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly #png: Buffer;
  readonly #data: Buffer;

  constructor(png: Buffer) {
    this.#png = png;
    ({ width: this.width, height: this.height, data: this.#data } = PNG.sync.read(png));
  }

  at(x: number, y: number): Rgba {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) {
      throw new RangeError(`${x}, ${y} is outside the picture`);
    }
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.#data.subarray(start, start + 4)] as Rgba;
  }

  /** The mean of red, green and blue. */
  brightness(x: number, y: number): number {
    const [r, g, b] = this.at(x, y);
    return (r + g + b) / 3;
  }

  count(accepts: (color: Rgba, x: number, y: number) => boolean): number {
    let count = 0;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) if (accepts(this.at(x, y), x, y)) count++;
    }
    return count;
  }

  /** The share of 8 px blocks whose mean differs from the other's by over 10 in some channel. */
  differingShare(other: Picture): number {
    const columns = Math.ceil(this.width / 8);
    const blocks = Array.from({ length: columns * Math.ceil(this.height / 8) }, () => [0, 0, 0, 0]);
    this.#data.forEach((value, i) => {
      const [x, y] = [(i >> 2) % this.width, Math.floor((i >> 2) / this.width)];
      blocks[(y >> 3) * columns + (x >> 3)][i & 3] += value - other.#data[i];
    });
    const differing = blocks.filter((sums) => sums.some((sum) => Math.abs(sum) > 10 * 64));
    return differing.length / blocks.length;
  }

  /** Writes `out/<name>.png`, to look at. */
  save(name: string): this {
    mkdirSync('out', { recursive: true });
    writeFileSync(`out/${name}.png`, this.#png);
    return this;
  }
}
