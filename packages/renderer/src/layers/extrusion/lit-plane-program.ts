import type { ProgramSource } from '@alpenglow/gl';
import { SCENE_FRAGMENT_GLSL, SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';
import { COVERED_SUNLIGHT } from './cover.ts';

/** Cells along a side of the screen. The ground's fog is found at their corners. */
export const PLANE_CELLS = 12;

/** A building's alpha: 6 bits for the share of its light that shade takes, and 2 for its facing. */
export const PACK_SHADE_GLSL: string = /* glsl */ `
float packShadeLoss(vec3 inSun, vec3 loss) {
  const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
  return clamp(dot(loss, LUMA) / (dot(inSun, LUMA) + 1e-6), 0.0, 0.98) * (63.0 / 255.0);
}

// 0 for a roof. For a wall, 1 to 3 from one side of the sun to the other.
float packSide(vec3 normal) {
  float across = dot(normal, u_shadowAxes[0]);
  float side = normal.z > 0.8 ? 0.0 : 1.0 + step(-0.3, across) + step(0.3, across);
  return side * (64.0 / 255.0);
}
`;

const varyings = (qualifier: 'in' | 'out'): string => /* glsl */ `
// The pixel's ray in the light's axes, one unit deep, and 1 over the depth of the ground along it.
${qualifier} vec4 v_ray;
${qualifier} vec4 v_fog;
flat ${qualifier} vec3 v_groundInShade;
flat ${qualifier} vec3 v_groundGain;
`;

const vertex = /* glsl */ `
${SCENE_VERTEX_GLSL}
${varyings('out')}
layout(location = 0) in vec2 a_node;
uniform mat3 u_rayBasis;
uniform vec3 u_viewpoint;

void main() {
  gl_Position = vec4(a_node, 0.0, 1.0);
  vec3 ray = u_rayBasis * vec3(a_node, 1.0);
  v_ray = vec4(ray * u_shadowAxes, -ray.z / u_viewpoint.z);
  v_fog = vec4(0.0);
#ifdef FOG
  v_fog = fogAt(ray / v_ray.w, 0.0);
#endif
  float daylight = daylightAt(vec3(0.0, 0.0, 1.0), false);
  v_groundInShade = groundRadiance(u_sunDir.z, 0.0);
  v_groundGain = groundRadiance(u_sunDir.z, daylight) - v_groundInShade;
}
`;

const fragment = /* glsl */ `
${SCENE_FRAGMENT_GLSL}
${varyings('in')}
uniform sampler2D u_ground;
uniform sampler2D u_solidColor;
uniform sampler2D u_solidDepth;
// 1 over the view depth is x + y × the depth buffer's value.
uniform vec2 u_unproject;
// In the light's axes: the eye, and the upward direction's y and z.
uniform vec3 u_lightEye;
uniform vec2 u_lightUp;
// The sun's light over the sky's, where the luminance of that is 1.
uniform vec3 u_sunTint;
uniform float u_opacity;
out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 solid = texelFetch(u_solidColor, pixel, 0);
  vec4 ground = texelFetch(u_ground, pixel, 0);
  // Between buildings the target is black.
  float isSolid = float(solid.r > 0.0);
  float depth = 1.0;
  if (solid.r > 0.0) depth = texelFetch(u_solidDepth, pixel, 0).r;
  float side = floor(solid.a * 3.99);
  float loss = (solid.a * 255.0 - 64.0 * side) / 63.0;

  // Towards the sun and to one side for a wall, near enough its normal to clear it.
  float isWall = min(side, 1.0);
  vec2 up = u_lightUp;
  vec2 lean = mix(up, 0.5 * up + 0.85 * vec2(up.y, -up.x), isWall);
  vec3 normal = vec3(0.85 * (side - 2.0) * isWall, lean * isSolid);
  float nearness = mix(v_ray.w, u_unproject.x + u_unproject.y * depth, isSolid);
  float sunlight = shadowSunlightOff(u_lightEye + v_ray.xyz / nearness, normal);
  float strength = u_shadowStrength;
  float shade = min((1.0 - sunlight) * strength, 1.0);

  // The lights add before they are encoded, which is about a square root.
  float kept = 1.0 - loss * shade;
  vec3 building = solid.rgb * kept * inversesqrt(mix(u_sunTint, vec3(1.0), kept * kept));
  float groundShade = mix(shade, min((1.0 - ${COVERED_SUNLIGHT}) * strength, 1.0), isSolid);
  vec3 radiance = v_groundInShade + v_groundGain * (1.0 - groundShade);
  radiance *= 1.0 - solid.a * (1.0 - isSolid);
  vec3 land = ground.rgb * mix(radiance, vec3(1.0), ground.a) * (1.0 - v_fog.a) + v_fog.rgb;
  color = vec4(mix(land, building, isSolid * u_opacity), 1.0);
#ifdef DEPTH
  gl_FragDepth = depth;
#endif
}
`;

/** Lights level ground and the buildings on it together, with one shadow lookup for each pixel. */
export const LIT_PLANE_PROGRAM: ProgramSource = { name: 'lit plane', vertex, fragment };
