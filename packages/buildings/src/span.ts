/**
 * Floats in a span: group, first index, index count, minX, minY, maxX, maxY, tallest height, facing
 * east, facing north. The facing is the middle of the cone that holds the walls' normals, and its
 * length is the cosine of half the cone's angle. Roofs have 0, 0.
 */
export const SPAN_STRIDE = 10;

/** Whether a span can show a front face to an eye above (x, y), in tile units. Roofs always can. */
export function spanFacesPoint(spans: Float32Array, offset: number, x: number, y: number): boolean {
  const east = spans[offset + 8];
  const north = spans[offset + 9];
  if (!east && !north) return true;
  const spread = spreadOf(east, north);
  // If any normal of the cone faces the eye, so does one of its two sides.
  for (let side = -spread, i = 0; i < 2; side = spread, i++) {
    const normalX = east - side * north;
    const normalY = -north - side * east;
    const rearX = spans[offset + (normalX > 0 ? 3 : 5)];
    const rearY = spans[offset + (normalY > 0 ? 4 : 6)];
    if (normalX * (x - rearX) + normalY * (y - rearY) > 0) return true;
  }
  return false;
}

/** Whether a span can show a front face to the sun, given east and north of the way towards it. */
export function spanFacesDirection(
  spans: Float32Array,
  offset: number,
  towardsEast: number,
  towardsNorth: number,
): boolean {
  const east = spans[offset + 8];
  const north = spans[offset + 9];
  if (!east && !north) return true;
  const across = Math.abs(east * towardsNorth - north * towardsEast);
  return east * towardsEast + north * towardsNorth + spreadOf(east, north) * across > 0;
}

/** The tangent of half the cone's angle. */
function spreadOf(east: number, north: number): number {
  return Math.sqrt(Math.max(1 / (east * east + north * north) - 1, 0));
}
