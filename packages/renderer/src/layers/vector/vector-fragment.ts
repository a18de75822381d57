import { TILE_CLIP_GLSL } from '../../ground/ground-canvas.ts';

export const vectorVaryings = (way: 'in' | 'out'): string => /* glsl */ `
${way} vec4 v_color;
// In widths of the soft edge. For a stroke, the way from its centre line, its outer edge, and its
// periods from a dash's middle. For a fill, the distances inside four edges.
${way} vec4 v_edge;
// How far in from the edge the ink ends again. Negative for a fill.
${way} float v_band;
#ifdef GRAZING
// That width, in tile units. In perspective only tile units interpolate, so the two above use them.
${way} float v_fade;
#endif
#ifdef DASHED
// In the same widths: half a dash, and the period, which is negative for round ends.
${way} vec2 v_dash;
#endif
#ifdef TEXTURED
// Periods along and across; the texture's mode; soft edges in one step of a dash's distance.
${way} vec4 v_repeat;
${way} vec4 v_box;
uniform sampler2D u_atlas;
#endif
#ifdef GRADIENT
${way} float v_progress;
#endif
`;

export const VECTOR_FRAGMENT_GLSL: string = /* glsl */ `
${TILE_CLIP_GLSL}
${vectorVaryings('in')}
// One over the depth from which lines grow no wider on their way to the eye.
uniform float u_capNearness;
out vec4 color;

void main() {
  color = v_color;
  float outer = v_edge.z;
  float band = abs(v_band);
#ifdef OBLIQUE
  color *= insideTile();
#endif
#ifdef GRAZING
  float fade = v_fade;
  float shrink = min(u_capNearness / gl_FragCoord.w, 1.0);
  if (v_band > 0.0 && outer > 2.0 * fade) {
    outer = mix(0.5 * fade, outer, shrink);
    band = mix(fade, band, shrink);
  }
#else
  float fade = 1.0;
#endif
#ifdef GRADIENT
  color *= rampAt(v_progress);
#endif
  float beyondDash = 0.0;
#ifdef DASHED
  float intoDash = v_dash.x - abs((v_edge.w - round(v_edge.w)) * v_dash.y);
  bool isRound = v_dash.y < 0.0;
#ifdef TEXTURED
  float mode = v_repeat.z;
  if (mode > 0.5) {
    vec4 texel = textureLod(u_atlas, v_box.xy + fract(v_repeat.xy) * v_box.zw, 0.0);
    if (mode > 2.5) color = texel * color.a;
    else intoDash = (texel.a * 255.0 - 127.5) * v_repeat.w;
    isRound = mode > 1.5;
  }
#endif
  if (isRound) beyondDash = -intoDash * fade;
  else color *= clamp(intoDash + 0.5, 0.0, 1.0);
#endif
  float inside = v_band > 0.0
    ? outer - length(vec2(max(abs(v_edge.x), beyondDash), v_edge.y))
    : min(min(v_edge.x, v_edge.y), min(v_edge.z, v_edge.w));
  color *= clamp(min(inside, band - inside) / fade, 0.0, 1.0);
}
`;
