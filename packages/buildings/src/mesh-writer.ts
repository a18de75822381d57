import { clipPath } from './clip.ts';
import type { Footprint } from './footprint.ts';
import { IntList } from './int-list.ts';
import { turn, type Box } from './ring.ts';
import { ROOF_FACING, facingOf } from './sort-into-spans.ts';

export const VERTEX_BYTES = 16;
/** The low bits of a vertex's flags are its rank. */
export const RANKS = 8;
export const ROOF_FLAG = 8;
export const PITCHED_FLAG = 16;
/** A rise is stored in steps of this many metres. */
export const RISE_STEP = 0.01;
/** The distance along the walls starts again from 0 after this many tile units. */
const DISTANCE_PERIOD = 2 ** 15;

/** What the vertices of one footprint's roof, or of its walls, have in common. */
export interface Surfacing {
  paint: number;
  rank: number;
  /** The distance along the walls at the left end of the wall that ends at x, y. */
  distanceAt?(x: number, y: number): number;
}

const mix = (a: number, b: number, t: number): number => a + (b - a) * t;

function packNormal(east: number, north: number): number {
  return (Math.round(east * 127) & 255) | ((Math.round(north * 127) & 255) << 8);
}

function packLevel(level: number): number {
  return (1 + Math.round(254 * Math.min(Math.max(level, 0), 1))) << 16;
}

/**
 * Turns footprints into vertices and triangles. Cutting triangles and walls one by one, and not the
 * rings, leaves no wall along the cut.
 */
export class MeshWriter {
  readonly vertices: IntList = new IntList(4);
  /** Three vertices and a facing each. */
  readonly triangles: IntList = new IntList(4);
  #paint = 0;
  #flags = 0;
  #rise = 0;

  /** With `cut`, writes only what lies in that box. */
  roof(footprint: Footprint, surfacing: Surfacing, cut?: Box): void {
    const { points, roof, relief } = footprint;
    this.#begin(footprint, surfacing, ROOF_FLAG);
    const shapeOf = (read: (values: number[], stride: number, at: number) => number): number =>
      relief
        ? packNormal(read(relief.normals, 2, 0), read(relief.normals, 2, 1)) |
          packLevel(read(relief.levels, 1, 0))
        : packLevel(1);
    const known: number[] = [];
    const vertexOf = (point: number): number =>
      (known[point] ??= this.#vertex(
        points[2 * point],
        points[2 * point + 1],
        shapeOf((values, stride, at) => values[stride * point + at]),
      ));

    for (let i = 0; i < roof.length; i += 3) {
      const [a, b, c] = [roof[i], roof[i + 1], roof[i + 2]];
      const area = turn(points, a, b, c);
      if (area <= 0) continue;
      if (!cut || [a, b, c].every((point) => isInside(points, point, cut))) {
        this.triangles.add(vertexOf(a), vertexOf(c), vertexOf(b), ROOF_FACING);
        continue;
      }
      const corners = [a, b, c].flatMap((point) => [points[2 * point], points[2 * point + 1]]);
      const all = [...corners, ...clipPath(corners, cut, true)];
      const fan: number[] = [];
      const fanVertex = (point: number): number => {
        const blend = (values: number[], stride: number, at: number): number =>
          (turn(all, point, 1, 2) * values[stride * a + at] +
            turn(all, 0, point, 2) * values[stride * b + at] +
            turn(all, 0, 1, point) * values[stride * c + at]) /
          area;
        return (fan[point] ??= this.#vertex(all[2 * point], all[2 * point + 1], shapeOf(blend)));
      };
      for (let k = 5; k < all.length / 2; k++) {
        // Rounding the points of a cut can flatten a sliver or turn it over.
        if (turn(all, 3, k - 1, k) <= 0) continue;
        this.triangles.add(fanVertex(3), fanVertex(k), fanVertex(k - 1), ROOF_FACING);
      }
    }
  }

  walls(footprint: Footprint, surfacing: Surfacing, cut?: Box): void {
    const { points, walls, wallNormals, relief } = footprint;
    this.#begin(footprint, surfacing, 0);
    for (let i = 0; i < walls.length; i += 4) {
      const [a, b, east, north] = [walls[i], walls[i + 1], walls[i + 2], walls[i + 3]];
      const whole = [points[2 * a], points[2 * a + 1], points[2 * b], points[2 * b + 1]];
      const ends = cut ? clipWall(whole, cut, east, north) : whole;
      if (!ends || (ends[0] === ends[2] && ends[1] === ends[3])) continue;

      const size = Math.sqrt(east * east + north * north);
      const length = Math.sqrt((whole[2] - whole[0]) ** 2 + (whole[3] - whole[1]) ** 2);
      const first = this.vertices.length;
      let start = surfacing.distanceAt?.(whole[2], whole[3]) ?? 0;
      for (let at = 0; at < 4; at += 2) {
        const [x, y] = [ends[at], ends[at + 1]];
        const along = Math.sqrt((x - whole[0]) ** 2 + (y - whole[1]) ** 2);
        const t = along / length;
        const normal = wallNormals
          ? packNormal(
              mix(wallNormals[i], wallNormals[i + 2], t),
              mix(wallNormals[i + 1], wallNormals[i + 3], t),
            )
          : packNormal(east / size, north / size);
        const top = packLevel(relief ? mix(relief.levels[a], relief.levels[b], t) : 1);
        if (at === 0) start = ((start + along) % DISTANCE_PERIOD) - along;
        this.#vertex(x, y, normal, start + along);
        this.#vertex(x, y, normal | top, start + along);
      }
      const facing = facingOf(east, north);
      this.triangles.add(first, first + 2, first + 1, facing);
      this.triangles.add(first + 1, first + 2, first + 3, facing);
    }
  }

  #begin({ relief }: Footprint, { paint, rank }: Surfacing, flags: number): void {
    this.#paint = paint;
    this.#flags = (flags | rank | (relief?.isPitched ? PITCHED_FLAG : 0)) << 24;
    this.#rise = Math.min(Math.ceil((relief?.rise ?? 0) / RISE_STEP), 0xffff) << 16;
  }

  #vertex(x: number, y: number, shape: number, distance = 0): number {
    const last = this.#rise | Math.round(distance);
    return this.vertices.add(x | (y << 16), shape | this.#flags, this.#paint, last);
  }
}

function isInside(points: number[], point: number, box: Box): boolean {
  const [x, y] = [points[2 * point], points[2 * point + 1]];
  return x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];
}

function clipWall(wall: number[], box: Box, east: number, north: number): number[] | undefined {
  const ends = clipPath(wall, box, false);
  // A wall that runs along the box's edge belongs to the box that its building is in.
  const facesIn = (axis: number, normal: number): boolean =>
    ends[axis] === box[axis + (normal > 0 ? 0 : 2)];
  const isOthers = (!north && facesIn(0, east)) || (!east && facesIn(1, -north));
  return ends.length > 0 && !isOthers ? ends : undefined;
}
