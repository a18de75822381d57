export { areaBox, isBeyondHorizon, type Area } from './area.ts';
export { DEFAULT_FOV, HORIZON_PITCH, type Camera, type Padding } from './camera.ts';
export { coverTiles, type CoverOptions } from './cover-tiles.ts';
export { Frustum } from './frustum.ts';
export {
  EARTH_RADIUS,
  MAX_LATITUDE,
  WORLD_PIXELS,
  isometricLatitude,
  latAt,
  lngAt,
  mercatorX,
  mercatorY,
  metresPerWorld,
} from './mercator.ts';
export { SPHERE_TO_TILE_GLSL, sphereToTile, tileFrame, type TileFrame } from './sphere-to-tile.ts';
export { SURFACE_GLSL } from './surface-glsl.ts';
export { Surface, type SurfaceOptions } from './surface.ts';
export {
  ancestorTile,
  childTiles,
  tileContains,
  tileKey,
  wrapTile,
  type TileId,
} from './tile-id.ts';
export {
  RADIANS_PER_DEGREE,
  along,
  clamp,
  cross,
  dot,
  normalize,
  scale,
  type Vec3,
} from './vector.ts';
export { View, type ViewOptions } from './view.ts';
