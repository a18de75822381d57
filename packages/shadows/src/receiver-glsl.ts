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

/** Declares `shadowSunlight`. */
export const SHADOW_FRAGMENT_GLSL: string = /* glsl */ `
uniform sampler2DArrayShadow u_shadowMap;
uniform vec4 u_shadowReach;
uniform vec3 u_shadowSplits;
// Per layer: the shift into its page, and the scale across it.
uniform vec4 u_shadowPages[4];
uniform float u_shadowDepthScales[4];
// The gate, the number of tap pairs, and a tap's weight.
uniform vec3 u_shadowFilter;
// The complex factor from one tap to the next, and the first one's radius.
uniform vec3 u_shadowSpiral;

// 1 in the sun and 0 in shadow. Uniforms are read outside the branches, where they cost a software
// GPU far less.
float shadowSunlight(vec3 coord) {
  // View depth, as a share of the depth at which shadows end.
  float reach = dot(u_shadowReach, vec4(coord, 1.0));
  float layer = dot(step(vec3(reach), u_shadowSplits), vec3(1.0));
  vec4 page = u_shadowPages[int(layer)];
  float depth = page.z + coord.z * u_shadowDepthScales[int(layer)];
  vec4 lookup = vec4(page.xy + coord.xy * page.w, layer, depth);
  vec3 edge = u_shadowFilter;
  vec3 spiral = u_shadowSpiral;

  float sunlight = 1.0;
  float blur = 0.0;
  if (reach < 1.0) {
    sunlight = texture(u_shadowMap, lookup);
    // The blur comes in by degrees, or the gate would be an edge of its own.
    blur = min(8.0 * (edge.x - abs(sunlight - 0.5)), 1.0);
  }
  if (blur > 0.0) {
    float sum = sunlight - 0.5;
    vec4 tap = vec4(spiral.z, 0.0, 0.0, 0.0);
    for (float pair = 0.0; pair < edge.y; pair++) {
      sum += texture(u_shadowMap, lookup + tap) + texture(u_shadowMap, lookup - tap) - 1.0;
      tap.xy = tap.x * spiral.xy + tap.y * vec2(-spiral.y, spiral.x);
    }
    sunlight = mix(sunlight, 0.5 + sum * edge.z, blur);
  }
  float fade = 5.0 * reach - 4.0;
  return clamp(max(sunlight, fade), 0.0, 1.0);
}
`;
