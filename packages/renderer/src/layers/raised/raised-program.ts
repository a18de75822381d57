import type { ProgramSource } from '@alpenglow/gl';
import { LIGHT_GLSL } from '@alpenglow/lighting';
import { RAMP_GLSL } from '../../paint/color-ramp.ts';
import { DASH_TEXELS } from '../../paint/dash-row.ts';
import { OPEN_GROUND_GLSL, SCENE_FRAGMENT_GLSL } from '../../scene-glsl.ts';
import { RAISED_VERTEX_GLSL, raisedVaryings } from './raised-vertex.ts';

const fragment = /* glsl */ `
${SCENE_FRAGMENT_GLSL}
${raisedVaryings('in')}
#ifdef GRADIENT
${RAMP_GLSL}
#endif
#ifdef LIT
${LIGHT_GLSL}
uniform sampler2DArray u_shadeMaps;
#endif
uniform sampler2D u_atlas;
out vec4 color;

// Pixels by which a neighbour must be nearer to take a fragment, so that ties have one winner.
const float TIE = 0.01;

float distanceTo(vec2 from, vec2 to) {
  vec2 way = to - from;
  vec2 here = gl_FragCoord.xy - from;
  return length(here - way * clamp(dot(here, way) / max(dot(way, way), 1e-9), 0.0, 1.0));
}

// Pixels inside the outline, given those past an end of the line and across it.
float insideEnd(int kind, float past, float across, float halfWidth, float inside) {
  if (kind == BUTT) return min(inside, -past);
  if (kind == SQUARE) return past > 0.0 ? halfWidth - max(past, across) : inside;
  if (kind != ARROW) return inside;
  vec2 flank = normalize(vec2(u_arrow.z, u_arrow.x + u_arrow.y));
  return max(inside, u_arrow.x * halfWidth - max(-past, dot(flank, vec2(past, across))));
}

void main() {
  // Each pixel goes to the nearest of three segments, so a translucent join blends once.
  float own = distanceTo(v_segment.xy, v_segment.zw);
  bool isLost =
    (v_ends.x == 0 && distanceTo(v_neighbours.xy, v_segment.xy) <= own + TIE) ||
    (v_ends.y == 0 && own > distanceTo(v_segment.zw, v_neighbours.zw) + TIE);

  float span = max(distance(v_segment.xy, v_segment.zw), 1e-3);
  vec2 way = (v_segment.zw - v_segment.xy) / span;
  vec2 here = mat2(way.x, -way.y, way.y, way.x) * (gl_FragCoord.xy - v_segment.xy);
  float share = clamp(here.x / span, 0.0, 1.0);
  vec4 stroke = mix(v_strokes[0], v_strokes[1], share);
  vec2 along = mix(v_along.xz, v_along.yw, share);
  float inside = insideEnd(v_ends.x, -here.x, abs(here.y), stroke.x, stroke.x - own);
  inside = insideEnd(v_ends.y, here.x - span, abs(here.y), stroke.x, inside);
  // An arrowhead is whole, whatever the dashes, the gap and the segments under it.
  bool isHead = inside > stroke.x - own && ((v_ends.x | v_ends.y) & ARROW) != 0;
  if (stroke.y > 0.0 && !isHead) inside = min(inside, own - stroke.y);

  color = v_color;
#ifdef GRADIENT
  color *= rampAt(along.y);
#endif
  float mode = v_texture.x;
  vec2 repeat = vec2(fract(along.x), clamp(0.5 + here.y / (2.0 * stroke.x), 0.0, 1.0));
  vec2 place = (v_box.xy + repeat * v_box.zw) / vec2(textureSize(u_atlas, 0));
  vec4 texel = textureLod(u_atlas, place, 0.0);
  if (mode > 2.5) {
    color *= texel;
  } else if ((mode > 0.5 || v_box.y != 0.0) && !isHead) {
    float phase = along.x - 0.5 * v_box.x;
    float intoDash = v_texture.y * (mode > 0.5
      ? (texel.a * 255.0 - 127.5) / ${DASH_TEXELS}.0
      : 0.5 * v_box.x - abs(phase - round(phase)));
    bool isRound = mode > 1.5 || v_box.y < 0.0;
    inside = min(inside, isRound ? stroke.x - length(vec2(own, min(intoDash, 0.0))) : intoDash);
  }

#ifdef LIT
  vec4 shade = ${OPEN_GROUND_GLSL};
  if (v_shade.z > -0.5) shade = textureLod(u_shadeMaps, v_shade.xyz, 0.0);
  float sunlight = v_light.y * sunlightAt(terrainSunlight(shade, v_shade.w), v_shadow, true);
  vec3 straight = color.rgb / max(color.a, 1e-4);
  color.rgb = applyRadiance(straight, groundRadiance(v_light.x, sunlight), v_light.z) * color.a;
#endif
#ifdef FOG
  color.rgb = color.rgb * (1.0 - v_fog.a) + v_fog.rgb * color.a;
#endif
  color *= isLost && !isHead ? 0.0 : stroke.w * clamp((inside + 0.5) / (1.0 + stroke.z), 0.0, 1.0);
}
`;

/** Lines that face the screen, each segment as a quad around its capsule. */
export const RAISED_PROGRAM: ProgramSource = {
  name: 'raised line',
  vertex: RAISED_VERTEX_GLSL,
  fragment,
};
