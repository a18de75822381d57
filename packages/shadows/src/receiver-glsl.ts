/** Declares `shadowCoord`. Pass its result to the fragment stage as one varying. */
export const SHADOW_VERTEX_GLSL: string = /* glsl */ `
uniform mat3 u_shadowAxes;
uniform vec4 u_shadowViewDepth;
uniform vec4 u_shadowSplits;
uniform vec4 u_shadowOffsets;

// The normal is a unit vector, or 0 for a surface that never casts.
vec3 shadowCoord(vec3 position, vec3 normal) {
  // The offset has grown to a cascade's own by the depth at which that cascade starts.
  float depth = dot(u_shadowViewDepth, vec4(position, 1.0));
  vec4 offsets = u_shadowOffsets * clamp(4.0 * depth / u_shadowSplits - 3.0, 0.0, 1.0);
  float offset = max(max(offsets.x, offsets.y), max(offsets.z, offsets.w));
  return (position + normal * offset) * u_shadowAxes;
}
`;

/** Declares `shadowSunlight`. */
export const SHADOW_FRAGMENT_GLSL: string = /* glsl */ `
uniform sampler2DArrayShadow u_shadowMap;
uniform vec4 u_shadowReach;
uniform vec4 u_shadowStarts;
uniform vec4 u_shadowEnds;
uniform mat4 u_shadowPageShifts;
uniform vec4 u_shadowPageScales;
uniform vec4 u_shadowDepthScales;
uniform float u_shadowBlur;

// 1 in the sun and 0 in shadow.
float shadowSunlight(vec3 coord) {
  // View depth, as a share of the depth at which shadows end.
  float reach = dot(u_shadowReach, vec4(coord, 1.0));
  float sunlight = 1.0;
  if (reach < 1.0) {
    // One component is 1: a product picks the cascade's numbers faster than an index does.
    vec4 cascade = step(u_shadowStarts, vec4(reach)) - step(u_shadowEnds, vec4(reach));
    vec4 lookup = u_shadowPageShifts * cascade;
    lookup.xy += coord.xy * dot(u_shadowPageScales, cascade);
    lookup.w += coord.z * dot(u_shadowDepthScales, cascade);
    sunlight = texture(u_shadowMap, lookup);
  }
  return max(sunlight, clamp(5.0 * reach - 4.0, 0.0, 1.0));
}
`;
