import { EARTH_RADIUS, isometricLatitude } from './mercator.ts';
import type { TileId } from './tile-id.ts';
import { TURN, type Vec3 } from './vector.ts';

/** The cosine and sine of the latitude of a tile's middle, and tile widths in a radian. */
export type TileFrame = [cos: number, sin: number, tilesPerRadian: number];

/** Below this, four terms of a series are exact in 32 bits, which GLSL's built-ins are not. */
const SMALL = 0.125;

export function tileFrame({ z, y }: TileId): TileFrame {
  const psi = isometricLatitude((y + 0.5) / 2 ** z);
  return [1 / Math.cosh(psi), Math.tanh(psi), 2 ** z / TURN];
}

/**
 * Where a point lies in a tile, 0..1 from its north-west corner. The point is in metres east, north
 * and up from the tile's middle at sea level, as `Surface.place` gives it for that origin.
 *
 * With the point at (e, n, 1 + u) on the unit sphere, r from the centre and ρ from the axis,
 * asinh a - asinh b = asinh(a √(1 + b²) - b √(1 + a²)) gives its isometric latitude from the middle's:
 *
 *     sinh Δψ = (n - tan φ₀ (e² + n²) / (r + 1 + u)) / ρ
 *
 * in which nothing small is the difference of two large numbers. So it holds in 32-bit floats, which
 * `Math.fround` as the `round` of every step simulates.
 */
export function sphereToTile(
  point: Vec3,
  frame: TileFrame,
  round: (value: number) => number = Number,
): [u: number, v: number] {
  const [cos, sin, tilesPerRadian] = frame.map(round);
  const [e, n, u] = point.map((metres) => round(round(metres) / round(EARTH_RADIUS)));
  const length = (squared: number, last: number): number =>
    round(Math.sqrt(round(squared + round(last * last))));
  const level = round(round(e * e) + round(n * n));
  const lift = round(1 + u);
  const outwards = round(cos + round(round(u * cos) - round(n * sin)));
  const drop = round(level / round(length(level, lift) + lift));
  const rise = round(n - round(round(sin / cos) * drop));
  const turn = round(Math.atan2(e, outwards));
  const climb = round(Math.asinh(round(rise / length(round(e * e), outwards))));
  return [round(0.5 + round(turn * tilesPerRadian)), round(0.5 - round(climb * tilesPerRadian))];
}

/** The twin of `sphereToTile`. */
export const SPHERE_TO_TILE_GLSL: string = /* glsl */ `
vec2 sphereToTile(vec3 point, vec3 frame) {
  vec3 p = point / ${EARTH_RADIUS};
  float level = dot(p.xy, p.xy);
  float lift = 1.0 + p.z;
  float outwards = frame.x + (p.z * frame.x - p.y * frame.y);
  float drop = level / (sqrt(level + lift * lift) + lift);
  float rise = p.y - frame.y / frame.x * drop;
  vec2 x = vec2(p.x / outwards, rise / length(vec2(p.x, outwards)));
  vec2 q = x * x;
  vec2 tail = vec2(1.0 / 5.0, 3.0 / 40.0) - q * vec2(1.0 / 7.0, 15.0 / 336.0);
  vec2 angles = x - x * q * (vec2(1.0 / 3.0, 1.0 / 6.0) - q * tail);
  if (abs(x.x) > ${SMALL} || outwards <= 0.0) angles.x = atan(p.x, outwards);
  if (abs(x.y) > ${SMALL}) angles.y = asinh(x.y);
  return 0.5 + vec2(angles.x, -angles.y) * frame.z;
}
`;
