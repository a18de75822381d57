import type { ProgramSource } from '@alpenglow/gl';
import { TILE_CLIP_GLSL } from '../../ground/ground-canvas.ts';
import { TILE_QUAD_GLSL } from '../../ground/tile-quad.ts';
import { RAMP_GLSL } from '../../paint/color-ramp.ts';
import { PADDING } from './padded-heights.ts';

const fragment = /* glsl */ `
${TILE_CLIP_GLSL}
${RAMP_GLSL}
uniform sampler2D u_dem;
uniform bool u_nearest;
uniform float u_opacity;
in vec2 v_uv;
out vec4 color;

// Not every GPU filters floats.
float heightAt(vec2 texel) {
  ivec2 corner = ivec2(texel);
  vec2 share = u_nearest ? step(0.5, fract(texel)) : fract(texel);
  vec2 west = vec2(texelFetch(u_dem, corner, 0).r, texelFetch(u_dem, corner + ivec2(0, 1), 0).r);
  vec2 east = vec2(texelFetch(u_dem, corner + ivec2(1, 0), 0).r, texelFetch(u_dem, corner + 1, 0).r);
  vec2 column = mix(west, east, share.x);
  return mix(column.x, column.y, share.y);
}

void main() {
  vec2 size = vec2(textureSize(u_dem, 0) - ${2 * PADDING});
  float height = heightAt(clamp(v_uv, 0.0, 1.0) * size + ${PADDING - 0.5});
  color = rampAt(height) * (u_opacity * insideTile());
}
`;

/** A color-relief layer. */
export const TINT_PROGRAM: ProgramSource = { name: 'tint', vertex: TILE_QUAD_GLSL, fragment };
