/** Compositing and Blending Level 1, section 10. `b` is the backdrop and `s` the layer. */
export const BLEND_FUNCTIONS_GLSL: string = /* glsl */ `
vec3 hardLight(vec3 b, vec3 s) {
  return mix(2.0 * b * s, 1.0 - 2.0 * (1.0 - b) * (1.0 - s), step(0.5, s));
}

vec3 softLight(vec3 b, vec3 s) {
  vec3 lifted = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
  return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lifted - b, step(0.5, s));
}

vec3 dodge(vec3 b, vec3 s) {
  return min(b / max(1.0 - s, 1e-6), 1.0);
}

float luminosity(vec3 c) {
  return dot(c, vec3(0.3, 0.59, 0.11));
}

vec2 extremes(vec3 c) {
  return vec2(min(c.r, min(c.g, c.b)), max(c.r, max(c.g, c.b)));
}

// Out of gamut, the colour gives up saturation and keeps the luminosity.
vec3 withLuminosityOf(vec3 c, vec3 model) {
  float level = luminosity(model);
  vec3 chroma = c - luminosity(c);
  vec2 room = vec2(level, 1.0 - level) / max(abs(extremes(chroma)), 1e-6);
  return level + chroma * min(min(room.x, room.y), 1.0);
}

vec3 withSaturationOf(vec3 c, vec3 model) {
  vec2 own = extremes(c);
  vec2 wanted = extremes(model);
  return (c - own.x) * (wanted.y - wanted.x) / max(own.y - own.x, 1e-6);
}
`;

/** Each mode's mixed colour, from straight colours `b` and `s`. */
export const BLEND_MODES: Record<string, string> = {
  multiply: 'b * s',
  screen: 'b + s - b * s',
  overlay: 'hardLight(s, b)',
  darken: 'min(b, s)',
  lighten: 'max(b, s)',
  'color-dodge': 'dodge(b, s)',
  'color-burn': '1.0 - dodge(1.0 - b, 1.0 - s)',
  'hard-light': 'hardLight(b, s)',
  'soft-light': 'softLight(b, s)',
  difference: 'abs(b - s)',
  exclusion: 'b + s - 2.0 * b * s',
  hue: 'withLuminosityOf(withSaturationOf(s, b), b)',
  saturation: 'withLuminosityOf(withSaturationOf(b, s), b)',
  color: 'withLuminosityOf(s, b)',
  luminosity: 'withLuminosityOf(b, s)',
  'plus-lighter': 'b + s',
};
