/** A growing list of records, each of four 32-bit integers or fewer. */
export class IntList {
  values: Int32Array = new Int32Array(1024);
  /** In records. */
  length = 0;
  readonly #stride: number;

  constructor(stride: number) {
    this.#stride = stride;
  }

  /** Returns the new record's index. */
  add(a: number, b = 0, c = 0, d = 0): number {
    const at = this.length * this.#stride;
    if (at + 4 > this.values.length) {
      const grown = new Int32Array(this.values.length * 2);
      grown.set(this.values);
      this.values = grown;
    }
    const { values } = this;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
    values[at + 3] = d;
    return this.length++;
  }

  /** A copy in a buffer of its own, to transfer. */
  toArray(): Int32Array<ArrayBuffer> {
    return this.values.slice(0, this.length * this.#stride);
  }
}
