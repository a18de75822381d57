import earcut, { lastDeviation } from 'earcut';
import { appendRing, cleanRing, untangleRing } from './ring.ts';

/** A building in plan. */
export interface Footprint {
  /** Flat x, y in whole tile units. */
  points: number[];
  /** Three points a triangle, clockwise on the map. */
  roof: number[];
  /** Per wall: its left and right point seen from outside, then east and north of its normal. */
  walls: number[];
}

/** Rounding aside, a sound polygon's triangles have exactly its area. */
const MAX_DEVIATION = 1e-9;

/** Triangulates a polygon, repairing it if its rings cross. Gives nothing where it has no area. */
export function footprintOf(polygon: number[][]): Footprint | undefined {
  const rings = polygon.map(cleanRing).filter((ring, i) => i === 0 || ring.length);
  return triangulate(rings) ?? repair(rings);
}

function triangulate(rings: number[][]): Footprint | undefined {
  const points: number[] = [];
  const starts: number[] = [];
  const walls: number[] = [];
  for (const ring of rings) {
    const start = points.length / 2;
    if (start) starts.push(start);
    appendRing(points, ring, start > 0);
    if (!points.length) return undefined;
    for (let a = start, end = points.length / 2; a < end; a++) {
      const b = a + 1 < end ? a + 1 : start;
      // The normal points to the right of the way from a to b, and tile y runs south.
      walls.push(a, b, points[2 * a + 1] - points[2 * b + 1], points[2 * a] - points[2 * b]);
    }
  }
  const roof = earcut(points, starts);
  return roof.length && lastDeviation() < MAX_DEVIATION ? { points, roof, walls } : undefined;
}

/** Makes a part of each loop of the outline, with those courtyards that fit inside it. */
function repair([outline = [], ...holes]: number[][]): Footprint | undefined {
  const whole: Footprint = { points: [], roof: [], walls: [] };
  const courtyards = holes.flatMap(loopsOf);
  for (const loop of loopsOf(outline)) {
    const rings = [loop];
    for (const hole of courtyards) if (triangulate([...rings, hole])) rings.push(hole);
    const part = triangulate(rings);
    const first = whole.points.length / 2;
    part?.points.forEach((value) => whole.points.push(value));
    part?.roof.forEach((point) => whole.roof.push(first + point));
    part?.walls.forEach((value, i) => whole.walls.push(i % 4 < 2 ? first + value : value));
  }
  return whole.roof.length ? whole : undefined;
}

function loopsOf(ring: number[]): number[][] {
  return untangleRing(ring)
    .map(cleanRing)
    .filter((loop) => loop.length);
}
