import { SKY_GLSL } from './sky-glsl.ts';

/** Fog for any surface, in either shader stage. Set it with `Atmosphere.fogUniforms`. */
export const FOG_GLSL: string = /* glsl */ `${SKY_GLSL}
// For the range and for the ground's end: the start in metres, and 1 over the length.
uniform vec4 u_fogRamps;
// The height at which the fog starts to thin, 1 over the depth in which it goes, 1 over the
// horizon blend, and the share that is left high above the horizon.
uniform vec4 u_fogThinning;
// The strength of the range and of the ground's end, and the sky's share in thin fog's colour.
uniform vec3 u_fogStrength;
uniform vec3 u_fogHaze;

vec4 fogAt(vec3 fromEye, float heightM) {
  float range = length(fromEye) + 1e-6;
  vec3 direction = fromEye / range;
  vec2 ramps = clamp((range - u_fogRamps.xz) * u_fogRamps.yw, 0.0, 1.0);
  // Eases in, then rises fast and saturates as Beer's law does, but reaches 1.
  float depth = ramps.x * ramps.x * 1.01 / (ramps.x + 0.01);
  float amount = u_fogStrength.x * 1.3 * depth / (depth + 0.3);
  float rise = max(aboveHorizon(direction), 0.0) * u_fogThinning.z;
  amount *= mix(u_fogThinning.w, 1.0, 1.0 / (1.0 + 3.0 * rise * rise));
  amount *= 1.0 - smoothstep(0.0, 1.0, (heightM - u_fogThinning.x) * u_fogThinning.y);
  // However thin the fog is, the ground has become sky by the place where it ends.
  amount = mix(amount, 1.0, u_fogStrength.y * smoothstep(0.0, 1.0, ramps.y));
  if (amount <= 0.0) return vec4(0.0);
  vec3 color = mix(u_fogHaze, skyAt(direction).rgb, mix(u_fogStrength.z, 1.0, amount));
  return vec4(color, 1.0) * amount;
}

vec4 mixFog(vec4 premultiplied, vec4 fog) {
  return vec4(premultiplied.rgb * (1.0 - fog.a) + fog.rgb * premultiplied.a, premultiplied.a);
}
`;
