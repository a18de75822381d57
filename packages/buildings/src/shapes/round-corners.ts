import { isCutEdge } from '../clip.ts';
import { footprintOf, ringsOf, type Footprint } from '../footprint.ts';
import type { Box } from '../ring.ts';

export interface CornerOptions {
  /** How far from a corner, along each edge, its arc starts. */
  distance: number;
  /** The source tile's square. Corners that its cut made stay sharp. */
  square: Box;
}

// These four are MapLibre's.
const MAX_SHARE_OF_EDGE = 0.2;
const MIN_TURN = (5 * Math.PI) / 180;
const MAX_STEP = Math.PI / 6;
/** Walls that turn by less than 35° are shaded as one curve. */
const SMOOTH_COSINE = Math.cos((35 * Math.PI) / 180);

/** Replaces each corner with an arc, which is shaded smoothly. */
export function roundCorners(footprint: Footprint, options: CornerOptions): Footprint {
  const rings = ringsOf(footprint).map((ring) => arcsOf(footprint.points, ring, options));
  const rounded = footprintOf(rings);
  // A repaired footprint may be several outlines, which cannot be read back as one polygon.
  if (!rounded || ringsOf(rounded).length < rings.length) return footprint;
  return { ...rounded, wallNormals: smoothNormals(rounded) };
}

/** The same for a plain ring of whole numbers. It stays one, and closed if it was. */
export function roundRing(ring: number[], distance: number, square: Box): number[] {
  const isClosed = ring[0] === ring.at(-2) && ring[1] === ring.at(-1);
  const corners = Array.from({ length: ring.length / 2 - Number(isClosed) }, (_, i) => i);
  const rounded = arcsOf(ring, corners, { distance, square }).map(Math.round);
  return isClosed ? [...rounded, rounded[0], rounded[1]] : rounded;
}

function arcsOf(points: number[], ring: number[], { distance, square }: CornerOptions): number[] {
  return ring.flatMap((corner, i) => {
    const [before, after] = [ring.at(i - 1)!, ring[(i + 1) % ring.length]];
    const at = (point: number): number[] => points.slice(2 * point, 2 * point + 2);
    const isCut = [before, after].some((other) => isCutEdge(points, corner, other, square));
    return isCut ? at(corner) : arcOf(at(before), at(corner), at(after), distance);
  });
}

function arcOf([ax, ay]: number[], [x, y]: number[], [bx, by]: number[], most: number): number[] {
  const heading = Math.atan2(y - ay, x - ax);
  const change = Math.atan2(by - y, bx - x) - heading;
  const turn = change - 2 * Math.PI * Math.round(change / (2 * Math.PI));
  if (Math.abs(turn) < MIN_TURN || Math.abs(turn) > Math.PI - MIN_TURN) return [x, y];
  const shorter = Math.min(Math.hypot(x - ax, y - ay), Math.hypot(bx - x, by - y));
  const distance = Math.min(most, MAX_SHARE_OF_EDGE * shorter);
  // Its sign tells the side that the centre is on.
  const radius = distance / Math.tan(turn / 2);
  const centreX = x - distance * Math.cos(heading) - radius * Math.sin(heading);
  const centreY = y - distance * Math.sin(heading) + radius * Math.cos(heading);
  const steps = Math.max(Math.ceil(Math.abs(turn) / MAX_STEP - 1e-6), 2);
  return Array.from({ length: steps + 1 }, (_, step) => heading + (turn * step) / steps).flatMap(
    (angle) => [centreX + radius * Math.sin(angle), centreY - radius * Math.cos(angle)],
  );
}

/** Where two walls are one curve, the longer has more say, so that it stays evenly lit. */
function smoothNormals(footprint: Footprint): number[] {
  const normalOf = (wall: number): number[] => footprint.walls.slice(4 * wall + 2, 4 * wall + 4);
  const blend = (wall: number, neighbour: number): number[] => {
    const [own, other] = [normalOf(wall), normalOf(neighbour)];
    const [length, otherLength] = [Math.hypot(...own), Math.hypot(...other)];
    const cosine = (own[0] * other[0] + own[1] * other[1]) / (length * otherLength);
    const weight = cosine > SMOOTH_COSINE ? otherLength / length : 0;
    const sum = own.map((value, axis) => value + weight * other[axis]);
    return sum.map((value) => value / Math.hypot(...sum));
  };
  // A plain footprint's walls are numbered as their left points are.
  return ringsOf(footprint).flatMap((ring) =>
    ring.flatMap((wall, i) => [
      ...blend(wall, ring.at(i - 1)!),
      ...blend(wall, ring[(i + 1) % ring.length]),
    ]),
  );
}
