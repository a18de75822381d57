import { COVERS } from './features/cover.ts';
import { DEM_MAX_ZOOM, DEM_TILE_SIZE, VECTOR_MAX_ZOOM, type World } from './world.ts';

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

export function vectorTileJson(world: World, base: string): object {
  const fields: Record<string, Record<string, string>> = {};
  const describe = (layer: string, properties: object): void => {
    for (const [key, value] of Object.entries(properties)) {
      (fields[layer] ??= {})[key] = typeof value === 'number' ? 'Number' : 'String';
    }
  };
  describe('landcover', COVERS.wood);
  for (const { layer, feature } of world.entries) describe(layer, feature.properties!);
  return {
    ...COMMON,
    name: 'Synthetic valley',
    tiles: [`${base}/vector/{z}/{x}/{y}.pbf`],
    maxzoom: VECTOR_MAX_ZOOM,
    vector_layers: Object.keys(fields).map((id) => ({ id, fields: fields[id] })),
  };
}
