import type { ProgramSource } from '@alpenglow/gl';
import { EM, FLAG, KIND, KIND_BITS, RECORD_TEXTURE_WIDTH } from '@alpenglow/labels';
import { SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';
import { LABEL_LIGHT_GLSL } from './label-light-glsl.ts';
import { LABEL_PAINT_GLSL } from './label-paint.ts';
import { WALK_LINE_GLSL } from './walk-line-glsl.ts';

const vertex = /* glsl */ `
${SCENE_VERTEX_GLSL}
// The corner, and the glyph's distance along its line.
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in uint a_reference;
layout(location = 3) in vec4 a_color;

uniform sampler2D u_records;
// The mesh's origin from the surface's, and a pixel, in Mercator; and the depth of the map's centre.
uniform vec4 u_origin;
// Half the screen in pixels, with y negated; device pixels in a pixel; the cosine of the pitch.
uniform vec4 u_screen;
// The directions on the ground that show as right and as down.
uniform vec4 u_axes;
// The two spans of the fade, and 1 if the map is still and level enough for crisp pictures.
uniform vec3 u_timing;
// The eye, and 1 over the surface's radius.
uniform vec4 u_viewer;

// And 1 to take the nearest one.
out vec3 v_texel;
flat out vec4 v_color;
flat out vec4 v_halo;
// In distances: the glyph's soft edge, the halo's edge and its softness. Then 1 for a picture.
flat out vec4 v_edges;

vec4 record(int at) {
  return texelFetch(u_records, ivec2(at & ${RECORD_TEXTURE_WIDTH - 1}, at >> ${Math.log2(RECORD_TEXTURE_WIDTH)}), 0);
}

vec4 project(vec2 offset, float height) {
  return u_matrix * vec4(placeOnSurface(u_surface, offset, height), 1.0);
}

// In pixels from the middle, with y down.
vec2 onScreen(vec4 clip) {
  return clip.xy / max(clip.w, 1e-6) * u_screen.xy;
}

vec2 turn(vec2 point, vec2 heading) {
  return point.x * heading + point.y * vec2(-heading.y, heading.x);
}

bool has(int bits, int bit) {
  return (bits & bit) != 0;
}

${LABEL_PAINT_GLSL}
${WALK_LINE_GLSL}
${LABEL_LIGHT_GLSL}

float faded(float opacity, bool fadesIn, float span) {
  return clamp(opacity + (fadesIn ? span : -span), 0.0, 1.0);
}

void main() {
  int kind = int(a_reference);
  int at = kind >> ${KIND_BITS};
  vec4 place = record(at);
  vec4 state = record(at + 1);
  vec4 path = record(at + 2);
  int flags = int(state.y);
  bool lies = has(flags, ${FLAG.liesOnMap});
  bool turns = has(flags, ${FLAG.turns});
  bool followsLine = has(flags, ${FLAG.followsLine});
  Paint paint = readPaint(int(state.x), int(state.w));
  if (has(kind, ${KIND.ownColor})) paint.color = a_color;

  vec2 offset = u_origin.xy + place.xy + paint.translation * u_origin.z;
  float height = place.z * u_exaggeration + place.w;
  vec3 position = placeOnSurface(u_surface, offset, height);
  vec4 clip = u_matrix * vec4(position, 1.0);
  vec2 screen = onScreen(clip);
  float pixel = u_origin.z;
#ifdef SPHERE
  float expPsi = u_surface.z * exp(-offset.y * u_surface.y);
  pixel *= surfaceCosLatitude(u_surface.z) / surfaceCosLatitude(expPsi);
#endif

  // Labels shrink with distance half as much as the map does.
  float depth = clip.w / u_origin.w;
  float nearness = 0.5 + 0.5 / depth;
  float size = paint.numbers.x / (has(flags, ${FLAG.isText}) ? ${EM}.0 : 1.0);
  float growth = min(lies ? 0.5 + 0.5 * depth : nearness, 4.0);
  float scale = has(flags, ${FLAG.hasPerspective}) ? size * growth : size;
  vec2 reach = a_corner.xy * scale + (followsLine ? vec2(0.0) : path.xy * size * nearness);
  if (lies && !turns) reach = reach.x * u_axes.xy + reach.y * u_axes.zw;

  float rise = 0.0;
  if (followsLine) {
    float slope = path.z * u_exaggeration;
    vec2 wanted = vec2(path.x + a_corner.z, path.y) * size * (lies ? 1.0 / nearness : nearness);
    Line line = Line(at, offset, height, slope, lies ? pixel : 0.0, clip);
    vec4 station = walkLine(line, int(path.w), wanted.x, wanted.y);
    rise = slope * pixel * (wanted.x + (turns ? reach.x : 0.0));
    reach = station.xy + (turns ? turn(reach, station.zw) : reach);
  }
  vec4 there = project(offset + (lies ? reach : vec2(4.0, 0.0)) * pixel, height + rise);
  if (turns && !followsLine) reach = turn(reach, normalize(onScreen(there) - screen));
  gl_Position = lies ? vec4(there.xy, 0.0, there.w) : vec4((screen + reach) / u_screen.xy, 0.0, 1.0);

  float opacity = faded(state.z, has(flags, ${FLAG.wasFadingIn}), u_timing.x);
  opacity = faded(opacity, has(flags, ${FLAG.isFadingIn}), u_timing.y) * paint.numbers.y;
  vec4 tint = vec4(1.0);
#ifdef LIT
  lightLabel(paint, tint, min(radianceAt(offset), 1.0), flags);
#endif
  opacity *= shareInSight(position, height, paint.scene.z);
  if (opacity <= 0.0 || depth <= 0.0 || scale <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

  // A distance field spans 8 texels, with the glyph's edge at 0.75. The softness is MapLibre's.
  float blur = (lies ? there.w / (u_origin.w * u_screen.w) : 1.0) / scale;
  float softness = 0.105 / u_screen.z;
  float haloEdge = 0.75 - paint.numbers.z / (8.0 * scale);
  bool isPicture = has(kind, ${KIND.picture});
  bool hasHalo = has(kind, ${KIND.halo}) && paint.numbers.z > 0.0;
  v_edges = vec4(softness * blur, haloEdge, (0.149 * paint.numbers.w + softness) * blur, isPicture);
  v_color = isPicture ? tint * opacity : paint.color * opacity * float(has(kind, ${KIND.fill}));
  v_halo = hasHalo ? paint.halo * opacity : vec4(0.0);
  v_texel = vec3(a_texel, has(kind, ${KIND.crisp}) ? u_timing.z : 0.0);
}
`;

const fragment = /* glsl */ `
uniform sampler2D u_atlas;
uniform vec2 u_texelSize;
in vec3 v_texel;
flat in vec4 v_color;
flat in vec4 v_halo;
flat in vec4 v_edges;
out vec4 color;

void main() {
  // The bias settles a tie the same way all over a picture.
  vec2 place = mix(v_texel.xy, floor(v_texel.xy - 0.002) + 0.5, v_texel.z);
  vec4 texel = textureLod(u_atlas, place * u_texelSize, 0.0);
  // Inside the glyph, inside the halo, and past the halo's inner edge: clear text stays clear.
  vec3 from = vec3(0.75 - v_edges.x, v_edges.y - v_edges.z, 0.75);
  vec3 inside = smoothstep(from, from + 2.0 * v_edges.xzz, texel.aaa);
  color = v_color * mix(inside.xxxx, texel, v_edges.w);
  color += v_halo * (min(inside.y, 1.0 - inside.z) * (1.0 - color.a));
}
`;

export const LABEL_PROGRAM: ProgramSource = { name: 'label', vertex, fragment };
