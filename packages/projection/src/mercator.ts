// Spherical Mercator: Snyder, Map Projections: A Working Manual (1987), chapter 7.
import { RADIANS_PER_DEGREE, TURN } from './vector.ts';

/** The mean radius in metres, as in MapLibre. */
export const EARTH_RADIUS = 6371008.8;

/** The latitude of the Mercator square's edge, rounded as in MapLibre. */
export const MAX_LATITUDE = 85.051129;

/** The width of the world at zoom 0, in CSS pixels. */
export const WORLD_PIXELS = 512;

export function mercatorX(lng: number): number {
  return 0.5 + lng / 360;
}

export function mercatorY(lat: number): number {
  return 0.5 - Math.asinh(Math.tan(lat * RADIANS_PER_DEGREE)) / TURN;
}

export function lngAt(x: number): number {
  return (x - 0.5) * 360;
}

export function latAt(y: number): number {
  return Math.atan(Math.sinh(isometricLatitude(y))) / RADIANS_PER_DEGREE;
}

/** True metres in one Mercator unit at `y`. */
export function metresPerWorld(y: number): number {
  return (TURN * EARTH_RADIUS) / Math.cosh(isometricLatitude(y));
}

/** ψ in radians, for which sin(latitude) = tanh ψ and cos(latitude) = 1 / cosh ψ. */
export function isometricLatitude(y: number): number {
  return (0.5 - y) * TURN;
}
