import type { Box } from './ring.ts';

/** A footprint's run of triangles. */
export interface Solid {
  group: number;
  height: number;
  box: Box;
  start: number;
  end: number;
}

/** Steps in a full turn of a wall's facing. */
const TURN = 1 << 16;
const SECTORS = 8;
/** Half a sector, which keeps walls that run along the compass points off the sectors' borders. */
const SECTOR_START = -Math.PI / SECTORS;
export const ROOF_FACING = -1;

const MAX_CHUNKS_A_SIDE = 4;
/** With fewer, testing a chunk's nine spans costs about what skipping them saves. */
const MIN_CHUNK_TRIANGLES = 400;

export function facingOf(east: number, north: number): number {
  return Math.floor(((Math.atan2(north, east) - SECTOR_START) / (2 * Math.PI)) * TURN) & (TURN - 1);
}

interface Bin {
  count: number;
  box: Box;
  height: number;
  minFacing: number;
  maxFacing: number;
  /** Where its next index goes. */
  cursor: number;
}

/**
 * Orders triangles (three vertices and a facing each) by group, chunk and facing, writes them to
 * `indices`, and returns the spans. A counting sort, so ties stay in the order they were added.
 */
export function sortIntoSpans(
  indices: Uint16Array | Uint32Array,
  triangles: Int32Array,
  solids: Solid[],
  extent: number,
): Float32Array {
  const spans: number[] = [];
  let cursor = 0;
  const groups = [...Map.groupBy(solids, (solid) => solid.group)].sort(([a], [b]) => a - b);
  for (const [group, members] of groups) {
    const total = members.reduce((sum, { start, end }) => sum + end - start, 0);
    const side = Math.min(Math.floor(Math.sqrt(total / MIN_CHUNK_TRIANGLES)), MAX_CHUNKS_A_SIDE);
    const cell = (sum: number): number => Math.floor((sum / (2 * extent + 1)) * side);
    const bins: (Bin | undefined)[] = Array.from({ length: (side || 1) ** 2 * (SECTORS + 1) });
    const eachTriangle = (visit: (bin: Bin, at: number, solid: Solid) => void): void => {
      for (const solid of members) {
        const { box, start, end } = solid;
        const chunk = cell(box[1] + box[3]) * side + cell(box[0] + box[2]);
        for (let at = 4 * start; at < 4 * end; at += 4) {
          const sector = Math.floor((triangles[at + 3] * SECTORS) / TURN) + 1;
          visit((bins[chunk * (SECTORS + 1) + sector] ??= emptyBin()), at, solid);
        }
      }
    };

    eachTriangle((bin, at, solid) => widen(bin, solid, triangles[at + 3]));
    for (const bin of bins) {
      if (!bin) continue;
      spans.push(group, cursor, bin.count, ...bin.box, bin.height, ...coneOf(bin));
      bin.cursor = cursor;
      cursor += bin.count;
    }
    eachTriangle((bin, at) => {
      for (let k = 0; k < 3; k++) indices[bin.cursor++] = triangles[at + k];
    });
  }
  return new Float32Array(spans);
}

function emptyBin(): Bin {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  return { count: 0, box, height: 0, minFacing: TURN, maxFacing: ROOF_FACING, cursor: 0 };
}

function widen(bin: Bin, { box, height }: Solid, facing: number): void {
  bin.count += 3;
  bin.height = Math.max(bin.height, height);
  bin.minFacing = Math.min(bin.minFacing, facing);
  bin.maxFacing = Math.max(bin.maxFacing, facing);
  for (let axis = 0; axis < 2; axis++) {
    bin.box[axis] = Math.min(bin.box[axis], box[axis]);
    bin.box[axis + 2] = Math.max(bin.box[axis + 2], box[axis + 2]);
  }
}

function coneOf({ minFacing, maxFacing }: Bin): [number, number] {
  if (maxFacing === ROOF_FACING) return [0, 0];
  const middle = ((minFacing + maxFacing + 1) * Math.PI) / TURN + SECTOR_START;
  // The extra milliradian outweighs the rounding of a cosine near 1 to 32 bits.
  const length = Math.cos(((maxFacing + 1 - minFacing) * Math.PI) / TURN + 1e-3);
  return [length * Math.cos(middle), length * Math.sin(middle)];
}
