import { SCREEN_VERTEX_GLSL, type ProgramSource } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import { PAINT_GLSL, ROW } from '../../paint/paint-glsl.ts';
import { OPEN_GROUND_GLSL, SCENE_FRAGMENT_GLSL, SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';

const vertex = /* glsl */ `
${SCENE_VERTEX_GLSL}
${PAINT_GLSL}
layout(location = 0) in vec2 a_position;
// The normal's east and north parts, and 1 at the top.
layout(location = 1) in vec3 a_shape;
layout(location = 2) in uint a_paint;
// The height that the building stands on, and the ground's under this vertex.
layout(location = 3) in vec2 a_ground;

// The tile's corner from the origin, a tile unit, and a pixel, all in Mercator.
uniform vec4 u_tile;
// Metres by which walls go into the terrain, whose mesh is only near the true ground.
uniform float u_footing;

#ifndef CASTER
out vec4 v_color;
#endif

#ifdef LIT
uniform sampler2DArray u_shadeMaps;
uniform vec4 u_shadeWindow;
// What the sun adds to the colour in shade.
out vec3 v_sunGain;
out vec3 v_shadow;
// The top of the terrain's shade above the vertex, and its penumbra.
out vec2 v_shade;
#else
uniform vec3 u_lightPosition;
uniform vec4 u_lightColor;

// MapLibre's model, which styles with no sun were made under.
vec3 styleLight(vec3 color, vec3 normal, float gradient) {
  float intensity = u_lightColor.a;
  float brightest = max(1.0 - dot(color, vec3(0.2126, 0.7152, 0.0722)) + intensity, 1.0);
  float gain = mix(1.0 - intensity, brightest, clamp(dot(normal, u_lightPosition), 0.0, 1.0));
  gain *= clamp(gradient, mix(0.98, 0.7, intensity), 1.0);
  return clamp((color + 0.03) * gain * u_lightColor.rgb, 0.3 - 0.3 * u_lightColor.rgb, vec3(1.0));
}
#endif

void main() {
  Paint paint = readPaint(a_paint);
  float base = max(paint.sizes.y, 0.0);
  float top = max(paint.sizes.x, 0.0);
  vec2 ground = a_ground * u_exaggeration;
  float foot = base > 0.0 ? ground.x + base : min(ground.x, ground.y) - u_footing;
  float height = a_shape.z > 0.0 ? ground.x + top : foot;
  vec2 offset = u_tile.xy + a_position * u_tile.z + paint.translation * u_tile.w;
  vec3 position = placeOnSurface(u_surface, offset, height);
  gl_Position = paint.color.a > 0.0 ? u_matrix * vec4(position, 1.0) : vec4(0.0);

#ifndef CASTER
  bool isRoof = a_shape.xy == vec2(0.0);
  vec3 normal = isRoof ? vec3(0.0, 0.0, 1.0) : vec3(a_shape.xy / 127.0, 0.0);
  vec3 color = paint.color.rgb / max(paint.color.a, 1e-6);
  vec4 options = u_rows[paint.row + ${ROW.verticalGradient / 4}];
#ifdef LIT
  mat3 frame = surfaceFrame(u_surface, offset);
  normal = frame * normal;
  vec4 shade = ${OPEN_GROUND_GLSL};
  if (u_shadeWindow.w >= 0.0) {
    vec2 uv = u_shadeWindow.xy + a_position * (u_shadeWindow.z / ${EXTENT}.0);
    shade = textureLod(u_shadeMaps, vec3(uv, u_shadeWindow.w), 0.0);
    shade.z -= height - ground.y;
  }
  v_shade = shade.zw;
  v_shadow = shadowCoord(position, normal);
  float daylight = daylightAt(frame[2], u_shadeWindow.w >= 0.0);
  vec3 inSun = applyRadiance(color, solidRadiance(normal, frame[2], daylight), options.y);
  color = applyRadiance(color, solidRadiance(normal, frame[2], 0.0), options.y);
  v_sunGain = (inSun - color) * paint.color.a;
#else
  // As in MapLibre, walls that face due east or west have no gradient.
  bool hasGradient = options.x > 0.0 && normal.y != 0.0;
  color = styleLight(color, normal, hasGradient ? (a_shape.z + base) * sqrt(top / 150.0) : 1.0);
#endif
  v_color = vec4(color, 1.0) * paint.color.a;
#ifdef FOG
  vec4 fog = fogAt(position - u_eye, height);
  v_color = mixFog(v_color, fog);
#ifdef LIT
  v_sunGain *= 1.0 - fog.a;
#endif
#endif
#endif
}
`;

const fragment = /* glsl */ `
#ifdef CASTER
void main() {}
#else
${SCENE_FRAGMENT_GLSL}
in vec4 v_color;
out vec4 color;
#ifdef LIT
in vec3 v_sunGain;
in vec3 v_shadow;
in vec2 v_shade;
#endif

void main() {
  color = v_color;
#ifdef LIT
  float pastTerrain = terrainSunlight(vec4(0.0, 0.0, v_shade), 0.0);
  color.rgb += v_sunGain * sunlightAt(pastTerrain, v_shadow, v_sunGain.r > 0.0);
#endif
}
#endif
`;

/** Walls and roofs. With CASTER it writes depth alone, for a shadow map. */
export const EXTRUSION_PROGRAM: ProgramSource = { name: 'extrusion', vertex, fragment };

/** Copies a target to the screen. With DEPTH it hides behind, and hides, what else is in the scene. */
export const COMPOSITE_PROGRAM: ProgramSource = {
  name: 'composite',
  vertex: SCREEN_VERTEX_GLSL,
  fragment: /* glsl */ `
uniform sampler2D u_color;
uniform sampler2D u_depth;
out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  color = texelFetch(u_color, pixel, 0);
#ifdef DEPTH
  gl_FragDepth = 1.0;
  if (color.a > 0.0) gl_FragDepth = texelFetch(u_depth, pixel, 0).r;
#endif
}
`,
};
