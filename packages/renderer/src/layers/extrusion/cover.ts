/**
 * The ground's shadows would show through a translucent building as ghosts of other buildings. So
 * the ground behind one is lit evenly, unless the building is as clear as glass.
 */
export const COVERED_SUNLIGHT = '0.5';

/** The opacities between which the ground's own shadows fade out. */
const FADE = [0.5, 0.7];

/** How far a building of this opacity evens out the shadows behind it. */
export function coverOf(opacity: number): number {
  return Math.min(Math.max((opacity - FADE[0]) / (FADE[1] - FADE[0]), 0), 1) || 0;
}

export const COVER_GLSL: string = /* glsl */ `
const float COVERED_SUNLIGHT = ${COVERED_SUNLIGHT};
uniform sampler2D u_coverDepth;
uniform float u_cover;

float coverHere() {
  return texelFetch(u_coverDepth, ivec2(gl_FragCoord.xy), 0).r < gl_FragCoord.z ? u_cover : 0.0;
}
`;
