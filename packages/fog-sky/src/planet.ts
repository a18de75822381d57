/** Metres. */
export const RADIUS = 6_371_008.8;

/** Metres from the ground to the top of the air. */
export const AIR_DEPTH = 80_000;

/** Radians by which a sphere's horizon lies under the level of an eye above it. */
export function horizonDip(height: number, curvature = 1): number {
  return Math.acos(RADIUS / (RADIUS + Math.max(height, 0) * curvature));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
