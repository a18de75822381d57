import type { ProgramSource } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import { ROW } from '../../paint/paint-glsl.ts';
import { OPEN_GROUND_GLSL, SCENE_FRAGMENT_GLSL, SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';
import { PACK_SHADE_GLSL } from './lit-plane-program.ts';
import { PATTERN_GLSL } from './pattern.ts';
import { SOLID_GLSL, rowFloat } from './solid-glsl.ts';
import { STYLE_LIGHT_GLSL } from './style-light.ts';

const varyings = (qualifier: 'in' | 'out'): string => /* glsl */ `
// Premultiplied, in full sun.
${qualifier} vec4 v_color;
#ifdef LIT
// How much darker than its top a wall is here, or less than 0.
${qualifier} float v_gradient;
#ifdef DEFERRED
flat ${qualifier} float v_side;
#else
// What shade takes from the colour.
${qualifier} vec3 v_sunGain;
${qualifier} vec3 v_shadow;
#endif
#ifdef TERRAIN
// The top of the terrain's shade above the vertex, and its penumbra.
${qualifier} vec2 v_shade;
#endif
#endif
#ifdef WALL_OCCLUSION
// What full occlusion takes from the colour, and the height above the ground in radii.
${qualifier} vec4 v_occlusion;
#endif
#ifdef PATTERN
${qualifier} vec2 v_repeat;
flat ${qualifier} vec4 v_box;
// Fog is laid over the pattern, not multiplied by it.
${qualifier} vec3 v_haze;
#endif
`;

const vertex = /* glsl */ `
${SCENE_VERTEX_GLSL}
${SOLID_GLSL}
${varyings('out')}
// The eye, and the depth by which one rank comes nearer: a tenth of a pixel, in clip space.
uniform vec4 u_ranking;
// The strength of the occlusion of walls, and 1 over its radius.
uniform vec2 u_occlusion;

#ifdef LIT
uniform sampler2DArray u_shadeMaps;
uniform vec4 u_shadeWindow;
// The gradient's strength at the base, and the metres over which it goes.
const vec2 GRADIENT = vec2(0.1, 20.0);
// With the gradient, walls are a little darker all the way up, or at noon they would match roofs.
const float WALL_TONE = 0.06;
// What casts a shadow also hides some of the sky.
const float HIDDEN_SKY = 0.05;
${PACK_SHADE_GLSL}
#else
${STYLE_LIGHT_GLSL}
#endif

#ifdef PATTERN
${PATTERN_GLSL}
#endif

// Faces that lie in one plane are parted along their normal, by rank, in depth alone.
vec4 project(Solid solid) {
  vec4 clip = u_matrix * vec4(solid.position, 1.0);
  float facing = abs(dot(normalize(u_ranking.xyz - solid.position), solid.normal));
  // A party wall ends in the roof over it, and must not show through.
  clip.z -= (solid.isRoof ? solid.rank : solid.rank - 1.5) * u_ranking.w / max(facing, 0.1);
  return clip;
}

void main() {
  Solid solid = readSolid();
#ifdef PATTERN
  vec3 authored = vec3(1.0);
  if (!placePattern(solid)) solid.opacity = 0.0;
#elif defined(OWN_COLOR)
  vec3 authored = paintVector(a_vertex.z, 0, u_row[${ROW.progress / 4}].xxxx, u_row[0]).rgb;
#else
  vec3 authored = u_row[0].rgb;
#endif
  gl_Position = solid.opacity > 0.0 ? project(solid) : vec4(0.0);
  vec4 fog = vec4(0.0);
#ifdef FOG
  fog = fogAt(solid.position - u_eye, solid.above.x);
#endif
#ifdef DEFERRED
  solid.opacity = 1.0;
#endif
  float shown = (1.0 - fog.a) * solid.opacity;
  bool hasGradient = ${rowFloat(ROW.verticalGradient)} > 0.0;
  mat3 frame = surfaceFrame(u_surface, solid.offset);

#ifdef LIT
  vec3 normal = frame * solid.normal;
  bool hasShadeMap = false;
#ifdef TERRAIN
  hasShadeMap = u_shadeWindow.w >= 0.0;
  vec2 uv = u_shadeWindow.xy + solid.inTile * (u_shadeWindow.z / ${EXTENT}.0);
  vec4 shade = textureLod(u_shadeMaps, vec3(uv, u_shadeWindow.w), 0.0);
  v_shade = hasShadeMap ? vec2(shade.z - solid.above.z, shade.w) : ${OPEN_GROUND_GLSL}.zw;
#endif
  float emissive = ${rowFloat(ROW.emissive)};
  // A bevel turns from wall to roof, and its tone with it.
  float toning = hasGradient ? max(1.0 - emissive, 0.0) * (1.0 - solid.normal.z) : 0.0;
  authored *= 1.0 - WALL_TONE * toning;
  float daylight = daylightAt(frame[2], hasShadeMap);
  vec3 color = applyRadiance(authored, solidRadiance(normal, frame[2], daylight), emissive);
  float hidden = HIDDEN_SKY * daylight * clamp(4.0 * dot(normal, u_sunDir), 0.0, 1.0);
  vec3 skylight = solidRadiance(normal, frame[2], 0.0) * (1.0 - hidden);
  vec3 ambient = applyRadiance(authored, skylight, emissive);
#ifndef DEFERRED
  v_sunGain = (color - ambient) * shown;
  v_shadow = shadowCoord(solid.position, normal);
#endif
  v_gradient = GRADIENT.x * toning * (1.0 - fog.a) * (1.0 - solid.above.y / GRADIENT.y);
#else
  // MapLibre's sphere mirrors the part of each normal that its curve adds.
  vec3 normal = frame * vec3(solid.normal.xy, 0.0) * vec3(1.0, 1.0, -1.0);
  normal += frame[2] * solid.normal.z * vec3(-1.0, -1.0, 1.0);
  float ramp = (solid.isRaised + solid.sizes.y) * sqrt(solid.sizes.x / 150.0);
  if (solid.isRoof || !hasGradient) ramp = 1.0;
  vec3 color = styleLight(authored, normal, ramp, 1.0);
  vec3 ambient = color - styleLight(authored, normal, ramp, 0.0);
#endif

  v_color = vec4(color * shown, solid.opacity);
#ifdef PATTERN
  v_haze = fog.rgb * solid.opacity;
#else
  v_color.rgb += fog.rgb * solid.opacity;
#endif
#ifdef DEFERRED
  v_color.a = packShadeLoss(v_color.rgb, (color - ambient) * shown);
  v_side = packSide(normal);
#endif
#ifdef WALL_OCCLUSION
  v_occlusion.rgb = ambient * shown * u_occlusion.x;
  v_occlusion.w = solid.isRoof ? 1.0 : solid.above.z * u_occlusion.y;
#endif
}
`;

const fragment = /* glsl */ `
${SCENE_FRAGMENT_GLSL}
${varyings('in')}
uniform sampler2D u_atlas;
out vec4 color;

void main() {
  color = v_color;
#ifdef WALL_OCCLUSION
  float nearness = clamp(1.0 - v_occlusion.w, 0.0, 1.0);
  color.rgb -= v_occlusion.rgb * nearness * sqrt(nearness);
#endif
#ifdef DEFERRED
  color.a += v_side;
  // Some red tells a building from the ground.
  color.r = max(color.r, 0.004);
#elif defined(LIT)
  float pastTerrain = 1.0;
#ifdef TERRAIN
  pastTerrain = terrainSunlight(vec4(0.0, 0.0, v_shade), 0.0);
#endif
  color.rgb -= v_sunGain * (1.0 - sunlightAt(pastTerrain, v_shadow, v_sunGain.r > 0.0));
#endif
#ifdef LIT
  color.rgb *= 1.0 - clamp(v_gradient, 0.0, 0.15);
#endif
#ifdef PATTERN
  vec4 texel = textureLod(u_atlas, v_box.xy + fract(v_repeat) * v_box.zw, 0.0);
  color = color * texel + vec4(v_haze * texel.a, 0.0);
#endif
}
`;

/**
 * Walls and roofs, under the sun with LIT and under the style's light without. With DEFERRED they
 * take no shadow, and alpha tells `LIT_PLANE_PROGRAM` how to give them one.
 */
export const EXTRUSION_PROGRAM: ProgramSource = { name: 'extrusion', vertex, fragment };
