/** Room for twice as many nodes as `points`. */
interface Places {
  points: number;
  x: Float64Array;
  y: Float64Array;
}

/** A power of two, and more than twice `count`. */
const slotsFor = (count: number): number => 2 ** (33 - Math.clz32(count));

/** Nodes hashed by grid cell. A cell is two radii wide, so four hold all of a node's neighbours. */
export class NeighbourGrid {
  readonly #places: Places;
  readonly #heads: Int32Array;
  readonly #next: Int32Array;
  readonly isTaken: Uint8Array;
  #radius = 0;
  #mask = 0;

  constructor(places: Places) {
    this.#places = places;
    this.#heads = new Int32Array(slotsFor(places.points));
    this.#next = new Int32Array(2 * places.points);
    this.isTaken = new Uint8Array(2 * places.points);
  }

  fill(nodes: Int32Array, radius: number): void {
    const { x, y } = this.#places;
    this.#radius = radius;
    this.#mask = slotsFor(nodes.length) - 1;
    this.#heads.fill(-1, 0, this.#mask + 1);
    this.isTaken.fill(0);
    for (let i = nodes.length - 1; i >= 0; i--) {
      const node = nodes[i];
      const slot = this.#slot(this.#cell(x[node]), this.#cell(y[node]));
      this.#next[node] = this.#heads[slot];
      this.#heads[slot] = node;
    }
  }

  /** Takes `seed` and the free nodes within the radius of it, and writes them to `out` from `at`. */
  take(seed: number, out: Int32Array, at: number): number {
    const { x, y } = this.#places;
    const { isTaken } = this;
    const radius = this.#radius;
    const column = this.#cell(x[seed] - radius);
    const row = this.#cell(y[seed] - radius);
    isTaken[seed] = 1;
    out[at++] = seed;
    for (let corner = 0; corner < 4; corner++) {
      let node = this.#heads[this.#slot(column + (corner & 1), row + (corner >> 1))];
      for (; node >= 0; node = this.#next[node]) {
        if (isTaken[node]) continue;
        if ((x[node] - x[seed]) ** 2 + (y[node] - y[seed]) ** 2 > radius * radius) continue;
        isTaken[node] = 1;
        out[at++] = node;
      }
    }
    return at;
  }

  #cell(value: number): number {
    return Math.floor(value / (2 * this.#radius));
  }

  /** Cells side by side get slots side by side, which share a line of the cache. */
  #slot(column: number, row: number): number {
    return (column + (Math.imul(row, 0x9e3779b1) >>> 4)) & this.#mask;
  }
}
