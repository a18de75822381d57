import type { ProgramSource } from '@alpenglow/gl';
import { SKY_GLSL } from './sky-glsl.ts';

const vertex = /* glsl */ `
uniform mat3 u_rayBasis;
uniform float u_bottom;
out vec3 v_ray;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(mix(vec2(-1.0, u_bottom), vec2(1.0), corner), 1.0, 1.0);
  v_ray = u_rayBasis * gl_Position.xyw;
}
`;

const fragment = /* glsl */ `${SKY_GLSL}
uniform vec3 u_sunDir;
// The sun's colour through the air, and how much of it shows.
uniform vec4 u_sunDisc;
uniform float u_stars;
in vec3 v_ray;
out vec4 color;

const float SUN_RADIUS = 0.0065;
const float STAR_CELLS = 70.0;

// Each cell of a grid that the celestial sphere cuts holds one star at most.
vec3 starlight(vec3 direction, float pixel) {
  vec3 cell = floor(direction * STAR_CELLS);
  uvec3 bits = uvec3(cell + STAR_CELLS) * uvec3(1597334677u, 3812015801u, 2798796415u);
  uint seed = bits.x ^ bits.y ^ bits.z;
  seed ^= seed >> 15;
  vec4 random = vec4(seed * uvec4(1597334677u, 3812015801u, 2798796415u, 1979697957u) >> 16) / 65536.0;
  vec3 star = normalize(cell + random.xyz);
  // One that strays to its cell's edge would be cut by it.
  vec3 inset = step(abs(star * STAR_CELLS - cell - 0.5), vec3(0.42));
  float spot = max(1.0 - distance(direction, star) / (1.3 * pixel), 0.0);
  // A few are bright, and most are faint.
  float magnitude = max(0.05 / (random.w + 0.02) - 0.1, 0.0);
  vec3 tint = mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.9, 0.78), random.x);
  return tint * (inset.x * inset.y * inset.z * spot * magnitude);
}

void main() {
  vec3 direction = normalize(v_ray);
  float pixel = length(dFdy(direction));
  vec4 sky = skyAt(direction);
  float rise = aboveHorizon(direction) * u_skyBearing.w;
  vec3 shown = sky.rgb + starlight(direction, pixel) * (sky.a * u_stars * step(0.0, rise));

  // The glow fades into the horizon, under which the sky must match the fog.
  float offset = distance(direction, u_sunDir);
  float disc = smoothstep(-pixel, pixel, SUN_RADIUS - offset) * smoothstep(0.0, 0.002, rise);
  float glow = smoothstep(0.0, 0.015, rise) / (1.0 + 1500.0 * offset * offset);
  shown += (1.0 - shown) * u_sunDisc.rgb * (glow * u_sunDisc.a);
  shown = mix(shown, min(u_sunDisc.rgb + vec3(0.0, 0.4, 0.45), 1.0), disc * u_sunDisc.a);

  // Interleaved gradient noise (Jimenez 2014) hides the steps of an 8-bit target.
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  color = vec4(shown + (noise - 0.5) / 255.0, 1.0);
}
`;

export const SKY_PROGRAM: ProgramSource = { name: 'sky', vertex, fragment };
