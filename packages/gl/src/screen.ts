import type { Gpu } from './gpu.ts';

/** The vertex shader for `drawScreen`. `v_uv` runs from 0 to 1, from the bottom left. */
export const SCREEN_VERTEX_GLSL: string = /* glsl */ `
out vec2 v_uv;

void main() {
  v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(v_uv * 2.0 - 1.0, 1.0, 1.0);
}
`;

/** Draws a quad whose four corners the vertex shader makes from `gl_VertexID`. */
export function drawScreen({ gl, emptyVertexArray }: Gpu): void {
  gl.bindVertexArray(emptyVertexArray);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
