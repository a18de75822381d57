import type { ProgramSource } from '@alpenglow/gl';
import { EDGE_SCALE, EXTRUDE_SCALE, GRADIENT_LENGTH, NORMAL_SCALE } from '@alpenglow/tiles';
import { DASH_TEXELS } from '../../paint/dash-row.ts';
import { PAINT_GLSL } from '../../paint/paint-glsl.ts';
import { VECTOR_FRAGMENT_GLSL, vectorVaryings } from './vector-fragment.ts';

export const GROUND_VERTEX_GLSL: string = /* glsl */ `
layout(location = 0) in vec4 a_positionAndExtrusion;
layout(location = 1) in float a_distance;
layout(location = 2) in uint a_paint;
layout(location = 3) in vec4 a_shiftSideAlong;
`;

const vertex = /* glsl */ `
${PAINT_GLSL}
${GROUND_VERTEX_GLSL}
${vectorVaryings('out')}
uniform mat4 u_matrix;
uniform vec2 u_halfSize;
uniform int u_firstRow;
// Tile units in a CSS pixel, and in one at the last whole zoom; CSS pixels in a device pixel.
uniform vec3 u_pixel;
// The tile's corner in pixels at the last whole zoom: 65536s, then the rest.
uniform vec4 u_corner;
// Mercator stretches by cosh of (x + y × tile y), which a sphere takes out again.
uniform vec2 u_stretch;

// A fill's outline reaches this many pixels to each side, and fades over the last so many.
const vec2 OUTLINE = vec2(0.7, 0.52);
const float SOLID = 1e6;

vec3 onScreen(vec4 clip) {
  return vec3(clip.xy * u_halfSize, clip.w);
}

// Tile units that one pixel of the target covers, across a line with this normal.
float pixelAcross(vec4 clip, vec2 normal) {
  vec3 line = cross(onScreen(clip), onScreen(u_matrix[0] * normal.y - u_matrix[1] * normal.x));
  float rise = dot(line, onScreen(u_matrix[0] * normal.x + u_matrix[1] * normal.y));
  return clip.w * length(line.xy) / (abs(rise) + 1e-30);
}

// The ink in a stroke whose edges fade over one pixel. Hairlines get more than their width.
float inkOf(float width, float pixel) {
  return width < pixel ? (width + pixel) * (width + pixel) / (4.0 * pixel) : width;
}

void main() {
  Paint paint = readPaint(a_paint + uint(u_firstRow));
  bool isFill = paint.texture.w == 0.0;
  bool isLine = paint.texture.w == 2.0;
  bool isSmallPolygon = a_distance < 0.0;
  vec2 anchor = a_positionAndExtrusion.xy;
  vec2 outwards = a_positionAndExtrusion.zw / ${EXTRUDE_SCALE}.0;
  vec2 shift = isSmallPolygon ? outwards : a_shiftSideAlong.xy / ${NORMAL_SCALE}.0;
  float side = sign(a_shiftSideAlong.z);

  float pixel = u_pixel.x * cosh(u_stretch.x + u_stretch.y * anchor.y);
  float devicePixel = pixel * u_pixel.z;
  vec4 sizes = isLine ? paint.sizes * pixel : vec4(0.0);
  vec2 centre = anchor + paint.translation * pixel + shift * sizes.z;
  vec4 clip = u_matrix[0] * centre.x + u_matrix[1] * centre.y + u_matrix[3];
#ifdef OBLIQUE
  float feather = max(pixelAcross(clip, normalize(shift + 1e-4)), 0.02 * devicePixel);
#else
  float feather = clip.w / (u_matrix[0].x * u_halfSize.x);
#endif

  // A stroke too thin for the target's pixels is drawn wider and fainter, so that it never breaks.
  float width = sizes.x;
  float drawn = max(width, feather * min(width / devicePixel, 1.0));
  float ink = min(inkOf(width, devicePixel) / inkOf(drawn, feather), 1.0);
  float middle = sizes.y > 0.0 ? 0.5 * (sizes.y + width) : 0.0;
  float outer = isLine ? middle + 0.5 * (drawn + feather) : OUTLINE.x * feather;
  float fade = isLine ? feather + sizes.w : OUTLINE.y * feather;
#ifdef GRAZING
  v_fade = fade;
  fade = 1.0;
#endif

  if (isSmallPolygon) {
    vec4 roots = a_shiftSideAlong / ${EDGE_SCALE}.0;
    v_edge = (roots * roots + 2.0 * outer * sign(roots)) / fade;
    v_band = isFill ? -SOLID : -2.0 * outer / fade;
  } else {
    v_edge = vec4(a_shiftSideAlong.w / ${NORMAL_SCALE}.0, side, 1.0, 0.0) * (outer / fade);
    v_band = sizes.y > 0.0 ? (drawn + feather + sizes.w) / fade : SOLID;
  }

  bool isHidden = paint.texture.x < 0.0 || (isLine && width <= 0.0);
  v_color = isHidden ? vec4(0.0) : isLine ? paint.color * ink : paint.color;
  vec2 extrusion = isHidden ? vec2(0.0) : outwards * outer;
  gl_Position = clip + u_matrix[0] * extrusion.x + u_matrix[1] * extrusion.y;

#ifdef DASHED
  float mode = paint.texture.x;
  vec2 period = paint.texture.yz;
  float run = max(paint.wholeZoomSize, 1e-3) * u_pixel.y * period.x / period.y;
  vec2 dash = vec2(0.5 * paint.textureBox.x, paint.textureBox.y);
  bool isDashed = mode == 0.0 && dash.y != 0.0;
  v_dash = isDashed ? dash * run / feather : vec2(SOLID, 1.0);
  if (isDashed) v_edge.w = a_distance / run - dash.x;
#endif
#ifdef TEXTURED
  vec2 corner = mod(mod(mod(u_corner.xy, period) * 256.0, period) * 256.0 + u_corner.zw, period);
  vec2 repeat = isLine
    ? vec2(a_distance / run, 0.5 - 0.499 * side)
    : (corner + (anchor + extrusion) / u_pixel.y) / period;
  v_repeat = vec4(repeat, mode, run / (${DASH_TEXELS}.0 * feather));
  // MapLibre's line patterns take in the texel around the image.
  vec4 border = isLine && mode > 2.5 ? vec4(-1.0, -1.0, 2.0, 2.0) : vec4(0.0);
  v_box = (paint.textureBox + border) / vec2(textureSize(u_atlas, 0)).xyxy;
#endif
#ifdef GRADIENT
  v_progress = a_distance / ${GRADIENT_LENGTH}.0;
#endif
}
`;

/**
 * Fills, their outlines, lines and backgrounds. DASHED adds simple dashes, TEXTURED with it adds
 * patterns and intricate dashes, OBLIQUE adds what a turned or pitched view needs, and GRAZING
 * what one near the horizon does.
 */
export const VECTOR_PROGRAM: ProgramSource = {
  name: 'vector',
  vertex,
  fragment: VECTOR_FRAGMENT_GLSL,
};
