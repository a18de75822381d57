/** An arc takes no more than this share of either edge. */
const MAX_EDGE_SHARE = 0.2;
const STRAIGHT = Math.cos((5 * Math.PI) / 180);
const ARC_STEP = Math.PI / 6;

/**
 * A ring whose corners are arcs that start `distance` from them, as MapLibre shapes them. An edge
 * that lies beyond one side of `square` is where the tile was cut, and keeps its corners.
 */
export function roundCorners(
  ring: number[],
  distance: number,
  [west, north, east, south]: readonly number[],
): number[] {
  const isClosed = ring[0] === ring.at(-2) && ring[1] === ring.at(-1);
  const end = ring.length - (isClosed ? 2 : 0);
  const isCut = (a: number, b: number): boolean =>
    (ring[a] === ring[b] && (ring[a] < west || ring[a] > east)) ||
    (ring[a + 1] === ring[b + 1] && (ring[a + 1] < north || ring[a + 1] > south));
  const out: number[] = [];
  for (let i = 0; i < end; i += 2) {
    const [x, y] = [ring[i], ring[i + 1]];
    const [before, after] = [(i + end - 2) % end, (i + 2) % end];
    const [inX, inY] = [x - ring[before], y - ring[before + 1]];
    const [outX, outY] = [ring[after] - x, ring[after + 1] - y];
    const turn = Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
    if (Math.abs(Math.cos(turn)) > STRAIGHT || isCut(before, i) || isCut(i, after)) {
      out.push(x, y);
      continue;
    }
    const room = MAX_EDGE_SHARE * Math.min(Math.hypot(inX, inY), Math.hypot(outX, outY));
    const setback = Math.min(distance, room);
    // Negative for a turn to the left.
    const radius = setback / Math.tan(turn / 2);
    const heading = Math.atan2(inY, inX);
    const centreX = x - setback * Math.cos(heading) - radius * Math.sin(heading);
    const centreY = y - setback * Math.sin(heading) + radius * Math.cos(heading);
    const steps = Math.max(Math.ceil(Math.abs(turn) / ARC_STEP - 1e-6), 2);
    for (let step = 0; step <= steps; step++) {
      const angle = heading + (turn * step) / steps;
      // Vertices are whole numbers, and rounding them after triangulation would make spikes.
      const arcX = Math.round(centreX + radius * Math.sin(angle));
      const arcY = Math.round(centreY - radius * Math.cos(angle));
      if (arcX !== out.at(-2) || arcY !== out.at(-1)) out.push(arcX, arcY);
    }
  }
  if (isClosed) out.push(out[0], out[1]);
  return out;
}
