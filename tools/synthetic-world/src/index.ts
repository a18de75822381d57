export { demTile, type DemTileOptions } from './dem-tile.ts';
export type { DemEncoding } from './dem-pixels.ts';
export type { TileId } from './mercator.ts';
export { vectorTiles, type VectorTilesOptions } from './vector-tiles.ts';
export { type Camera, CAMERAS } from './cameras.ts';
export { type Handler, worldHandler } from './handler.ts';
export { valleyStyle } from './style.ts';
export { createWorld, type World } from './world.ts';
