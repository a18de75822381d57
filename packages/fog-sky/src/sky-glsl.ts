import { COLUMNS, ROWS } from './sky-table.ts';

/** Reads the sky table. The sky and the fog both do, so they cannot disagree. */
export const SKY_GLSL: string = /* glsl */ `
#ifndef SKY_TABLE
#define SKY_TABLE
uniform sampler2D u_skyTable;
// The vertical at the eye, and the sine of the horizon's elevation.
uniform vec4 u_skyUp;
// The level direction under the sun, and 1 over the range of sines that the table spans.
uniform vec4 u_skyBearing;

float aboveHorizon(vec3 direction) {
  return dot(direction, u_skyUp.xyz) - u_skyUp.w;
}

vec4 skyAt(vec3 direction) {
  const vec2 size = vec2(${COLUMNS}, ${ROWS});
  float ahead = dot(direction, u_skyBearing.xyz);
  float aside = dot(direction, cross(u_skyBearing.xyz, u_skyUp.xyz));
  float cosine = ahead * inversesqrt(ahead * ahead + aside * aside + 1e-12);
  // Columns crowd towards the sun, and rows towards the horizon.
  float column = sqrt(sqrt(max(0.5 - 0.5 * cosine, 0.0))) * (size.x - 1.0);
  float rise = aboveHorizon(direction) * u_skyBearing.w;
  float row = sqrt(max(rise, 0.0)) * (size.y - 2.0) + clamp(1.0 + 30.0 * rise, 0.0, 1.0);
  return textureLod(u_skyTable, (vec2(column, row) + 0.5) / size, 0.0);
}
#endif
`;
