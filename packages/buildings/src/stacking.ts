import type { Footprint } from './footprint.ts';
import { RANKS } from './mesh-writer.ts';
import { turn, type Box } from './ring.ts';

const CELLS = 32;
/** A footprint is compared with this many before it in each cell, which keeps meshing linear. */
const MAX_RIVALS = 12;
/** Past this many pairs of triangles, two footprints whose boxes overlap are taken to overlap. */
const MAX_PAIRS = 2000;

interface Entry {
  footprint: Footprint;
  box: Box;
  paint: number;
  rank: number;
}

/** Ranks a footprint above earlier ones of another paint that it overlaps, so that none z-fight. */
export class Stacking {
  readonly #cells: Entry[][] = [];
  readonly #extent: number;

  constructor(extent: number) {
    this.#extent = extent;
  }

  /** `box` is the footprint's, within the tile. */
  rankOf(footprint: Footprint, box: Box, paint: number): number {
    const entry = { footprint, box, paint, rank: 0 };
    const cell = (side: number): number => Math.floor((box[side] * CELLS) / (this.#extent + 1));
    for (let y = cell(1); y <= cell(3); y++) {
      for (let x = cell(0); x <= cell(2); x++) {
        const rivals = (this.#cells[y * CELLS + x] ??= []);
        for (let i = Math.max(rivals.length - MAX_RIVALS, 0); i < rivals.length; i++) {
          const rival = rivals[i];
          if (rival.paint === paint || rival.rank < entry.rank || !overlap(rival, entry)) continue;
          entry.rank = Math.min(rival.rank + 1, RANKS - 1);
        }
        rivals.push(entry);
      }
    }
    return entry.rank;
  }
}

function overlap({ footprint: a, box }: Entry, { footprint: b, box: other }: Entry): boolean {
  if (box[0] >= other[2] || box[1] >= other[3] || other[0] >= box[2] || other[1] >= box[3]) {
    return false;
  }
  if (a.roof.length * b.roof.length > 9 * MAX_PAIRS) return true;
  const points = a.points.concat(b.points);
  const others = b.roof.map((point) => point + a.points.length / 2);
  // Two triangles are apart if one lies wholly beyond a side of the other.
  const isBeyond = (sides: number[], i: number, corners: number[], j: number): boolean => {
    for (let k = 0; k < 3; k++) {
      const [from, to] = [sides[i + k], sides[i + ((k + 1) % 3)]];
      let corner = 0;
      while (corner < 3 && turn(points, from, to, corners[j + corner]) <= 0) corner++;
      if (corner === 3) return true;
    }
    return false;
  };
  for (let i = 0; i < a.roof.length; i += 3) {
    for (let j = 0; j < others.length; j += 3) {
      if (!isBeyond(a.roof, i, others, j) && !isBeyond(others, j, a.roof, i)) return true;
    }
  }
  return false;
}
