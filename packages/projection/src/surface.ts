import { EARTH_RADIUS, isometricLatitude, metresPerWorld } from './mercator.ts';
import { TURN, along, cross, dot, normalize, scale, type Vec3 } from './vector.ts';

export interface SurfaceOptions {
  /** The origin of the local frame, in Mercator. */
  x: number;
  y: number;
  /** 0 is the Mercator plane and 1 the true sphere. */
  curvature: number;
}

/** Flatter than this, a sphere is too large for doubles to place things on, so it is the plane. */
const LEAST_CURVATURE = 1e-6;

/**
 * Sea level, in a local frame: x east, y north and z up from the origin, in metres as they are
 * there. With curvature k, Mercator offsets are scaled by k and laid on a sphere of radius R / k.
 *
 * Take a place λ east of the origin and Δ north of it in isometric latitude ψ. With sin φ = tanh ψ
 * and cos φ = 1 / cosh ψ, its unit normal is (0, 0, 1) plus cos φ times
 *
 *     east   sin λ
 *     north  cos φ₀ (e^Δ - 1) (e^ψ₀ + e^-ψ) / 2 + sin φ₀ vers λ
 *     up     -cos φ₀ ((e^Δ - 1)² / 2e^Δ + vers λ)
 *
 * in which nothing small is the difference of two large numbers.
 */
export class Surface {
  readonly x: number;
  readonly y: number;
  readonly curvature: number;
  /** In metres; infinite for the plane. The sphere's centre is this far below the origin. */
  readonly radius: number;
  /** Local units in one Mercator unit at the origin. */
  readonly metresPerWorld: number;
  /** The `surface` argument of the functions in `SURFACE_GLSL`. */
  readonly uniform: [number, number, number, number];
  /** Of the origin's latitude. */
  readonly sinLatitude: number;
  readonly cosLatitude: number;

  constructor({ x, y, curvature }: SurfaceOptions) {
    const psi = isometricLatitude(y);
    this.x = x;
    this.y = y;
    this.curvature = curvature < LEAST_CURVATURE ? 0 : curvature;
    this.radius = EARTH_RADIUS / this.curvature;
    this.metresPerWorld = metresPerWorld(y);
    this.sinLatitude = Math.tanh(psi);
    this.cosLatitude = 1 / Math.cosh(psi);
    const radiansPerWorld = TURN * Math.max(curvature, LEAST_CURVATURE);
    this.uniform = [this.metresPerWorld, radiansPerWorld, Math.exp(psi), this.sinLatitude];
  }

  /** Writes the local position of a Mercator point at `height` metres. Allocates nothing. */
  place(out: Vec3, x: number, y: number, height: number): Vec3 {
    if (!this.curvature) {
      out[0] = (x - this.x) * this.metresPerWorld;
      out[1] = (this.y - y) * this.metresPerWorld;
      out[2] = height;
      return out;
    }
    const lambda = this.turnTo(x);
    const versine = 2 * Math.sin(lambda / 2) ** 2;
    const delta = (this.y - y) * TURN * this.curvature;
    const expDelta = Math.exp(delta);
    const gain = Math.expm1(delta);
    const expOrigin = this.uniform[2];
    const expPsi = expOrigin * expDelta;
    const reach = (2 * (this.radius + height)) / (expPsi + 1 / expPsi);
    const northing = (this.cosLatitude * gain * (expOrigin + 1 / expPsi)) / 2;
    out[0] = reach * Math.sin(lambda);
    out[1] = reach * (northing + this.sinLatitude * versine);
    out[2] = height - reach * this.cosLatitude * ((gain * gain) / (2 * expDelta) + versine);
    return out;
  }

  /** The inverse of `place`: [x, y, height]. On a sphere, x is the copy nearest the origin. */
  locate(point: Vec3): Vec3 {
    const { curvature, radius, sinLatitude } = this;
    const [east, north, up] = point;
    if (!curvature) {
      return [this.x + east / this.metresPerWorld, this.y - north / this.metresPerWorld, up];
    }
    const outwards = (up + radius) * this.cosLatitude - north * sinLatitude;
    const lambda = Math.atan2(east, outwards);
    const polewards = (up + radius) * sinLatitude + north * this.cosLatitude;
    const delta = Math.asinh(polewards / Math.hypot(east, outwards)) - isometricLatitude(this.y);
    const fromCentre = Math.hypot(east, north, up + radius);
    return [
      this.x + lambda / (TURN * curvature),
      this.y - delta / (TURN * curvature),
      (dot(point, point) + 2 * up * radius) / (fromCentre + radius),
    ];
  }

  /** The first t ≥ 0 at which `origin + t direction` is `height` metres above sea level. */
  intersect(origin: Vec3, direction: Vec3, height: number): number | undefined {
    // The sphere's equation over its radius, a t² + 2 b t + c = 0, holds for the plane too.
    const a = dot(direction, direction) / this.radius;
    const b = dot(origin, direction) / this.radius + direction[2];
    const c = (dot(origin, origin) - height * height) / this.radius + 2 * (origin[2] - height);
    // The roots without cancellation: Press et al., Numerical Recipes, 5.6.
    const q = -b + (b < 0 ? 1 : -1) * Math.sqrt(b * b - a * c);
    const first = Math.min(c / q >= 0 ? c / q : Infinity, q / a >= 0 ? q / a : Infinity);
    return first < Infinity ? first : undefined;
  }

  /** The vertical through a point of the local frame. */
  upAt(point: Vec3): Vec3 {
    return normalize(along([0, 0, 1], point, 1 / this.radius));
  }

  /** East, north and up at a Mercator point, in the local frame. */
  frame(x: number, y: number): [Vec3, Vec3, Vec3] {
    const sin = Math.sin(this.turnTo(x));
    const east: Vec3 = [Math.cos(this.turnTo(x)), this.sinLatitude * sin, -this.cosLatitude * sin];
    const up = this.upAt(this.place([0, 0, 0], x, y, 0));
    return [east, cross(up, east), up];
  }

  /** The angle about the sphere's axis from the origin to Mercator `x`, in radians. */
  turnTo(x: number): number {
    return (x - this.x) * TURN * this.curvature;
  }

  /** The isometric latitude at which Mercator `y` lies on the sphere, in radians. */
  psiAt(y: number): number {
    return isometricLatitude(this.y + (y - this.y) * this.curvature);
  }

  /**
   * The matrix from this frame to that of another origin with the same curvature. It is exact on
   * the plane and the true sphere; between them, it is exact at this origin and close near it.
   */
  transformTo(other: Surface): Float64Array {
    const [east, north, up] = other.frame(this.x, this.y);
    const stretch = 1 / (Math.cosh(other.psiAt(this.y)) * this.cosLatitude);
    const columns = [scale(east, stretch), scale(north, stretch), up];
    const origin = other.place([0, 0, 0], this.x, this.y, 0);
    return Float64Array.of(...columns.flatMap((column) => [...column, 0]), ...origin, 1);
  }
}
