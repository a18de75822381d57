import earcut from 'earcut';
import { appendRing, cleanRing, turn, untangleRing } from './ring.ts';

/** A building in plan. */
export interface Footprint {
  /** Flat x, y in whole tile units. */
  points: number[];
  /** Three points a triangle, clockwise on the map. */
  roof: number[];
  /** Per wall: its left and right point seen from outside, then east and north of its normal. */
  walls: number[];
  /**
   * Per wall, where it is shaded as a curve: the unit normal at its left end, then at its right.
   */
  wallNormals?: number[];
  relief?: Relief;
}

/** A top that is not one level plane. */
export interface Relief {
  /** Metres from the eaves to the highest point. */
  rise: number;
  /** A pitched roof may be drawn with another rise than it was meshed with. A bevel may not. */
  isPitched: boolean;
  /** Per point: 0 at the eaves and 1 at the top. */
  levels: number[];
  /** Per point: east and north of the roof's unit normal. */
  normals: number[];
}

/** Triangulates a polygon, repairing it if its rings cross. Gives nothing where it has no area. */
export function footprintOf(polygon: number[][]): Footprint | undefined {
  const rings = polygon.map(cleanRing).filter((ring, i) => i === 0 || ring.length);
  // A twisted courtyard adds area of its own, which triangulating the whole would not notice.
  const hasSoundHoles = rings.every((ring, i) => i === 0 || triangulate([ring]));
  return (hasSoundHoles && triangulate(rings)) || repair(rings);
}

/** Gives nothing unless the rings are clean and cross nowhere. */
export function triangulate(rings: number[][]): Footprint | undefined {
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
  const footprint = { points, roof: earcut(points, starts), walls };
  return isSound(footprint) ? footprint : undefined;
}

/**
 * Whether the roof covers just what the walls enclose, as it does unless rings cross. Both are
 * weighed with a density that varies from place to place, since areas alone often agree by chance.
 */
function isSound({ points, roof, walls }: Footprint): boolean {
  const density = (at: number): number =>
    1e4 + (points[2 * at] - points[0]) * Math.SQRT2 + (points[2 * at + 1] - points[1]) * Math.PI;
  let difference = 0;
  let scale = 0;
  for (let i = 0; i < walls.length; i += 4) {
    const [a, b] = [walls[i], walls[i + 1]];
    const mass = turn(points, 0, a, b) * (density(0) + density(a) + density(b));
    difference += mass;
    scale += Math.abs(mass);
  }
  for (let i = 0; i < roof.length; i += 3) {
    const [a, b, c] = [roof[i], roof[i + 1], roof[i + 2]];
    difference += Math.abs(turn(points, a, b, c)) * (density(a) + density(b) + density(c));
  }
  return roof.length > 0 && Math.abs(difference) < scale * 1e-10;
}

/** Makes a part of each loop of the outline, with those courtyards that fit inside it. */
function repair([outline = [], ...holes]: number[][]): Footprint | undefined {
  const whole: Footprint = { points: [], roof: [], walls: [] };
  const courtyards = holes.flatMap(loopsOf).filter((loop) => triangulate([loop]));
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

/** The points of each ring of walls, with the building to their left on the map. */
export function ringsOf({ walls }: Footprint): number[][] {
  const rings: number[][] = [[]];
  for (let i = 0; i < walls.length; i += 4) {
    rings.at(-1)!.push(walls[i]);
    if (walls[i + 1] < walls[i]) rings.push([]);
  }
  return rings.slice(0, -1);
}

function loopsOf(ring: number[]): number[][] {
  return untangleRing(ring)
    .map(cleanRing)
    .filter((loop) => loop.length);
}
