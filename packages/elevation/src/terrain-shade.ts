import { clamp } from './raster.ts';

/** Reads a texel of a `ShadeMap`, sampled bilinearly. It uses no uniforms and no derivatives. */
export const TERRAIN_SHADE_GLSL: string = /* glsl */ `
vec3 terrainNormal(vec4 texel) {
  return vec3(texel.xy, sqrt(max(1.0 - dot(texel.xy, texel.xy), 0.0)));
}

float terrainSunlight(vec4 texel, float heightAboveGround) {
  return smoothstep(-1.0, 0.0, (heightAboveGround - texel.z) * texel.w);
}
`;

/** The ground's unit normal: east, north, up. */
export function terrainNormal(texel: ArrayLike<number>): [number, number, number] {
  return [texel[0], texel[1], Math.sqrt(Math.max(1 - texel[0] ** 2 - texel[1] ** 2, 0))];
}

/** The share of the sun's disc that shows. Smoothstep is within 0.05 of a circular segment's area. */
export function terrainSunlight(texel: ArrayLike<number>, heightAboveGround: number): number {
  const risen = clamp(1 + (heightAboveGround - texel[2]) * texel[3], 0, 1);
  return risen * risen * (3 - 2 * risen);
}
