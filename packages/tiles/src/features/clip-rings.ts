import { clipLine, clipRing } from '../mesh/clip.ts';
import { POLYGON, signedArea } from './tile-feature.ts';

const rounded = (points: number[]): number[] => points.map((value) => Math.round(value));

/** The pieces of a line, or of a closed ring, in the square from `min` to `max`, in whole units. */
export function clippedPieces(type: number, path: number[], min: number, max: number): number[][] {
  if (type !== POLYGON) return clipLine(path, min, max).map(({ points }) => rounded(points));
  const ring = rounded(clipRing(path, min, max));
  // Rounding can flatten a sliver, or turn it over, and its winding is what tells a hole.
  if (signedArea(ring) * signedArea(path) <= 0) return [];
  if (ring[0] !== ring.at(-2) || ring[1] !== ring.at(-1)) ring.push(ring[0], ring[1]);
  return [ring];
}
