import { isCutEdge } from '../clip.ts';
import { ringsOf, triangulate, type Footprint } from '../footprint.ts';
import { cleanRing, turn, type Box } from '../ring.ts';
import { addFace, addPoint, emptyFootprint } from './relief-footprint.ts';

export interface EdgeOptions {
  /** In metres. */
  radius: number;
  unitsPerMetre: number;
  /** Whether the roof's edge is shaded as a curve, or as a flat rim. */
  isRoofRounded: boolean;
  /** The source tile's square. Its cuts get no bevel. */
  square: Box;
}

/** One corner: where the wall before it ends, where the next starts, and the roof's own corner. */
interface Corner {
  end: number[];
  start: number[];
  inset: number[];
  /** East and north of the two walls' unit normals. */
  before: number[];
  after: number[];
}

/** Smaller radii to try, as shares, while a narrow roof would turn inside out. */
const ATTEMPTS = [1, 0.5, 0.2];

/**
 * Chamfers the upright edges and the roof's. The rounding is in the normals, which turn from one
 * face's to the next across each chamfer.
 */
export function roundEdges(footprint: Footprint, options: EdgeOptions): Footprint {
  for (const share of ATTEMPTS) {
    const radius = options.radius * share;
    const rings = ringsOf(footprint).map((ring) =>
      cornersOf(footprint.points, ring, radius * options.unitsPerMetre, options.square),
    );
    const insets = rings.map((ring) => cleanRing(ring.flatMap(({ inset }) => inset)));
    const top = insets.every((ring) => ring.length > 0) && triangulate(insets);
    if (!top || !rings.every(keepsDirection) || !liesWithin(top.points, footprint)) continue;
    return assemble(rings, top, { ...options, radius });
  }
  return footprint;
}

function cornersOf(points: number[], ring: number[], radius: number, square: Box): Corner[] {
  const edges = ring.map((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const [dx, dy] = [points[2 * b] - points[2 * a], points[2 * b + 1] - points[2 * a + 1]];
    const length = Math.hypot(dx, dy);
    const offset = isCutEdge(points, a, b, square) ? 0 : radius;
    return { x: dx / length, y: dy / length, length, offset };
  });
  return ring.map((point, i) => {
    const [p, q] = [edges.at(i - 1)!, edges[i]];
    const [x, y] = [points[2 * point], points[2 * point + 1]];
    const cosine = p.x * q.x + p.y * q.y;
    // Positive where the corner is convex.
    const sine = p.y * q.x - p.x * q.y;
    const tangent = Math.abs(sine) / (1 + cosine);
    const cut = Math.min(Math.min(p.offset, q.offset) * tangent, p.length / 3, q.length / 3);
    // Where the two walls' lines meet, once each has moved inwards by its offset.
    const move = [q.x * p.offset - p.x * q.offset, q.y * p.offset - p.y * q.offset];
    const reach = Math.hypot(...move) / Math.abs(sine);
    const most = Math.min(3 * radius, Math.max(p.length, q.length) / 2);
    const scale = Math.min(most / reach, 1) / sine;
    return {
      end: [x - cut * p.x, y - cut * p.y],
      start: [x + cut * q.x, y + cut * q.y],
      inset: [x + move[0] * scale, y + move[1] * scale],
      before: [-p.y, -p.x],
      after: [-q.y, -q.x],
    };
  });
}

function keepsDirection(ring: Corner[]): boolean {
  return ring.every(({ inset, before: [east, north] }, i) => {
    const from = ring.at(i - 1)!.inset;
    return (inset[0] - from[0]) * -north + (inset[1] - from[1]) * -east >= 0;
  });
}

function liesWithin(places: number[], { points, roof }: Footprint): boolean {
  const all = points.concat(places);
  for (let place = points.length / 2; place < all.length / 2; place++) {
    const isInside = (i: number): boolean =>
      [0, 1, 2].every((k) => turn(all, roof[i + k], roof[i + ((k + 1) % 3)], place) >= 0);
    let i = 0;
    while (i < roof.length && !isInside(i)) i += 3;
    if (i === roof.length) return false;
  }
  return true;
}

function assemble(rings: Corner[][], top: Footprint, options: EdgeOptions): Footprint {
  const result = emptyFootprint(options.radius, false);
  const wallNormals: number[] = [];
  for (let i = 0; i < top.points.length; i += 2) addPoint(result, top.points.slice(i, i + 2), 1);
  result.roof = top.roof;

  const [atEaves, atTop] = options.isRoofRounded ? [1, 0] : [Math.SQRT1_2, Math.SQRT1_2];
  const point = (place: number[], level: number, [east, north]: number[]): number => {
    const lean = level ? atTop : atEaves;
    return addPoint(result, place, level, [east * lean, north * lean]);
  };
  const addWall = (a: number, b: number, normals: number[]): void => {
    const { points } = result;
    result.walls.push(a, b, points[2 * a + 1] - points[2 * b + 1], points[2 * a] - points[2 * b]);
    wallNormals.push(...normals);
  };
  for (const ring of rings) {
    const made = ring.map(({ end, start, inset, before, after }) => ({
      end: point(end, 0, before),
      start: point(start, 0, after),
      insetBefore: point(inset, 1, before),
      insetAfter: point(inset, 1, after),
    }));
    ring.forEach(({ before, after }, i) => {
      const [last, own] = [made.at(i - 1)!, made[i]];
      addWall(last.start, own.end, [...before, ...before]);
      addWall(own.end, own.start, [...before, ...after]);
      addFace(result, [own.end, last.start, last.insetAfter, own.insetBefore]);
      addFace(result, [own.start, own.end, own.insetBefore]);
    });
  }
  return { ...result, wallNormals };
}
