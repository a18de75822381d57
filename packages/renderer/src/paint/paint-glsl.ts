import { ENTRY_FLOATS, ROWS_PER_CHUNK, type Brush } from '@alpenglow/tiles';

/** Where each part of a layer row starts, in floats. The first nine are as in a feature's entry. */
export const ROW = {
  wholeZoomWidth: 9,
  translation: 10,
  texture: 12,
  textureMode: 16,
  brush: 19,
  /** For colour, opacity and texture: how far between a feature's two values, or -1 if shared. */
  progress: 20,
  sizesProgress: 24,
  verticalGradient: 28,
  emissive: 29,
  /** For a circle: 1 if it lies on the map, and 1 if it keeps its size on the screen. */
  pitchOptions: 30,
  floats: 32,
} as const;

/** How the ground shader shapes a row's vertices. Any other brush is 0, a fill. */
export const BRUSH_CODE: Partial<Record<Brush, number>> = { outline: 1, line: 2 };

export const FEATURE_TEXTURE_WIDTH = 1024;

/** Reads a tile's feature table, where PER_FEATURE is defined. */
export const FEATURE_GLSL: string = /* glsl */ `
#ifdef PER_FEATURE
uniform sampler2D u_features;

vec4 featureVector(uint entry, int index) {
  int texel = int(entry) * ${ENTRY_FLOATS / 4} + index;
  ivec2 place = ivec2(texel % ${FEATURE_TEXTURE_WIDTH}, texel / ${FEATURE_TEXTURE_WIDTH});
  return texelFetch(u_features, place, 0);
}

vec4 featureValue(uint entry, int index, vec4 progress, vec4 ofLayer) {
  if (all(lessThan(progress, vec4(0.0)))) return ofLayer;
  vec4 value = featureVector(entry, index);
  if (any(greaterThan(progress, vec4(0.0)))) {
    value = mix(value, featureVector(entry, index + 3), progress);
  }
  return mix(value, ofLayer, lessThan(progress, vec4(0.0)));
}
#endif
`;

/** Reads a vertex's paint. Define PER_FEATURE for a tile that has a feature table. */
export const PAINT_GLSL: string = /* glsl */ `
layout(std140) uniform Layers {
  vec4 u_rows[${(ROWS_PER_CHUNK * ROW.floats) / 4}];
};

struct Paint {
  int row;
  // Premultiplied, with the opacity applied.
  vec4 color;
  vec4 sizes;
  // The first size at the last whole zoom. Dashes keep to it, so that they do not crawl.
  float wholeZoomSize;
  vec2 translation;
  vec4 textureBox;
  // The texture's mode, its period, and the brush.
  vec4 texture;
};

${FEATURE_GLSL}

Paint readPaint(uint reference) {
  int row = int(reference % ${ROWS_PER_CHUNK}u) * ${ROW.floats / 4};
  vec4 rest = u_rows[row + 2];
  Paint paint = Paint(
    row, u_rows[row], u_rows[row + 1], rest.y, rest.zw, u_rows[row + 3], u_rows[row + 4]
  );
#ifdef PER_FEATURE
  uint entry = reference / ${ROWS_PER_CHUNK}u;
  vec4 progress = u_rows[row + 5];
  vec4 sizesProgress = u_rows[row + 6];
  paint.color = featureValue(entry, 0, progress.xxxx, paint.color);
  paint.sizes = featureValue(entry, 1, sizesProgress, paint.sizes);
  rest.x = featureValue(entry, 2, progress.yyyy, rest).x;
  if (sizesProgress.x >= 0.0) paint.wholeZoomSize = featureVector(entry, 1).x;
#ifdef TEXTURED
  if (progress.z >= 0.0) {
    paint.textureBox = featureVector(entry, 6);
    paint.texture.xyz = featureVector(entry, 7).xyz;
  }
#endif
#endif
  paint.color *= rest.x;
  return paint;
}
`;
