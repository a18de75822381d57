import { MAX_PATH_POINTS, RECORD_TEXELS } from '@alpenglow/labels';

/** Finds a glyph's place on its line, for any camera. `walkPath` in the labels package is its twin. */
export const WALK_LINE_GLSL: string = /* glsl */ `
struct Line {
  int record;
  // The anchor, from the origin in Mercator; its height; and the rise in a Mercator unit.
  vec2 offset;
  float height;
  float slope;
  // A pixel in Mercator, for a label that lies on the map; 0 for one that stands upright.
  float pixel;
  vec4 clip;
};

// In pixels from the anchor, on the map or on the screen.
vec2 linePoint(Line line, int index, float way) {
  vec4 pair = record(line.record + ${RECORD_TEXELS} + index);
  vec2 point = way > 0.0 ? pair.xy : pair.zw;
#ifdef UPRIGHT_LINES
  if (line.pixel == 0.0) {
    float height = line.height + way * line.slope * length(point);
    vec4 clip = project(line.offset + point, height);
    // A point behind the eye is drawn back towards the anchor.
    float share = 0.9 * line.clip.w / max(line.clip.w - clip.w, 0.9 * line.clip.w);
    return onScreen(mix(line.clip, clip, share)) - onScreen(line.clip);
  }
#endif
  return point / line.pixel;
}

// The place that is some pixels along a line and to its right, and the line's direction there.
// Past its end, the line runs straight on.
vec4 walkLine(Line line, int counts, float along, float gap) {
  float way = along < 0.0 ? -1.0 : 1.0;
  int count = min(along < 0.0 ? counts >> 8 : counts & 255, ${MAX_PATH_POINTS});
  float left = abs(along);
  vec2 corner = linePoint(line, 0, way);
  vec2 heading = normalize(corner);
  vec2 side = vec2(-gap, gap) * way;
  vec2 from = heading.yx * side;
  vec2 stride;
  for (int i = 1; ; i++) {
    vec2 next = i < count ? linePoint(line, i, way) : corner + heading;
    vec2 nextHeading = normalize(next - corner);
    vec2 mitre = (heading + nextHeading).yx * side / max(1.0 + dot(heading, nextHeading), 1e-3);
    stride = corner + mitre - from;
    if (i >= count || length(stride) > left) break;
    left -= length(stride);
    from += stride;
    corner = next;
    heading = nextHeading;
  }
  return vec4(from + normalize(stride) * left, heading * way);
}
`;
