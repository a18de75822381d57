/** Union–find over the numbers from 0. */
export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, i) => i);
  }

  /** The member that stands for the set of `member`. */
  find(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) {
      parents[member] = parents[parents[member]];
      member = parents[member];
    }
    return member;
  }

  /** Whoever stood for the set of `a` stands for both. */
  join(a: number, b: number): void {
    this.#parents[this.find(b)] = this.find(a);
  }
}
