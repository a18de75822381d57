import { PITCHED_FLAG, RANKS, RISE_STEP, ROOF_FLAG } from '@alpenglow/buildings';
import { OPACITY_AT, ROWS_PER_CHUNK } from '@alpenglow/tiles';
import { FEATURE_GLSL, ROW } from '../../paint/paint-glsl.ts';

/** The GLSL for the float of `u_row` at an offset. */
export const rowFloat = (at: number): string => `u_row[${at >> 2}][${at & 3}]`;

/**
 * Reads the paint of one layer, whose row is a uniform: a fixed index costs less than the table.
 */
export const SOLID_PAINT_GLSL: string = /* glsl */ `
uniform vec4 u_row[${ROW.floats / 4}];
${FEATURE_GLSL}

vec4 paintVector(int reference, int index, vec4 progress, vec4 ofLayer) {
#ifdef PER_FEATURE
  return featureValue(uint(reference) / ${ROWS_PER_CHUNK}u, index, progress, ofLayer);
#else
  return ofLayer;
#endif
}

// The top, the base and the roof's rise, in metres.
vec3 sizesOf(int reference) {
  return clamp(paintVector(reference, 1, u_row[${ROW.sizesProgress / 4}], u_row[1]).xyz, 0.0, 1e8);
}

float opacityOf(int reference) {
#ifdef OWN_OPACITY
  return clamp(paintVector(reference, 2, u_row[${ROW.progress / 4}].yyyy, u_row[2]).x, 0.0, 1.0);
#else
  return ${rowFloat(OPACITY_AT)};
#endif
}
`;

/** Unpacks and places a vertex of a building mesh. It follows `SCENE_VERTEX_GLSL`. */
export const SOLID_GLSL: string = /* glsl */ `
${SOLID_PAINT_GLSL}
layout(location = 0) in ivec4 a_vertex;
#ifdef TERRAIN
// The height that the building stands on, the ground's under this vertex, and its lowest.
layout(location = 1) in vec3 a_ground;
// Metres by which walls go into the terrain, whose mesh is only near the true ground: a constant,
// and a share of the way to the origin and on to the eye, whose last leg is given.
uniform vec3 u_footing;
#endif
#ifdef CUTOFF
layout(location = 2) in vec2 a_middle;
// Falls from 1, where buildings start to sink, to 0, where the last has gone.
uniform vec4 u_cutoff;
#endif

// The tile's corner from the origin, a tile unit, and a pixel, all in Mercator.
uniform vec4 u_tile;
// The scale of heights, and 1 if the paint gives roofs their rise.
uniform vec2 u_heights;

struct Solid {
  vec2 inTile;
  vec2 offset;
  vec3 position;
  // East, north and up.
  vec3 normal;
  bool isRoof;
  // 0 at a wall's foot, and 1 above it.
  float isRaised;
  // As styled: the top and the base.
  vec2 sizes;
  // Metres above sea level, the building's base, and the ground.
  vec3 above;
  float rank;
  float opacity;
};

Solid readSolid() {
  Solid solid;
  int flags = a_vertex.y >> 24;
  float level = float(a_vertex.y >> 16 & 255);
  vec3 sizes = sizesOf(a_vertex.z);
  solid.inTile = vec2(a_vertex.x & 65535, a_vertex.x >> 16);
  solid.isRoof = (flags & ${ROOF_FLAG}) != 0;
  solid.isRaised = min(level, 1.0);
  solid.sizes = vec2(sizes.x, min(sizes.x, sizes.y));
  solid.rank = float(flags % ${RANKS});
  solid.opacity = opacityOf(a_vertex.z);
  vec2 origin = u_tile.xy + u_row[${ROW.translation >> 2}].zw * u_tile.w;
  solid.offset = origin + solid.inTile * u_tile.z;

  vec3 ground = vec3(0.0);
#ifdef TERRAIN
  ground = a_ground * min(u_exaggeration, 1.0);
#endif
  float scale = u_heights.x;
#ifdef CUTOFF
  vec3 middle = placeOnSurface(u_surface, origin + a_middle * u_tile.z, ground.x);
  // Low buildings go first, so that they do not all sink on one line.
  float haste = 0.4 * 20.0 / (20.0 + sizes.x);
  float kept = clamp((dot(u_cutoff, vec4(middle, 1.0)) - haste) / 0.6, 0.0, 1.0);
  scale *= kept;
  if (kept == 0.0) solid.opacity = 0.0;
#endif

  float top = solid.sizes.x;
  vec2 lean = vec2(ivec2(a_vertex.y << 24, a_vertex.y << 16) >> 24) / 127.0;
  solid.normal = vec3(lean, float(solid.isRoof));
#ifdef SHAPED
  float meshedRise = float(a_vertex.w >> 16 & 65535) * ${RISE_STEP};
  bool isRestyled = (flags & ${PITCHED_FLAG}) != 0 && u_heights.y > 0.0;
  float rise = min(isRestyled ? sizes.z : meshedRise, top - solid.sizes.y);
  top -= rise * (255.0 - level) / 254.0;
  float up = sqrt(max(1.0 - dot(lean, lean), 1e-4));
  if (solid.isRoof) solid.normal = vec3(lean * rise * scale / max(meshedRise, 1e-3), up);
  solid.normal = normalize(solid.normal);
#endif

  float height = ground.x + scale * mix(solid.sizes.y, top, solid.isRaised);
#ifdef TERRAIN
  float range = length(solid.offset * u_surface.x) + u_footing.z;
  if (level == 0.0 && solid.sizes.y == 0.0) height = ground.z - u_footing.x - u_footing.y * range;
#endif
  solid.position = placeOnSurface(u_surface, solid.offset, height);
  solid.above = height - vec3(0.0, ground.xy);
  return solid;
}
`;
