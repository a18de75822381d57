import { FOG_GLSL } from '../fog-glsl.ts';
import { UNIFORMS_GLSL } from './shader-uniforms.ts';

/** What every custom shader can read and call. It goes after the code of the host program. */
export const FOG_HELPERS_GLSL: string = /* glsl */ `
${FOG_GLSL}
${UNIFORMS_GLSL}
vec3 fogRayVec() {
  return uFogRay * vec3(gl_FragCoord.xy, 1.0);
}

float fogRange(float dist) {
  return (dist - uFogParams.x) * uFogParams.y;
}

float fogOpacity(float t) {
  float rise = 1.0 - min(1.0, exp(-6.0 * t));
  return uFogColor.a * min(1.0, 1.00747 * rise * rise * rise);
}

float fogHorizonBlend(vec3 dir) {
  float rise = max(aboveHorizon(dir), 0.0) / uFogParams.w;
  return exp(-3.0 * rise * rise);
}

float fogVertical(float heightM) {
  if (uFogVertical.y <= uFogVertical.x) return 0.0;
  return smoothstep(uFogVertical.x, uFogVertical.y, heightM);
}

vec4 builtInFog(vec4 color, vec3 dir, float dist, float heightM) {
  return mixFog(color, fogAt(dir * dist / uFogParams.z, heightM));
}

// Three numbers in 0..1 for each whole cell.
vec3 cellRandom(ivec3 cell) {
  uvec3 bits = uvec3(cell) * uvec3(1597334677u, 3812015801u, 2798796415u);
  bits = (bits.x ^ bits.y ^ bits.z) * uvec3(1597334677u, 3812015801u, 2798796415u);
  return vec3((bits ^ (bits >> 15)) * 1979697957u >> 8) / 16777216.0;
}
`;

/** For a custom fog that leaves these out, and for a custom sky under the built-in fog. */
export const DEFAULT_GLSL: Record<'skyFog' | 'fogLabelFade', string> = {
  skyFog: /* glsl */ `
vec4 skyFog(vec4 color, vec3 dir) {
  return mixFog(color, vec4(skyAt(dir).rgb, 1.0) * u_fogStrength.x * fogHorizonBlend(dir));
}
`,
  fogLabelFade: /* glsl */ `
float fogLabelFade() {
  float fog = fogAt(v_fogPoint.xyz, v_fogPoint.w).a;
  return (1.0 - 0.4 * fog * fog) * (1.0 - smoothstep(0.9, 1.0, fog));
}
`,
};

export const SKY_HELPERS_GLSL: string = /* glsl */ `
vec3 tonemap(vec3 light) {
  return sqrt(1.0 - 1.0 / (1.0 + light + 0.4 * light * light));
}

// The table holds finished colours, so this undoes tonemap.
vec3 atmosphere(vec3 rayDir) {
  vec3 shown = min(skyAt(rayDir).rgb, 0.999);
  return (sqrt(1.6 / (1.0 - shown * shown) - 0.6) - 1.0) / 0.8;
}

vec4 sunDisc(vec4 color, vec3 rayDir) {
  return vec4(withSun(color.rgb, rayDir), color.a);
}

vec4 atmosphereTint(vec4 color, vec3 rayDir) {
  float elevation = asin(clamp(aboveHorizon(rayDir), 0.0, 1.0));
  float high = 1.0 - exp(-elevation / (0.0016 + 0.784 * uFogParams.w));
  color.rgb = mix(color.rgb, uFogHighColor.rgb, uFogHighColor.a * high);
  float space = smoothstep(0.55, 1.571, elevation);
  return vec4(mix(color.rgb, uFogSpaceColor.rgb, uFogSpaceColor.a * space), color.a);
}

vec4 groundBelowHorizon(vec4 color, vec3 rayDir) {
  float below = u_groundColor.a * step(aboveHorizon(rayDir), 0.0);
  return vec4(mix(color.rgb, u_groundColor.rgb, below), color.a);
}

float starAmount(vec3 rayDir) {
  vec3 place = u_toStars * rayDir * 110.0;
  vec3 random = cellRandom(ivec3(floor(place)));
  float spot = max(1.0 - 4.0 * distance(fract(place), 0.25 + 0.5 * random), 0.0);
  float shows = step(fract(97.0 * random.x), 0.25) * smoothstep(0.0, 0.1, aboveHorizon(rayDir));
  return min(3.0 * u_starIntensity * spot * shows, 1.0);
}
`;
