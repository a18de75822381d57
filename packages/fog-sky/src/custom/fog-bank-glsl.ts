import { BILLOW_PERIOD } from './shader-uniforms.ts';

/** The fog of a `verticalRange`: a sea with billows on its top, and wisps along its shore. */
export const FOG_BANK_GLSL: string = /* glsl */ `
// Value noise in -1..1, and its gradient.
vec3 billow(vec2 place) {
  ivec2 low = ivec2(floor(place)) & ${BILLOW_PERIOD - 1};
  ivec2 high = (low + 1) & ${BILLOW_PERIOD - 1};
  uvec4 bits = uvec4(low.x, high.x, low.x, high.x) * 1597334677u;
  bits ^= uvec4(low.yy, high.yy) * 3812015801u;
  vec4 corners = vec4((bits ^ (bits >> 15)) * 1979697957u >> 8) / 8388608.0 - 1.0;
  vec2 t = fract(place);
  vec2 eased = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
  vec2 rate = 30.0 * t * t * (t - 1.0) * (t - 1.0);
  vec2 rows = mix(corners.xz, corners.yw, eased.x);
  vec2 rises = corners.yw - corners.xz;
  vec2 gradient = rate * vec2(mix(rises.x, rises.y, eased.y), rows.y - rows.x);
  return vec3(mix(rows.x, rows.y, eased.y), gradient);
}

// Each octave is turned and scaled by whole numbers, which hides the grid and keeps the period.
vec3 billows(vec2 place, float blur) {
  vec3 sum = vec3(0.0);
  mat2 turn = mat2(1.0);
  float scale = 1.0;
  for (int octave = 0; octave < 4; octave++) {
    vec3 each = billow(turn * place) * (1.0 - smoothstep(0.1, 0.5, blur * scale));
    sum += vec3(each.x, each.yz * turn / scale) / sqrt(scale);
    turn = mat2(2.0, 1.0, -1.0, 2.0) * turn;
    scale *= 2.236;
  }
  return sum;
}

vec4 applyFog(vec4 color, vec3 dir, float dist, float heightM) {
#ifdef FOG_LABEL
  // A label only fades, as in the built-in fog.
  return color;
#endif
  vec3 fromEye = dir * dist / uFogParams.z;
  float depth = uFogVertical.y - uFogVertical.x;
  float overTop = uFogVertical.w - uFogVertical.x - 0.5 * depth;
  // Billows lie where the ray comes down into the bank.
  vec2 entry = fromEye.xy * clamp(overTop / max(uFogVertical.w - heightM, 1.0), 0.0, 1.0);
  vec2 place = u_billowFrame.xy + entry * u_billowFrame.z;
  vec3 top = billows(place, length(fwidth(place))) * smoothstep(0.0, depth + 100.0, overTop);

  float level = clamp((heightM - uFogVertical.x) / depth, 0.0, 1.0);
  vec4 fog = fogAt(fromEye, heightM - top.x * depth * level * (1.0 - level));
  // A low sun gives more relief, but fog scatters too much light for black shade.
  float shade = 0.3 * (dot(top.yz, u_sunDir.xy) * 0.16 / (max(u_sunDir.z, 0.0) + 0.25) - top.x);
  fog.rgb *= mix(vec3(1.0), u_fogShade, clamp(shade, -0.5, 1.0));
  return mixFog(color, vec4(min(fog.rgb, fog.a), fog.a));
}
`;
