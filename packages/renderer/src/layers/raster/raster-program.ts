import type { ProgramSource } from '@alpenglow/gl';
import { TILE_CLIP_GLSL } from '../../ground/ground-canvas.ts';
import { TILE_QUAD_GLSL } from '../../ground/tile-quad.ts';

const fragment = /* glsl */ `
${TILE_CLIP_GLSL}
uniform sampler2D u_image;
uniform bool u_nearest;
// Maps premultiplied colour to premultiplied colour.
uniform mat4 u_adjustment;
uniform float u_fade;
in vec2 v_uv;
out vec4 color;

void main() {
  vec2 size = vec2(textureSize(u_image, 0));
  vec2 uv = u_nearest ? (floor(v_uv * size) + 0.5) / size : v_uv;
  color = u_adjustment * textureGrad(u_image, uv, dFdx(v_uv), dFdy(v_uv)) * (insideTile() * u_fade);
}
`;

export const RASTER_PROGRAM: ProgramSource = { name: 'raster', vertex: TILE_QUAD_GLSL, fragment };
