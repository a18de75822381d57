import { SCREEN_VERTEX_GLSL, type ProgramSource } from '@alpenglow/gl';

/**
 * Copies a target to the screen. With DEPTH it hides behind, and hides, what else is in the scene.
 */
export const COMPOSITE_PROGRAM: ProgramSource = {
  name: 'composite',
  vertex: SCREEN_VERTEX_GLSL,
  fragment: /* glsl */ `
uniform sampler2D u_color;
uniform sampler2D u_depth;
out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  color = texelFetch(u_color, pixel, 0);
#ifdef DEPTH
  gl_FragDepth = 1.0;
  if (color.a > 0.0) gl_FragDepth = texelFetch(u_depth, pixel, 0).r;
#endif
}
`,
};
