export type Vec3 = [number, number, number];

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function cross(a: ArrayLike<number>, b: ArrayLike<number>): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** A direction of the local frame as a unit vector of the stable one. */
function stableDirection(m: Float64Array, direction: Readonly<Vec3>): Vec3 {
  const turned = [0, 1, 2].map((row) => dot([m[row], m[row + 4], m[row + 8]], direction));
  const length = Math.hypot(...turned);
  return turned.map((value) => value / length) as Vec3;
}

/** Right, up and away from the sun, as unit vectors of the stable frame. */
export type LightAxes = [Vec3, Vec3, Vec3];

const SUN_TOLERANCE = Math.cos((0.03 * Math.PI) / 180);
/** The sine of the roll, from travel over a sphere, at which upright edges begin to show steps. */
const MAX_ROLL = 0.005;

/** The axes for this sun, with `right` level. Returns `current` while that is near enough. */
export function lightAxes(
  toStable: Float64Array,
  sun: Readonly<Vec3>,
  current?: LightAxes,
): LightAxes {
  const away = stableDirection(toStable, [-sun[0], -sun[1], -sun[2]]);
  if (current && dot(current[2], away) > SUN_TOLERANCE) {
    const roll = dot(current[0], stableDirection(toStable, [0, 0, 1]));
    if (Math.abs(roll) < MAX_ROLL) return current;
  }
  const angle = Math.atan2(sun[1], sun[0]);
  const right = stableDirection(toStable, [-Math.sin(angle), Math.cos(angle), 0]);
  return [right, cross(right, away), away];
}

/**
 * The world as the sun sees it: x right, y up, z away from the sun. It is fixed in the stable
 * frame, so that a lattice of texels in it stays on the ground while the camera moves.
 */
export class LightSpace {
  /** The rows of the matrix from the local frame: three factors and a translation each. */
  readonly rows: number[][];

  constructor(toStable: Float64Array, axes: LightAxes) {
    this.rows = axes.map(([x, y, z]) =>
      [0, 4, 8, 12].map((at) => x * toStable[at] + y * toStable[at + 1] + z * toStable[at + 2]),
    );
  }

  coordinate(point: Vec3, axis: number): number {
    return dot(this.rows[axis], point) + this.rows[axis][3];
  }

  /** The vector that measures an offset in light space as `measure` does in the local frame. */
  measure(measure: Readonly<Vec3>): Vec3 {
    const [x, y, z] = this.rows;
    // Cramer's rule.
    const cofactors = [cross(y, z), cross(z, x), cross(x, y)];
    return cofactors.map((cofactor) => dot(cofactor, measure) / dot(cofactors[0], x)) as Vec3;
  }
}
