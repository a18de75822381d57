import type { Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, type TileId } from '@alpenglow/projection';
import { EXTENT, ROWS_PER_CHUNK } from '@alpenglow/tiles';
import type { Frame } from '../../frame.ts';
import { ROW } from '../../paint/paint-glsl.ts';
import { rowFloat } from './solid-glsl.ts';

/** Lays a pattern on roofs from above, and on walls by their length and height. */
export const PATTERN_GLSL: string = /* glsl */ `
uniform sampler2D u_atlas;
// In pixels at the last whole zoom: the tile's corner (65536s, then the rest), a unit and a metre.
uniform vec4 u_corner;
uniform vec2 u_patternScale;
// The way from there to the source tile's corner, where the pattern of walls starts.
uniform vec2 u_toSource;

// False where the image is missing.
bool placePattern(Solid solid) {
  vec4 box = u_row[${ROW.texture / 4}];
  vec3 repeat = u_row[${ROW.texture / 4 + 1}].xyz;
#ifdef PER_FEATURE
  if (${rowFloat(ROW.progress + 2)} >= 0.0) {
    box = featureVector(uint(a_vertex.z) / ${ROWS_PER_CHUNK}u, 6);
    repeat = featureVector(uint(a_vertex.z) / ${ROWS_PER_CHUNK}u, 7).xyz;
  }
#endif
  vec2 period = repeat.yz;
  vec2 corner = mod(mod(mod(u_corner.xy, period) * 256.0, period) * 256.0 + u_corner.zw, period);
  vec2 onWall = u_toSource + vec2(a_vertex.w & 65535, -solid.above.y) * u_patternScale;
  v_repeat = (corner + (solid.isRoof ? solid.inTile * u_patternScale.x : onWall)) / period;
  v_box = box / vec2(textureSize(u_atlas, 0)).xyxy;
  return repeat.x > 0.0;
}
`;

export function patternUniforms({ view }: Frame, id: TileId, source: Int32Array): Uniforms {
  const wholeZoom = Math.floor(view.camera.zoom);
  const pixels = WORLD_PIXELS * 2 ** (wholeZoom - id.z);
  const corner = [id.x * pixels, id.y * pixels];
  const high = corner.map((value) => Math.floor(value / 65536));
  return {
    u_corner: [...high, ...corner.map((value, axis) => value - high[axis] * 65536)],
    u_toSource: [(source[0] * pixels) / EXTENT, (source[1] * pixels) / EXTENT],
    // MapLibre takes a metre up a wall for a pixel at zoom 16, at any latitude.
    u_patternScale: [pixels / EXTENT, 2 ** (wholeZoom - 16)],
  };
}
