import { SCREEN_VERTEX_GLSL, drawScreen, type ProgramSource, type Target } from '@alpenglow/gl';
import type { Context } from '../../context.ts';
import type { Frame } from '../../frame.ts';
import type { SolidLayer } from './solid-layer.ts';

/** CSS pixels. A wider search would leave gaps between its taps. */
const MAX_REACH = 64;

const OCCLUSION_PROGRAM: ProgramSource = {
  name: 'screen occlusion',
  vertex: SCREEN_VERTEX_GLSL,
  fragment: /* glsl */ `
uniform sampler2D u_color;
uniform sampler2D u_depth;
// 1 over the view depth is x + y × the depth buffer's value. Then the focal length in texels.
uniform vec3 u_lens;
// The strength, the radius in metres, and the most texels that it may cover.
uniform vec3 u_occlusion;
out vec4 color;

const int TAPS = 16;
// The golden angle, as a complex number.
const vec2 TURN = vec2(-0.7373689, 0.6754903);

vec3 pointAt(vec2 pixel) {
  vec2 size = vec2(textureSize(u_depth, 0));
  pixel = floor(clamp(pixel, vec2(0.0), size - 1.0));
  float depth = texelFetch(u_depth, ivec2(pixel), 0).r;
  return vec3((pixel - 0.5 * size) / u_lens.z, 1.0) / (u_lens.x + u_lens.y * depth);
}

// Of the two neighbours, the one nearer in depth is the likelier to be on the same face.
vec3 tangentAt(vec3 here, vec2 way) {
  vec3 ahead = pointAt(gl_FragCoord.xy + way) - here;
  vec3 behind = here - pointAt(gl_FragCoord.xy - way);
  bool isAhead = behind == vec3(0.0) || (ahead != vec3(0.0) && abs(ahead.z) < abs(behind.z));
  return isAhead ? ahead : behind;
}

// After McGuire and others, "Scalable Ambient Obscurance", 2012.
float occlusionHere(vec2 parity) {
  vec3 here = pointAt(gl_FragCoord.xy);
  vec3 normal = normalize(cross(tangentAt(here, vec2(0.0, 1.0)), tangentAt(here, vec2(1.0, 0.0))));
  float reach = min(u_occlusion.y * u_lens.z / here.z, u_occlusion.z);
  float radius = 1.5 * reach * here.z / u_lens.z;
  // Each pixel of a square of four takes its own taps.
  float turn = 1.5708 * (2.0 * parity.x + parity.y);
  vec2 way = vec2(cos(turn), sin(turn));
  float sum = 0.0;
  for (int tap = 0; tap < TAPS; tap++) {
    vec3 to = pointAt(gl_FragCoord.xy + way * reach * (float(tap) + 1.0) / float(TAPS)) - here;
    float gap = length(to) + 1e-6;
    sum += max(dot(to, normal) / gap - 0.15, 0.0) * max(1.0 - gap * gap / (radius * radius), 0.0);
    way = way.x * TURN + way.y * vec2(-TURN.y, TURN.x);
  }
  return min(3.0 * sum / float(TAPS), 1.0);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  color = texelFetch(u_color, pixel, 0);
  gl_FragDepth = texelFetch(u_depth, pixel, 0).r;
  vec2 parity = vec2(pixel & 1);
  float occlusion = color.a > 0.0 ? occlusionHere(parity) : 0.0;
  // The four are averaged, unless an outline runs between them.
  float depth = pointAt(gl_FragCoord.xy).z;
  occlusion -= dFdx(occlusion) * (parity.x - 0.5) * step(abs(dFdx(depth)), 0.01 * depth);
  occlusion -= dFdy(occlusion) * (parity.y - 0.5) * step(abs(dFdy(depth)), 0.01 * depth);
  color.rgb *= 1.0 - u_occlusion.x * occlusion;
}
`,
};

/** Copies a layer's target to the screen, darker where its buildings stand close to each other. */
export function drawOccluded(
  context: Context,
  frame: Frame,
  solid: SolidLayer,
  target: Target,
): void {
  const { view, pixelRatio } = frame;
  const radius = solid.value('ambient-occlusion-screen-radius');
  context.program(OCCLUSION_PROGRAM).use({
    u_color: target.color,
    u_depth: target.depth,
    u_lens: [1 / view.near, 1 / view.far - 1 / view.near, view.focalLength * pixelRatio],
    u_occlusion: [solid.screenOcclusion, Math.max(radius, 1e-3), MAX_REACH * pixelRatio],
  });
  drawScreen(context.gpu);
}
