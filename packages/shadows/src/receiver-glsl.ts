import type { ShadowOptions } from './cascade-fitter.ts';

/** Declares `shadowCoord`. Pass its result to the fragment stage as one varying. */
export const SHADOW_VERTEX_GLSL: string = /* glsl */ `
uniform mat3 u_shadowAxes;
uniform vec4 u_shadowViewDepth;
uniform vec4 u_shadowStarts;
uniform vec4 u_shadowOffsets;

// The normal is a unit vector, or 0 for a surface that never casts.
vec3 shadowCoord(vec3 position, vec3 normal) {
  // The offset has grown to a cascade's own by the depth at which that cascade starts.
  float depth = dot(u_shadowViewDepth, vec4(position, 1.0));
  vec4 offsets = u_shadowOffsets * clamp(4.0 * depth / u_shadowStarts - 3.0, 0.0, 1.0);
  float offset = max(max(offsets.x, offsets.y), max(offsets.z, offsets.w));
  return (position + normal * offset) * u_shadowAxes;
}
`;

/**
 * Declares `shadowSunlight`, and `shadowSunlightOff` for a pass that has no vertices on the
 * surface. Compile it with `shadowDefines`.
 */
export const SHADOW_FRAGMENT_GLSL: string = /* glsl */ `
uniform sampler2DArrayShadow u_shadowMap;
uniform vec4 u_shadowReach;
uniform vec3 u_shadowSplits;
// Per layer: the shift into its page, and the scale across it.
uniform vec4 u_shadowPages[4];
// Per layer: the scale of depth, and the normal offset.
uniform vec2 u_shadowSizes[4];
// The gate, the number of tap pairs, and a tap's weight.
uniform vec3 u_shadowFilter;
// The complex factor from one tap to the next, and the first one's radius.
uniform vec3 u_shadowSpiral;

// Uniforms are read outside the branches, where they cost a software GPU far less.
float shadowLookup(vec3 coord, float reach, float layer, vec4 page, float depthScale) {
  vec4 lookup = vec4(page.xy + coord.xy * page.w, layer, page.z + coord.z * depthScale);
  vec3 edge = u_shadowFilter;
  vec3 spiral = u_shadowSpiral;
  vec4 tap = vec4(spiral.z, 0.0, 0.0, 0.0);
  float sunlight = 1.0;
  if (reach < 1.0) sunlight = texture(u_shadowMap, lookup);
  // The blur comes in by degrees, or the gate would be an edge of its own.
  float blur = clamp(8.0 * (edge.x - abs(sunlight - 0.5)), 0.0, 1.0);
  float sum = sunlight - 0.5;
#ifdef WIDE_SHADOW_BLUR
  for (float pair = 0.0; pair < edge.y && reach < 1.0; pair++) {
    sum += texture(u_shadowMap, lookup + tap) + texture(u_shadowMap, lookup - tap) - 1.0;
    tap.xy = tap.x * spiral.xy + tap.y * vec2(-spiral.y, spiral.x);
  }
#else
  if (blur > 0.0) {
    sum += texture(u_shadowMap, lookup + tap) + texture(u_shadowMap, lookup - tap) - 1.0;
  }
#endif
  sunlight = mix(sunlight, 0.5 + sum * edge.z, blur);
  return clamp(max(sunlight, 5.0 * reach - 4.0), 0.0, 1.0);
}

#ifdef MANY_CASCADES
#define SHADOW_LAYER(reach) dot(step(vec3(reach), u_shadowSplits), vec3(1.0))
#define OF_LAYER(values, layer) values[int(layer)]
#else
#define SHADOW_LAYER(reach) step(reach, u_shadowSplits.x)
#define OF_LAYER(values, layer) mix(values[0], values[1], layer)
#endif

// 1 in the sun and 0 in shadow.
float shadowSunlight(vec3 coord) {
  // View depth, as a share of the depth at which shadows end.
  float reach = dot(u_shadowReach, vec4(coord, 1.0));
  float layer = SHADOW_LAYER(reach);
  float depthScale = OF_LAYER(u_shadowSizes, layer).x;
  return shadowLookup(coord, reach, layer, OF_LAYER(u_shadowPages, layer), depthScale);
}

// The same for a coordinate made with no normal. The normal is given here, in the light's axes.
float shadowSunlightOff(vec3 coord, vec3 normal) {
  float reach = dot(u_shadowReach, vec4(coord, 1.0));
  float layer = SHADOW_LAYER(reach);
  vec2 sizes = OF_LAYER(u_shadowSizes, layer);
  vec4 page = OF_LAYER(u_shadowPages, layer);
  return shadowLookup(coord + normal * sizes.y, reach, layer, page, sizes.x);
}
`;

/** The variant of `SHADOW_FRAGMENT_GLSL` that these options need. */
export function shadowDefines({ cascades, softness }: ShadowOptions): Record<string, boolean> {
  return { MANY_CASCADES: cascades > 2, WIDE_SHADOW_BLUR: softness > 1 };
}
