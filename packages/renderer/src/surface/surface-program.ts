import type { ProgramSource } from '@alpenglow/gl';
import { LIGHT_GLSL, LIGHT_TABLE_GLSL } from '@alpenglow/lighting';
import { OPEN_GROUND_GLSL, SCENE_FRAGMENT_GLSL, SCENE_VERTEX_GLSL } from '../scene-glsl.ts';
import { PATCH_CELLS, PATCH_NODES } from './patch.ts';
import { WIDE_VERTEX_GLSL } from './wide-light.ts';

/** Patches whose heights lie side by side in one row of the height texture. */
export const PATCHES_PER_ROW = 16;

const vertex = /* glsl */ `
${SCENE_VERTEX_GLSL}
const float CELLS = ${PATCH_CELLS}.0;

layout(location = 0) in vec2 a_node;
// The corner and cell size in Mercator, from a lattice point near the origin, so that neighbours
// compute a shared node to the same bit. Then -1 or 1 for the cap from this patch to a pole.
layout(location = 1) in vec4 a_patch;
layout(location = 2) in vec4 a_steps;
// Corner, side and layer of the patch in its drape page, and in its shade map.
layout(location = 3) in vec4 a_page;
layout(location = 4) in vec4 a_shade;

// Stacks lie on each other at equal depth.
invariant gl_Position;

uniform vec2 u_lattice;
uniform sampler2D u_heights;
uniform vec3 u_poles[2];

out vec3 v_page;
#ifdef HOOK
out vec4 v_ground;
#endif
#if defined(LIT) || defined(HOOK)
out vec4 v_shade;
#endif
#ifdef LIT
out vec3 v_shadow;
#endif
#ifdef WIDE
${WIDE_VERTEX_GLSL}
out vec3 v_sun;
#endif
#ifdef FOG
out vec4 v_fog;
#endif

// Moves a node of an edge onto the nearest one that a coarser neighbour has too.
vec2 stitch(vec2 node) {
  vec2 first = vec2(equal(node.yx, vec2(0.0)));
  vec2 last = vec2(equal(node.yx, vec2(CELLS)));
  vec2 steps = max(vec2(1.0), first * a_steps.yx + last * a_steps.wz);
  // Ties go towards the nearer corner, so that no corner triangle turns over.
  return floor(node / steps + 0.49 + 0.02 * step(0.5 * CELLS, node)) * steps;
}

void main() {
  vec2 node = a_node;
  float poleward = 0.0;
#ifdef SPHERE
  poleward = abs(a_patch.w) * (a_patch.w < 0.0 ? CELLS - node.y : node.y) / CELLS;
  if (a_patch.w != 0.0) node.y = a_patch.w < 0.0 ? 0.0 : CELLS;
#endif
  node = stitch(node);
  int column = gl_InstanceID % ${PATCHES_PER_ROW} * ${PATCH_NODES};
  column += int(node.y * (CELLS + 1.0) + node.x);
  float metres = texelFetch(u_heights, ivec2(column, gl_InstanceID / ${PATCHES_PER_ROW}), 0).r;
  float height = metres * u_exaggeration;
  vec2 offset = (a_patch.xy + node * a_patch.z) + u_lattice;
  vec3 position = placeOnSurface(u_surface, offset, height);
#ifdef SPHERE
  if (poleward > 0.0) position = mix(position, a_patch.w < 0.0 ? u_poles[0] : u_poles[1], poleward);
#endif
  gl_Position = u_matrix * vec4(position, 1.0);

  vec2 uv = node / CELLS;
  v_page = vec3(a_page.xy + uv * a_page.z, a_page.w);
#if defined(LIT) || defined(HOOK)
  v_shade = vec4(a_shade.xy + uv * a_shade.z, a_shade.w, 1.0);
#endif
#ifdef HOOK
  v_ground = vec4(position, metres);
#endif
#ifdef LIT
  v_shade.w = daylightAt(vec3(0.0, 0.0, 1.0), a_shade.w >= 0.0);
  v_shadow = shadowCoord(position, vec3(0.0));
#endif
#ifdef WIDE
  v_sun = sunAt(offset, poleward * a_patch.w);
#endif
#ifdef FOG
  v_fog = fogAt(position - u_eye, height);
#endif
}
`;

const fragment = (hook: string): string => /* glsl */ `
${SCENE_FRAGMENT_GLSL}
#ifdef DRAPED
uniform sampler2DArray u_ground;
#else
uniform sampler2D u_ground;
#endif
in vec3 v_page;
out vec4 color;

#if defined(LIT) || defined(HOOK)
uniform sampler2DArray u_shadeMaps;
in vec4 v_shade;
#endif
#ifdef LIT
${LIGHT_GLSL}
uniform float u_emissive;
in vec3 v_shadow;
#endif
#ifdef WIDE
${LIGHT_TABLE_GLSL}
uniform sampler2D u_lightTable;
uniform float u_sunSpread;
uniform vec4 u_sunset;
in vec3 v_sun;
#endif
#ifdef FOG
in vec4 v_fog;
#endif
${hook}

void main() {
#ifdef DRAPED
  color = texture(u_ground, v_page);
#else
  color = texelFetch(u_ground, ivec2(gl_FragCoord.xy), 0);
#endif
#if defined(LIT) || defined(HOOK)
  vec4 shade = ${OPEN_GROUND_GLSL};
#ifdef DRAPED
  if (v_shade.z > -0.5) shade = textureLod(u_shadeMaps, v_shade.xyz, 0.0);
#endif
#endif
#ifdef HOOK
  color = hookedColor(color, shade);
#endif
#ifdef LIT
#ifdef WIDE
  vec3 sun = normalize(v_sun);
  mat3 light = lightFromTable(u_lightTable, sun);
#else
  vec3 sun = u_sunDir;
  mat3 light = u_groundLight;
#endif
  float facing = dot(terrainNormal(shade), sun);
  float sunlight = v_shade.w * sunlightAt(terrainSunlight(shade, 0.0), v_shadow, facing > 0.0);
#ifdef WIDE
  // Cast shade is made for the sun at the centre alone.
  sunlight = mix(sunlight, smoothstep(u_sunset.z, u_sunset.w, sun.z), u_sunSpread);
#endif
  vec3 radiance = groundRadianceUnder(light, sun.z, facing, sunlight);
#ifdef OVERLAY
  color.rgb = applyRadiance(color.rgb / max(color.a, 1e-4), radiance, u_emissive) * color.a;
#else
  color = vec4(applyRadiance(color.rgb, radiance, color.a), 1.0);
#endif
#endif
#ifdef FOG
  color.rgb = color.rgb * (1.0 - v_fog.a) + v_fog.rgb * color.a;
#endif
}
`;

/**
 * The ground. With DRAPED its colour comes from pages, and without, from a picture of the screen.
 * With WIDE each place has its own sun. With HOOK, `hook` defines `hookedColor`.
 */
export function surfaceProgram(name: string, hook = ''): ProgramSource {
  return { name, vertex, fragment: fragment(hook) };
}
