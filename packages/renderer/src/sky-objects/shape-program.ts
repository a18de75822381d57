import type { ProgramSource } from '@alpenglow/gl';

/** The most corners in one draw. */
export const CORNERS = 128;

export const KINDS = { line: 0, disc: 1, image: 2, moon: 3 };

const vertex = /* glsl */ `
uniform mat3 u_rayBasis;
// A strip of rays from the eye.
uniform vec3 u_corners[${CORNERS}];
out vec3 v_ray;
out vec2 v_corner;

void main() {
  v_ray = u_corners[gl_VertexID];
  v_corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  gl_Position = (inverse(u_rayBasis) * v_ray).xyzz;
}
`;

const fragment = /* glsl */ `
uniform int u_kind;
uniform vec4 u_color;
uniform sampler2D u_image;
// The vertical at the eye, and the sine of the horizon's elevation.
uniform vec4 u_horizon;
// Towards the sun: to the right, to the top and towards the eye.
uniform vec3 u_moonlight;
in vec3 v_ray;
in vec2 v_corner;
out vec4 color;

float sea(vec2 middle, float radius) {
  return 1.0 - smoothstep(0.5 * radius, 1.3 * radius, distance(v_corner, middle));
}

vec4 moon() {
  vec3 normal = vec3(v_corner, sqrt(max(1.0 - dot(v_corner, v_corner), 0.0)));
  float seas = max(sea(vec2(-0.6, 0.15), 0.36), sea(vec2(-0.25, 0.5), 0.26));
  seas = max(seas, max(sea(vec2(0.25, 0.42), 0.2), sea(vec2(0.48, 0.12), 0.22)));
  seas = max(seas, max(sea(vec2(0.8, 0.3), 0.12), 0.8 * sea(vec2(-0.28, -0.32), 0.22)));
  // The night side has a little earthshine, and the sky in front of it.
  float lit = mix(0.04, 1.0, smoothstep(-0.04, 0.14, dot(normal, u_moonlight)));
  return vec4(vec3(1.0 - 0.2 * seas), 1.0) * lit;
}

void main() {
  float fromMiddle = u_kind == ${KINDS.line} ? abs(v_corner.x) : length(v_corner);
  float pixel = length(vec2(dFdx(v_corner.x), dFdy(v_corner.x)));
  vec4 texel = texture(u_image, vec2(0.5, -0.5) * v_corner + 0.5);
  color = vec4(clamp((1.0 - fromMiddle) / pixel, 0.0, 1.0));
  if (u_kind == ${KINDS.image}) color = texel;
  if (u_kind == ${KINDS.moon}) color *= moon();
  color *= vec4(u_color.rgb, 1.0) * u_color.a;
  color *= smoothstep(0.0, 0.002, dot(normalize(v_ray), u_horizon.xyz) - u_horizon.w);
}
`;

export const SHAPE_PROGRAM: ProgramSource = { name: 'sky object', vertex, fragment };
