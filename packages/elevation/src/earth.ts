/** The mean radius in metres (IUGG), as in MapLibre. */
export const EARTH_RADIUS = 6371008.8;

export const DEGREE = Math.PI / 180;

/** The sun's mean angular radius, in degrees. */
export const SUN_RADIUS = 0.267;

export interface Sun {
  azimuth: number;
  altitude: number;
}

/** True metres in one Mercator unit at `y`: the cosine of the latitude is sech of the ordinate. */
export function metresPerWorld(y: number): number {
  return (2 * Math.PI * EARTH_RADIUS) / Math.cosh(Math.PI * (1 - 2 * y));
}

/**
 * Metres that a straight ray gains over sea level in `distance`, if it leaves with `slope`.
 * The second term is the surveyor's correction for curvature, d²/2R.
 */
export function rayRise(slope: number, distance: number): number {
  return distance * (slope + distance * (0.5 / EARTH_RADIUS));
}

/** The least `rayRise` between two distances. A ray aimed downwards turns up again. */
export function lowestRise(slope: number, near: number, far: number): number {
  return rayRise(slope, Math.min(Math.max(-slope * EARTH_RADIUS, near), far));
}

/** Distance to the sea-level horizon, which is where a ray that grazes the sea is `height` up. */
export function seaHorizonDistance(height: number): number {
  return Math.sqrt(2 * EARTH_RADIUS * Math.max(height, 0));
}
