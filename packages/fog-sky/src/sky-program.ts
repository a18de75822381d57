import type { ProgramSource } from '@alpenglow/gl';
import { SKY_GLSL } from './sky-glsl.ts';

/** Vertices before this one are the sky's quad. Each from here on is a star, drawn as a point. */
export const FIRST_STAR = 4;

const vertex = /* glsl */ `
uniform mat3 u_rayBasis;
uniform float u_bottom;
// The stars' gain, and their size in pixels.
uniform vec2 u_stars;
uniform mat3 u_starFrame;
out vec3 v_ray;
flat out vec3 v_star;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(mix(vec2(-1.0, u_bottom), vec2(1.0), corner), 1.0, 1.0);
  v_ray = u_rayBasis * gl_Position.xyw;
  v_star = vec3(0.0);
  gl_PointSize = u_stars.y;
  if (gl_VertexID < ${FIRST_STAR}) return;

  uvec3 bits = uint(gl_VertexID) * uvec3(1597334677u, 3812015801u, 2798796415u);
  bits = (bits ^ (bits.yzx >> 15)) * 1979697957u;
  vec3 random = vec3(bits >> 8) / 16777216.0;
  float sine = 2.0 * random.x - 1.0;
  float azimuth = 6.283185 * random.y;
  v_ray = u_starFrame * vec3(sqrt(1.0 - sine * sine) * vec2(sin(azimuth), cos(azimuth)), sine);
  gl_Position = (inverse(u_rayBasis) * v_ray).xyzz;
  // A few are bright, and most are faint.
  float brightness = u_stars.x * min(pow(60.0 / float(gl_VertexID), 0.45), 0.9);
  v_star = brightness * mix(vec3(0.72, 0.84, 1.0), vec3(1.0, 0.9, 0.76), random.z);
}
`;

const fragment = /* glsl */ `${SKY_GLSL}
uniform vec3 u_sunDir;
// The sun's colour through the air, and how much of it shows.
uniform vec4 u_sunDisc;
in vec3 v_ray;
flat in vec3 v_star;
out vec4 color;

// Half as large again as the real one, which looks too small on a screen.
const float SUN_RADIUS = 0.007;

vec3 withSun(vec3 shown, vec3 direction) {
  // The glow fades into the horizon, under which the sky must match the fog.
  float rise = aboveHorizon(direction) * u_skyBearing.w;
  float offset = distance(direction, u_sunDir);
  float disc = smoothstep(-0.001, 0.001, SUN_RADIUS - offset) * smoothstep(0.0, 0.002, rise);
  float glow = smoothstep(0.0, 0.015, rise) / (1.0 + 1500.0 * offset * offset);
  shown += (1.0 - shown) * u_sunDisc.rgb * (glow * u_sunDisc.a);
  return mix(shown, min(u_sunDisc.rgb + vec3(0.0, 0.55, 0.7), 1.0), disc * u_sunDisc.a);
}

void main() {
  vec3 direction = normalize(v_ray);
  vec4 sky = skyAt(direction);
  float spot = max(1.0 - 2.2 * length(gl_PointCoord - 0.5), 0.0);
  bool isStar = v_star.b > 0.0 && aboveHorizon(direction) > 0.0;
  vec3 shown = withSun(sky.rgb + v_star * (isStar ? spot * sky.a : 0.0), direction);

  // Interleaved gradient noise (Jimenez 2014) hides the steps of an 8-bit target.
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  color = vec4(shown + (noise - 0.5) / 255.0, 1.0);
}
`;

export const SKY_PROGRAM: ProgramSource = { name: 'sky', vertex, fragment };
