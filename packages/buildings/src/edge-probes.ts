import { clipPath } from './clip.ts';
import { boxOf, cleanRing, type Box } from './ring.ts';

/** The tile as its source made it, in the units of the tile being meshed. */
export interface SourceTile {
  square: Box;
  buffer: number;
}

/**
 * The points whose ground decides the base of a footprint on the edge of a source tile. The source
 * has cut it, so they come from the strip along that edge which the tiles on both sides hold.
 */
export function edgeProbes(outline: number[], box: Box, source: SourceTile): number[] | undefined {
  const { square, buffer } = source;
  let shared: Box | undefined;
  for (let side = 0; side < 4; side++) {
    const axis = side & 1;
    if (box[axis] > square[side] || box[axis + 2] < square[side]) continue;
    shared ??= [...box];
    shared[axis] = square[side] - buffer;
    shared[axis + 2] = square[side] + buffer;
  }
  if (!shared) return undefined;
  const clipped = clipPath(cleanRing(outline), shared, true);
  const probes = cleanRing(clipped);
  // With no buffer the strip is a line, and a footprint that bends round a corner misses it.
  return probes.length ? probes : clipped.length ? boxOf(clipped) : shared;
}
