import type { ProgramSource } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import { DASH_TEXELS } from '../../paint/dash-row.ts';
import { PAINT_GLSL } from '../../paint/paint-glsl.ts';
import { OPEN_GROUND_GLSL, SCENE_FRAGMENT_GLSL, SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';

const varyings = (qualifier: 'in' | 'out'): string => /* glsl */ `
${qualifier} vec4 v_color;
// In pixels of the map: the way from the stroke's middle, and its outer and inner edges.
${qualifier} vec3 v_edge;
// Periods along, the texture's mode, and pixels in one step of a dash's distance.
${qualifier} vec3 v_repeat;
${qualifier} vec4 v_box;
${qualifier} vec4 v_fog;
#ifdef LIT
${qualifier} vec3 v_inShade;
${qualifier} vec3 v_inSun;
${qualifier} vec3 v_shadow;
${qualifier} vec2 v_shade;
#endif
`;

const vertex = /* glsl */ `
#define TEXTURED
${SCENE_VERTEX_GLSL}
${PAINT_GLSL}
${varyings('out')}
// x, y, the deck's height and the ground's.
layout(location = 0) in vec4 a_node;
// The way to the right edge, and the distance along the line.
layout(location = 1) in vec3 a_across;
// The side, 1 at the underside, and the facing: 0 up, 2 down, or a side.
layout(location = 2) in vec3 a_corner;
layout(location = 3) in uint a_paint;

// The tile's corner from the origin, a tile unit, and a pixel, all in Mercator.
uniform vec4 u_tile;
// Pixels at the last whole zoom in a tile unit.
uniform float u_wholeZoomPixels;
// 1 for slabs, the depth by which a deck comes nearer in clip space, and a pixel's angle.
uniform vec3 u_deck;
uniform float u_emissive;
uniform sampler2D u_atlas;
#ifdef LIT
uniform sampler2DArray u_shadeMaps;
uniform vec4 u_shadeWindow;
#endif

const vec3 CONCRETE = vec3(0.8, 0.79, 0.77);
// In metres: a slab's depth, what it adds to each side of its road, and its least half width.
const vec3 SLAB = vec3(1.4, 0.25, 1.2);

void main() {
  Paint paint = readPaint(a_paint);
  bool isSlab = u_deck.x > 0.0;
  float metresPerPixel = u_tile.w * u_surface.x;
  float inner = 0.5 * paint.sizes.y;
  float outer = inner > 0.0 ? inner + paint.sizes.x : 0.5 * paint.sizes.x;
  vec2 slab = SLAB.yz / metresPerPixel;
  float reach = isSlab ? max(outer + slab.x, slab.y) : outer + 1.0;
  vec2 across = a_across.xy * (a_corner.x * reach + paint.sizes.z) * u_tile.w;
  vec2 offset = u_tile.xy + a_node.xy * u_tile.z + across;
  float height = a_node.z * u_exaggeration - a_corner.y * SLAB.x;
  vec3 position = placeOnSurface(u_surface, offset, height);
  mat3 frame = surfaceFrame(u_surface, offset);

  // The terrain's mesh is only near the true ground, and a stroke must clear its slab.
  float pixel = (u_matrix * vec4(position, 1.0)).w * u_deck.z;
  gl_Position = u_matrix * vec4(position + frame[2] * pixel * (isSlab ? 0.0 : 0.3), 1.0);
  gl_Position.z -= u_deck.y;
  bool isHidden = paint.color.a <= 0.0 || paint.sizes.x <= 0.0 || paint.texture.x < 0.0;
  if (isHidden) gl_Position = vec4(0.0);

  v_color = isSlab ? vec4(CONCRETE, 1.0) : paint.color;
  v_edge = vec3(a_corner.x * reach, outer, inner > 0.0 ? inner : -1e3);
  if (isSlab) v_edge = vec3(0.0, 1e3, -1e3);
  float run = max(paint.wholeZoomSize, 1e-3) * paint.texture.y / paint.texture.z;
  float mode = isSlab ? 0.0 : paint.texture.x;
  v_repeat = vec3(a_across.z * u_wholeZoomPixels / run, mode, run / ${DASH_TEXELS}.0);
  v_box = paint.textureBox / vec2(textureSize(u_atlas, 0)).xyxy;
  v_fog = vec4(0.0);
#ifdef FOG
  v_fog = fogAt(position - u_eye, height);
#endif

  bool isSide = abs(a_corner.z) == 1.0;
#ifdef LIT
  vec3 sideways = vec3(normalize(a_across.xy) * vec2(1.0, -1.0) * a_corner.z, 0.0);
  vec3 normal = frame * (isSide ? sideways : vec3(0.0, 0.0, 1.0 - a_corner.z));
  bool hasShadeMap = u_shadeWindow.w >= 0.0;
  vec2 uv = u_shadeWindow.xy + a_node.xy * (u_shadeWindow.z / ${EXTENT}.0);
  vec4 shade = textureLod(u_shadeMaps, vec3(uv, u_shadeWindow.w), 0.0);
  shade.z -= height - a_node.w * u_exaggeration;
  v_shade = hasShadeMap ? shade.zw : ${OPEN_GROUND_GLSL}.zw;
  v_shadow = shadowCoord(position, normal);
  float daylight = daylightAt(frame[2], hasShadeMap);
  float facing = dot(normal, u_sunDir);
  // The top is lit as the ground is, so that the road keeps its colour where it leaves that.
  bool isTop = a_corner.z == 0.0;
  vec3 inShade = isTop ? groundRadiance(facing, 0.0) : solidRadiance(normal, frame[2], 0.0);
  vec3 inSun = isTop ? groundRadiance(facing, daylight) : solidRadiance(normal, frame[2], daylight);
  v_inShade = mix(inShade, vec3(1.0), isSlab ? 0.0 : u_emissive);
  v_inSun = mix(inSun, vec3(1.0), isSlab ? 0.0 : u_emissive);
#else
  v_color.rgb *= isSide ? 0.78 : 1.0 - 0.2 * a_corner.z;
#endif
}
`;

const fragment = /* glsl */ `
${SCENE_FRAGMENT_GLSL}
${varyings('in')}
uniform sampler2D u_atlas;
out vec4 color;

void main() {
  float pixel = max(fwidth(v_edge.x), 1e-3);
  float fromMiddle = abs(v_edge.x);
  float inside = min(v_edge.y - fromMiddle, fromMiddle - v_edge.z);
  float cover = clamp(inside / pixel + 0.5, 0.0, min(2.0 * v_edge.y / pixel, 1.0));
  color = v_color;
  if (v_repeat.y > 0.5) {
    vec2 uv = vec2(fract(v_repeat.x), 0.5 - 0.499 * clamp(v_edge.x / v_edge.y, -1.0, 1.0));
    vec4 texel = textureLod(u_atlas, v_box.xy + uv * v_box.zw, 0.0);
    if (v_repeat.y > 2.5) color = texel * color.a;
    else cover *= clamp((texel.a * 255.0 - 127.5) * v_repeat.z / pixel + 0.5, 0.0, 1.0);
  }
#ifdef LIT
  float pastTerrain = terrainSunlight(vec4(0.0, 0.0, v_shade), 0.0);
  color.rgb *= mix(v_inShade, v_inSun, sunlightAt(pastTerrain, v_shadow, true));
#endif
  color = vec4(color.rgb * (1.0 - v_fog.a) + v_fog.rgb * color.a, color.a) * cover;
}
`;

/** A bridge's slab, and the strokes on it. */
export const DECK_PROGRAM: ProgramSource = { name: 'deck', vertex, fragment };
