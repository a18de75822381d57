import { TERRAIN_SHADE_GLSL } from '@alpenglow/elevation';
import { FOG_GLSL } from '@alpenglow/fog-sky';
import type { Uniforms } from '@alpenglow/gl';
import { LIGHT_GLSL } from '@alpenglow/lighting';
import { SURFACE_GLSL } from '@alpenglow/projection';
import { SHADOW_FRAGMENT_GLSL, SHADOW_VERTEX_GLSL } from '@alpenglow/shadows';
import { COVER_GLSL } from './layers/extrusion/cover.ts';
import { STYLE_FOG_GLSL } from './style-sky/fog-glsl.ts';

/** The variant and uniforms of `SCENE_VERTEX_GLSL` and `SCENE_FRAGMENT_GLSL` for one frame. */
export interface Scene {
  defines: { SPHERE: boolean; LIT: boolean; FOG: boolean } & Record<string, boolean>;
  uniforms: Uniforms;
}

/** For the vertex stage of whatever stands in the scene. Variants: SPHERE, LIT and FOG. */
export const SCENE_VERTEX_GLSL: string = /* glsl */ `
${SURFACE_GLSL}
uniform mat4 u_matrix;
uniform vec4 u_surface;
uniform float u_exaggeration;

#ifdef FOG
#ifdef STYLE_FOG
${STYLE_FOG_GLSL}
#else
${FOG_GLSL}
#endif
uniform vec3 u_eye;
#endif

#ifdef LIT
${LIGHT_GLSL}
${SHADOW_VERTEX_GLSL}
// The sines of the sun's height between which its light goes, with terrain shade and without.
uniform vec4 u_sunset;

float daylightAt(vec3 up, bool hasTerrainShade) {
  vec2 sunset = hasTerrainShade ? u_sunset.xy : u_sunset.zw;
  return smoothstep(sunset.x, sunset.y, dot(up, u_sunDir));
}
#endif
`;

export const SCENE_FRAGMENT_GLSL: string = /* glsl */ `
#ifdef LIT
${TERRAIN_SHADE_GLSL}
${SHADOW_FRAGMENT_GLSL}
uniform float u_shadowStrength;
#ifdef COVERED
${COVER_GLSL}
#endif

// Two shadows on one spot are no darker than one.
float sunlightAt(float pastTerrain, vec3 shadowCoord, bool facesSun) {
  float share = pastTerrain;
#ifdef CASCADES
#ifdef COVERED
  float cover = coverHere();
  float pastBuildings = 1.0;
  if (facesSun && share > 0.0 && cover < 1.0) pastBuildings = shadowSunlight(shadowCoord);
  share = min(share, mix(pastBuildings, COVERED_SUNLIGHT, cover));
#else
  if (facesSun && share > 0.0) share = min(share, shadowSunlight(shadowCoord));
#endif
#endif
  return mix(1.0, share, u_shadowStrength);
}
#endif
`;

/** Texel of a shade map for level ground in the sun. */
export const OPEN_GROUND_GLSL = 'vec4(0.0, 0.0, -1.0, 1.0)';
