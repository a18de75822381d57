import { along, cross, dot, scale, type Vec3 } from './vector.ts';

/** What a local-to-clip matrix sees, perspective or orthographic. */
export class Frustum {
  /** Left, right, bottom, top, near, far: each (a, b, c, d), with a x + b y + c z + d ≥ 0 inside. */
  readonly planes: Float64Array = new Float64Array(24);
  readonly #min: Vec3 = [Infinity, Infinity, Infinity];
  readonly #max: Vec3 = [-Infinity, -Infinity, -Infinity];

  constructor(matrix: Float64Array) {
    // Gribb and Hartmann (2001): each plane is the last row plus or minus another.
    for (let i = 0; i < 24; i++) {
      const column = 4 * (i & 3);
      this.planes[i] = matrix[column + 3] + (i & 4 ? -1 : 1) * matrix[column + (i >> 3)];
    }
    for (let i = 0; i < 8; i++) {
      const corner = this.#meetingOf(i & 1, 2 + ((i >> 1) & 1), 4 + (i >> 2));
      for (let axis = 0; axis < 3; axis++) {
        this.#min[axis] = Math.min(this.#min[axis], corner[axis]);
        this.#max[axis] = Math.max(this.#max[axis], corner[axis]);
      }
    }
  }

  /** The point on three planes, by Cramer's rule. */
  #meetingOf(...indices: number[]): Vec3 {
    const planes = this.planes;
    const [a, b, c] = indices.map((i): Vec3 => [
      planes[4 * i],
      planes[4 * i + 1],
      planes[4 * i + 2],
    ]);
    const [da, db, dc] = indices.map((i) => planes[4 * i + 3]);
    const sum = along(along(scale(cross(b, c), da), cross(c, a), db), cross(a, b), dc);
    return scale(sum, -1 / dot(a, cross(b, c)));
  }

  /** -1 outside, 1 inside, 0 cut. A box just off an edge may count as cut. */
  classifyBox(
    minX: number,
    minY: number,
    minZ: number,
    maxX: number,
    maxY: number,
    maxZ: number,
  ): -1 | 0 | 1 {
    const planes = this.planes;
    let isCut = false;
    for (let i = 0; i < 24; i += 4) {
      const a = planes[i];
      const b = planes[i + 1];
      const c = planes[i + 2];
      const twiceCentre = a * (minX + maxX) + b * (minY + maxY) + c * (minZ + maxZ);
      const middle = twiceCentre + 2 * planes[i + 3];
      const spread =
        Math.abs(a) * (maxX - minX) + Math.abs(b) * (maxY - minY) + Math.abs(c) * (maxZ - minZ);
      if (middle < -spread) return -1;
      if (middle < spread) isCut = true;
    }
    if (!isCut) return 1;
    // A large box can straddle two planes beyond the edge where they meet.
    const min = this.#min;
    const max = this.#max;
    if (minX > max[0] || minY > max[1] || minZ > max[2]) return -1;
    return maxX < min[0] || maxY < min[1] || maxZ < min[2] ? -1 : 0;
  }
}
