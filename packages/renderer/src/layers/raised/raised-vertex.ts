import { EXTENT, RAISED_FLAG, RAISED_FLOATS } from '@alpenglow/tiles';
import { PAINT_GLSL } from '../../paint/paint-glsl.ts';
import { SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';
import { POINT_TEXTURE_WIDTH } from './raised-geometry.ts';

/** Cells along a tile's side, each of which may lie in another of the terrain's shade maps. */
export const SHADE_CELLS = 4;

export const raisedVaryings = (way: 'in' | 'out'): string => /* glsl */ `
const int ENDS = ${RAISED_FLAG.fromSea - 1};
const int BUTT = ${RAISED_FLAG.butt};
const int SQUARE = ${RAISED_FLAG.square};
const int ARROW = ${RAISED_FLAG.arrow};
// An arrowhead's inradius, tip and wing, in half widths.
uniform vec3 u_arrow;

// In device pixels: the segment's ends, and the points before and after it.
flat ${way} vec4 v_segment;
flat ${way} vec4 v_neighbours;
flat ${way} ivec2 v_ends;
flat ${way} vec4 v_box;
// The texture's mode, and its period in device pixels.
flat ${way} vec2 v_texture;
// Half the width and half the gap, the blur, and the ink, at each end.
flat ${way} mat2x4 v_strokes;
// Periods of the texture at each end, then the line's progress at each.
flat ${way} vec4 v_along;
${way} vec4 v_color;
#ifdef LIT
${way} vec4 v_shade;
${way} vec3 v_shadow;
// The normal's share towards the sun, the daylight, and the emissive strength.
${way} vec3 v_light;
#endif
#ifdef FOG
${way} vec4 v_fog;
#endif
`;

export const RAISED_VERTEX_GLSL: string = /* glsl */ `
#define TEXTURED
${SCENE_VERTEX_GLSL}
${PAINT_GLSL}
${raisedVaryings('out')}
uniform sampler2D u_points;
// The tile's corner from the origin, a tile unit, and a pixel, all in Mercator.
uniform vec4 u_tile;
uniform vec4 u_area;
uniform vec3 u_viewer;
uniform vec2 u_halfSize;
// The depths of the near plane and the map's centre, the focal length and the pixel ratio.
uniform vec4 u_lens;
// Tile units in a CSS pixel at the last whole zoom, the layer's opacity and its emissive strength.
uniform vec3 u_layer;
uniform vec4 u_shadeWindows[${SHADE_CELLS ** 2}];

vec4 read(int point, int part) {
  int texel = max(point, 0) * ${RAISED_FLOATS / 4} + part;
  ivec2 place = ivec2(texel % ${POINT_TEXTURE_WIDTH}, texel / ${POINT_TEXTURE_WIDTH});
  return texelFetch(u_points, place, 0);
}

vec2 offsetOf(vec4 place, Paint paint) {
  return u_tile.xy + place.xy * u_tile.z + (paint.translation + place.zw * paint.sizes.z) * u_tile.w;
}

// The position, and the height above the sea.
vec4 positionOf(int point, Paint paint, bool isFromSea) {
  vec2 heights = read(point, 1).xy;
  float height = (heights.x + (isFromSea ? 0.0 : heights.y)) * u_exaggeration;
  return vec4(placeOnSurface(u_surface, offsetOf(read(point, 0), paint), height), height);
}

float depthOf(vec4 position) {
  return (u_matrix * vec4(position.xyz, 1.0)).w;
}

// How far along the way to the other end a point must move, to lie before the near plane.
float shareBehind(vec4 position, vec4 other) {
  float lack = u_lens.x - depthOf(position);
  return lack > 0.0 ? lack / max(depthOf(other) - depthOf(position), lack) : 0.0;
}

vec2 pixelOf(vec4 position, vec4 other) {
  vec4 clip = u_matrix * vec4(mix(position, other, shareBehind(position, other)).xyz, 1.0);
  return (clip.xy / clip.w + 1.0) * u_halfSize;
}

// A line thins with distance, and is never wider than stated. Under a pixel it fades instead.
vec4 strokeAt(vec4 position, Paint paint) {
  vec4 sizes = paint.sizes * u_lens.w * u_lens.y / max(depthOf(position), u_lens.y);
  float width = max(sizes.x, 1.0);
  float outer = sizes.y > 0.0 ? 0.5 * sizes.y + width : 0.5 * width;
  return vec4(outer, 0.5 * sizes.y, sizes.w, min(sizes.x, 1.0));
}

void main() {
  int point = gl_VertexID >> 2;
  int end = gl_VertexID >> 1 & 1;
  vec4 start = read(point, 2);
  vec4 finish = read(point + 1, 2);
  Paint paint = readPaint(uint(start.z));
  bool isFromSea = (int(start.w) & ${RAISED_FLAG.fromSea}) != 0;
  v_ends = ivec2(start.w, finish.w) & ENDS;

  vec4 a = positionOf(point, paint, isFromSea);
  vec4 b = positionOf(point + 1, paint, isFromSea);
  v_segment = vec4(pixelOf(a, b), pixelOf(b, a));
  v_neighbours = vec4(
    pixelOf(positionOf(point - int(v_ends.x == 0), paint, isFromSea), a),
    pixelOf(positionOf(point + 1 + int(v_ends.y == 0), paint, isFromSea), b)
  );
  v_strokes = mat2x4(strokeAt(a, paint), strokeAt(b, paint));
  vec2 cut = vec2(shareBehind(a, b), 1.0 - shareBehind(b, a));
  float period = max(paint.wholeZoomSize, 1e-3) * u_layer.x * paint.texture.y / paint.texture.z;
  v_along = mix(start.xxyy, finish.xxyy, cut.xyxy) / vec4(period, period, 1.0, 1.0);
  float span = distance(v_segment.xy, v_segment.zw);
  v_box = paint.textureBox;
  v_texture = vec2(paint.texture.x, span / max(v_along.y - v_along.x, 1e-9));
  v_color = paint.color * u_layer.y;

  vec2 way = span > 1e-3 ? (v_segment.zw - v_segment.xy) / span : vec2(1.0, 0.0);
  float reach = max(v_strokes[0].x, v_strokes[1].x);
  reach = reach * (((v_ends.x | v_ends.y) & ARROW) != 0 ? max(u_arrow.y, u_arrow.z) : 1.0) + 1.0;
  vec2 corner = vec2(end, gl_VertexID & 1) * 2.0 - 1.0;
  vec2 pixel = end == 0 ? v_segment.xy : v_segment.zw;
  pixel += (way * corner.x + vec2(-way.y, way.x) * corner.y) * reach;

  vec4 position = mix(a, b, cut[end]);
  vec4 place = read(point + end, 0);
  vec4 ground = read(point + end, 1) * u_exaggeration;
  mat3 frame = surfaceFrame(u_surface, offsetOf(place, paint));
  vec3 normal = frame * normalize(vec3(-ground.zw, 1.0));
  vec3 toViewer = u_viewer - position.xyz;
  float above = position.w - ground.y;
  // Nearer by as much as its own slope is under its edge, or is off in the mesh. So only other
  // ground can hide it, and on a slope that faces away it gains nothing.
  float facing = dot(normalize(toViewer), normal);
  float thickness = (reach / u_lens.w + 3.0) / u_lens.z - max(above, 0.0) / length(toViewer);
  float lead = facing > -0.05 ? clamp(thickness / max(facing, 0.05), 0.0, 0.04) : 0.0;
  vec4 nearer = u_matrix * vec4(position.xyz + toViewer * lead, 1.0);
  gl_Position = vec4(pixel / u_halfSize - 1.0, max(nearer.z / nearer.w, -1.0), 1.0);

  vec2 middle = 0.5 * (read(point, 0).xy + read(point + 1, 0).xy);
  bool isInArea = step(u_area, middle.xyxy) == vec4(1.0, 1.0, 0.0, 0.0);
  if (!isInArea || cut.x >= cut.y || paint.texture.x < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

#ifdef LIT
  vec2 cells = vec2(${SHADE_CELLS / EXTENT});
  vec2 cell = clamp(floor(middle * cells), 0.0, ${SHADE_CELLS - 1}.0);
  vec4 window = u_shadeWindows[int(cell.y) * ${SHADE_CELLS} + int(cell.x)];
  v_shade = vec4(window.xy + (place.xy * cells - cell) * window.z, window.w, max(above, 0.0));
  v_shadow = shadowCoord(position.xyz, vec3(0.0));
  // Off the ground, a line is lit as level ground is.
  float sunward = dot(mix(normal, frame[2], smoothstep(1.0, 5.0, above)), u_sunDir);
  v_light = vec3(sunward, daylightAt(frame[2], window.w >= 0.0), u_layer.z);
#endif
#ifdef FOG
  v_fog = fogAt(-toViewer, position.w);
#endif
}
`;
