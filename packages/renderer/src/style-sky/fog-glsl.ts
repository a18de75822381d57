/** The ground fog of a style's root `sky`, in place of the environment's `fogAt`. */
export const STYLE_FOG_GLSL: string = /* glsl */ `
// The way of view, and how far depth is measured from the eye instead of along that way.
uniform vec4 u_fogAxis;
// The depths at which the fog's measure is 0 and 1, then the measures at which the fog starts and
// at which it starts to take the horizon's colour.
uniform vec4 u_fogDepths;
uniform vec4 u_fogColors[2];

vec4 fogAt(vec3 fromEye, float height) {
  float depth = max(mix(dot(fromEye, u_fogAxis.xyz), length(fromEye), u_fogAxis.w), u_fogDepths.x);
  float measure = (1.0 - u_fogDepths.x / depth) / (1.0 - u_fogDepths.x / u_fogDepths.y);
  float amount = clamp((measure - u_fogDepths.z) / (1.0 - u_fogDepths.z), 0.0, 1.0);
  vec4 linear = mix(u_fogColors[0], u_fogColors[1], smoothstep(u_fogDepths.w, 1.0001, measure));
  return pow(linear, vec4(1.0 / 2.2)) * amount * amount;
}
`;
