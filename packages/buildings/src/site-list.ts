import { IntList } from './int-list.ts';
import { boxOf, cleanRing, joinBoxes, type Box } from './ring.ts';

/** The outlines of all the parts of one building, in the tile or not. */
export type Site = readonly number[][];

/** However long a wall is, the ground along it is sampled at most this often. */
const MAX_PROBES_A_WALL = 16;

/** Collects, for each building, the places whose ground decides its base. */
export class SiteList {
  readonly sites: IntList = new IntList(3);
  readonly probes: IntList = new IntList(2);
  readonly seams: IntList = new IntList(4);
  readonly #known = new Map<Site, number>();
  readonly #square: Box;
  readonly #step: number;

  /** `square` is the source tile's, and `step` the distance between probes along a wall. */
  constructor(square: Box, step: number) {
    this.#square = square;
    this.#step = step;
  }

  /** The number of a site that several footprints stand on. */
  share(site: Site, height: number): number {
    let index = this.#known.get(site);
    if (index === undefined) this.#known.set(site, (index = this.add(site, height)));
    const { values } = this.sites;
    values[3 * index + 2] = Math.min(values[3 * index + 2], centimetres(height));
    return index;
  }

  add(site: Site, height: number): number {
    const { probes } = this;
    const outlines = site.map(cleanRing);
    const box = outlines.map(boxOf).reduce(joinBoxes);
    const first = probes.add((box[0] + box[2]) >> 1, (box[1] + box[3]) >> 1);
    for (const ring of outlines) {
      for (let a = ring.length - 2, b = 0; b < ring.length; a = b, b += 2) {
        const [dx, dy] = [ring[b] - ring[a], ring[b + 1] - ring[a + 1]];
        const count = Math.min(
          Math.floor(Math.sqrt(dx * dx + dy * dy) / this.#step) + 1,
          MAX_PROBES_A_WALL,
        );
        for (let k = 0; k < count; k++) {
          probes.add(
            ring[a] + Math.round((dx * k) / count),
            ring[a + 1] + Math.round((dy * k) / count),
          );
        }
      }
    }
    const index = this.sites.add(first, probes.length, centimetres(height));
    for (let side = 0; side < 4; side++) {
      const [axis, line] = [side & 1, this.#square[side]];
      if (box[axis] <= line && line <= box[axis + 2]) this.#addSeam(index, outlines, axis, line);
    }
    return index;
  }

  /** Notes the stretch of the source tile's side where the site meets it. */
  #addSeam(site: number, outlines: Site, axis: number, line: number): void {
    let [from, to] = [Infinity, -Infinity];
    for (const ring of outlines) {
      for (let a = ring.length - 2, b = 0; b < ring.length; a = b, b += 2) {
        const [before, after] = [ring[a + axis] - line, ring[b + axis] - line];
        if (before * after > 0 || before === after) continue;
        const start = ring[a + 1 - axis];
        const crossing = start + ((ring[b + 1 - axis] - start) * before) / (before - after);
        from = Math.min(from, crossing);
        to = Math.max(to, crossing);
      }
    }
    if (from < to) this.seams.add(2 * site + axis, line, Math.floor(from), Math.ceil(to));
  }
}

function centimetres(height: number): number {
  return Math.min(height, 1e6) * 100;
}
