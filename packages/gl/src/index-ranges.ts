/** The parts of an index buffer that one draw uses, in drawing order. Reusable across draws. */
export class IndexRanges {
  starts: Int32Array = new Int32Array(64);
  counts: Int32Array = new Int32Array(64);
  length = 0;

  clear(): void {
    this.length = 0;
  }

  /** Extends the last range when this one follows it directly. */
  add(start: number, count: number): void {
    const last = this.length - 1;
    if (last >= 0 && this.starts[last] + this.counts[last] === start) {
      this.counts[last] += count;
      return;
    }
    if (this.length === this.starts.length) {
      this.starts = doubled(this.starts);
      this.counts = doubled(this.counts);
    }
    this.starts[this.length] = start;
    this.counts[this.length++] = count;
  }
}

function doubled(values: Int32Array): Int32Array {
  const grown = new Int32Array(values.length * 2);
  grown.set(values);
  return grown;
}
