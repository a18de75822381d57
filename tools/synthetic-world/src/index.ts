export { demTile, type DemTileOptions } from './dem-tile.ts';
export type { DemEncoding } from './encode-dem.ts';
export type { TileId } from './mercator.ts';
export { vectorTiles, type VectorTilesOptions } from './vector-tiles.ts';
