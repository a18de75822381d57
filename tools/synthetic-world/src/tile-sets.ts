export type { TileId } from './mercator.ts';

export const DEM_TILE_SIZE = 512;
export const DEM_MAX_ZOOM = 12;
export const VECTOR_MAX_ZOOM = 14;

const COMMON = {
  tilejson: '3.0.0',
  minzoom: 0,
  attribution:
    'Synthetic data: no real place. Schema <a href="https://openmaptiles.org/">© OpenMapTiles</a>',
};

export const demTileJson = (base: string): object => ({
  ...COMMON,
  name: 'Synthetic elevation',
  tiles: [`${base}/dem/{z}/{x}/{y}.png`],
  maxzoom: DEM_MAX_ZOOM,
  encoding: 'terrarium',
  tileSize: DEM_TILE_SIZE,
});

export const vectorTileJson = (base: string): object => ({
  ...COMMON,
  name: 'Synthetic valley',
  tiles: [`${base}/vector/{z}/{x}/{y}.pbf`],
  maxzoom: VECTOR_MAX_ZOOM,
});
