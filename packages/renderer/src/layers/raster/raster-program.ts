import type { ProgramSource } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import { TILE_CLIP_GLSL } from '../../ground/ground-canvas.ts';

const vertex = /* glsl */ `
uniform mat4 u_matrix;
// The part of the tile that shows: its corner and side, as shares of the tile.
uniform vec3 u_window;
out vec2 v_uv;

void main() {
  // Slightly too large, so that the clip is what ends it.
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 1.01 - 0.005;
  v_uv = u_window.xy + corner * u_window.z;
  gl_Position = u_matrix * vec4(v_uv * ${EXTENT}.0, 0.0, 1.0);
}
`;

const fragment = /* glsl */ `
${TILE_CLIP_GLSL}
uniform sampler2D u_image;
uniform bool u_nearest;
// Maps premultiplied colour to premultiplied colour.
uniform mat4 u_adjustment;
in vec2 v_uv;
out vec4 color;

void main() {
  vec2 size = vec2(textureSize(u_image, 0));
  vec2 uv = u_nearest ? (floor(v_uv * size) + 0.5) / size : v_uv;
  color = u_adjustment * textureGrad(u_image, uv, dFdx(v_uv), dFdy(v_uv)) * insideTile();
}
`;

export const RASTER_PROGRAM: ProgramSource = { name: 'raster', vertex, fragment };
