import type { ProgramSource } from '@alpenglow/gl';
import { EXTRUDE_SCALE, GRADIENT_LENGTH, NORMAL_SCALE } from '@alpenglow/tiles';
import { TILE_CLIP_GLSL } from '../../ground/ground-canvas.ts';
import { DASH_TEXELS } from '../../paint/dash-row.ts';
import { PAINT_GLSL } from '../../paint/paint-glsl.ts';

export const GROUND_VERTEX_GLSL: string = /* glsl */ `
layout(location = 0) in vec4 a_positionAndExtrusion;
layout(location = 1) in float a_distance;
layout(location = 2) in uint a_paint;
layout(location = 3) in vec4 a_shiftSideAlong;
`;

const vertex = /* glsl */ `
#define TEXTURED
${PAINT_GLSL}
${GROUND_VERTEX_GLSL}
uniform mat4 u_matrix;
uniform vec2 u_halfSize;
uniform int u_firstRow;
// Tile units in a CSS pixel, and in one at the last whole zoom; CSS pixels in a device pixel.
uniform vec3 u_pixel;
// The tile's corner in pixels at the last whole zoom: 65536s, then the rest.
uniform vec4 u_corner;
// Mercator stretches by cosh of (x + y × tile y), which a sphere takes out again.
uniform vec2 u_stretch;
uniform sampler2D u_atlas;

out vec4 v_color;
// In widths of the soft edge: the way from the centre line, and the outer and inner edges.
out vec4 v_edge;
// Periods along and across; the texture's mode; soft edges in one step of a dash's distance.
out vec4 v_repeat;
out vec4 v_box;
#ifdef GRADIENT
out float v_progress;
#endif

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
  float mode = paint.texture.x;
  bool isFill = paint.texture.w == 0.0;
  bool isLine = paint.texture.w == 2.0;
  vec2 anchor = a_positionAndExtrusion.xy;
  vec2 shift = a_shiftSideAlong.xy / ${NORMAL_SCALE}.0;
  float side = a_shiftSideAlong.z;
  float along = a_shiftSideAlong.w / ${NORMAL_SCALE}.0;

  float stretch = cosh(u_stretch.x + u_stretch.y * anchor.y);
  float pixel = u_pixel.x * stretch;
  float devicePixel = pixel * u_pixel.z;
  vec4 sizes = isLine ? paint.sizes * pixel : vec4(0.0);
  vec2 centre = anchor + paint.translation * pixel + shift * sizes.z;
  vec4 clip = u_matrix[0] * centre.x + u_matrix[1] * centre.y + u_matrix[3];
  float feather = max(pixelAcross(clip, normalize(shift + 1e-4)), 0.02 * devicePixel);

  // A stroke too thin for the target's pixels is drawn wider and fainter, so that it never breaks.
  float width = isLine ? sizes.x : 0.8 * feather;
  float drawn = max(width, feather * min(width / devicePixel, 1.0));
  float ink = isLine ? min(inkOf(width, devicePixel) / inkOf(drawn, feather), 1.0) : 1.0;
  float middle = sizes.y > 0.0 ? 0.5 * (sizes.y + width) : 0.0;
  float outer = middle + 0.5 * (drawn + feather);
  float fade = feather + sizes.w;
  float inner = sizes.y > 0.0 ? 2.0 * middle - outer - sizes.w : -fade;
  v_edge = isFill
    ? vec4(0.0, 0.0, 1.0, -1.0)
    : vec4(abs(side) > 1.5 ? along * outer : 0.0, sign(side) * outer, outer, inner) / fade;

  bool isHidden = mode < 0.0 || (isLine && width <= 0.0);
  v_color = isHidden ? vec4(0.0) : paint.color * ink;
  vec2 extrusion = a_positionAndExtrusion.zw * (isHidden ? 0.0 : outer / ${EXTRUDE_SCALE}.0);
  gl_Position = clip + u_matrix[0] * extrusion.x + u_matrix[1] * extrusion.y;

  vec2 period = paint.texture.yz;
  float run = max(paint.wholeZoomSize, 1e-3) * u_pixel.y * period.x / period.y;
  vec2 corner = mod(mod(mod(u_corner.xy, period) * 256.0, period) * 256.0 + u_corner.zw, period);
  vec2 repeat = isLine
    ? vec2((a_distance + along * outer) / run, 0.5 + 0.499 * sign(side))
    : (corner + (anchor + extrusion) / u_pixel.y) / period;
  v_repeat = vec4(repeat, mode, run / (${DASH_TEXELS}.0 * feather));
  // MapLibre's line patterns take in the texel around the image.
  vec4 border = isLine && mode > 2.5 ? vec4(-1.0, -1.0, 2.0, 2.0) : vec4(0.0);
  v_box = (paint.textureBox + border) / vec2(textureSize(u_atlas, 0)).xyxy;
#ifdef GRADIENT
  v_progress = a_distance / ${GRADIENT_LENGTH}.0;
#endif
}
`;

const fragment = /* glsl */ `
${TILE_CLIP_GLSL}
uniform sampler2D u_atlas;

in vec4 v_color;
in vec4 v_edge;
in vec4 v_repeat;
in vec4 v_box;
#ifdef GRADIENT
in float v_progress;
#endif
out vec4 color;

void main() {
  float mode = v_repeat.z;
  float cover = insideTile();
  float beyondDash = 0.0;
  color = v_color;
#ifdef GRADIENT
  color *= rampAt(v_progress);
#endif
  if (mode > 0.5) {
    vec4 texel = textureLod(u_atlas, v_box.xy + fract(v_repeat.xy) * v_box.zw, 0.0);
    float intoDash = (texel.a * 255.0 - 127.5) * v_repeat.w;
    if (mode > 2.5) color = texel * v_color.a;
    else if (mode > 1.5) beyondDash = min(intoDash, 0.0);
    else cover *= clamp(intoDash + 0.5, 0.0, 1.0);
  }
  float fromCentre = length(vec3(v_edge.xy, beyondDash));
  color *= cover * clamp(min(v_edge.z - fromCentre, fromCentre - v_edge.w), 0.0, 1.0);
}
`;

/** Fills, their outlines, lines and backgrounds, plain, dashed or patterned. */
export const VECTOR_PROGRAM: ProgramSource = { name: 'vector', vertex, fragment };
