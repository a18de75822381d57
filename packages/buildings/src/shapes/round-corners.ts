import { clipPath, isCutEdge } from '../clip.ts';
import { footprintOf, ringsOf, type Footprint } from '../footprint.ts';
import { turn as turnAt, type Box } from '../ring.ts';

export interface CornerOptions {
  /** How far from a corner, along each edge, its arc starts. */
  distance: number;
  /** The source tile's square. Corners that its cut made stay sharp. */
  square: Box;
  /**
   * MapLibre cuts an overzoomed tile before it rounds, which shortens edges, and then draws every
   * piece whole. Given the pieces' side and buffer, a corner gets the fullest of their arcs.
   */
  pieces?: { side: number; buffer: number };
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

function arcsOf(points: number[], ring: number[], options: CornerOptions): number[] {
  const { distance, square, pieces } = options;
  return ring.flatMap((corner, i) => {
    const [before, after] = [ring.at(i - 1)!, ring[(i + 1) % ring.length]];
    const at = (point: number): number[] => points.slice(2 * point, 2 * point + 2);
    const isCut = [before, after].some((other) => isCutEdge(points, corner, other, square));
    if (isCut) return at(corner);
    const [x, y] = at(corner);
    const edges = [before, after].map((other) => [x, y, ...at(other)]);
    const cuts = pieces ? piecesAround([x, y], square, pieces) : [undefined];
    const lengths = cuts.flatMap((cut) => Math.min(...edges.map((edge) => lengthIn(edge, cut))));
    const isConvex = turnAt(points, before, corner, after) > 0;
    const length = (isConvex ? Math.min : Math.max)(...lengths);
    const reach = Math.min(distance, MAX_SHARE_OF_EDGE * length);
    return arcOf(at(before), at(corner), at(after), reach);
  });
}

function piecesAround(
  point: number[],
  square: Box,
  { side, buffer }: Required<CornerOptions>['pieces'],
): Box[] {
  const startsAround = (axis: number): number[] =>
    [-buffer, buffer].map((offset) => {
      const index = Math.floor((point[axis] + offset - square[axis]) / side);
      return square[axis] + index * side - buffer;
    });
  const width = side + 2 * buffer;
  return startsAround(0).flatMap((left) =>
    startsAround(1).map((top): Box => [left, top, left + width, top + width]),
  );
}

function lengthIn(edge: number[], box: Box | undefined): number {
  const [ax = 0, ay = 0, bx = 0, by = 0] = box ? clipPath(edge, box, false) : edge;
  return Math.hypot(bx - ax, by - ay);
}

function arcOf(
  [ax, ay]: number[],
  [x, y]: number[],
  [bx, by]: number[],
  distance: number,
): number[] {
  const heading = Math.atan2(y - ay, x - ax);
  const change = Math.atan2(by - y, bx - x) - heading;
  const turn = change - 2 * Math.PI * Math.round(change / (2 * Math.PI));
  if (Math.abs(turn) < MIN_TURN || Math.abs(turn) > Math.PI - MIN_TURN) return [x, y];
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
