import { fromGeojsonVt } from '@maplibre/vt-pbf';
import type { FeatureCollection } from 'geojson';
import GeoJSONVT, { type LegacyTile } from 'geojson-vt';
import type { TileId } from './mercator.ts';

export interface VectorTilesOptions {
  /** The deepest zoom, which is not simplified; 14 by default. */
  maxZoom?: number;
}

const EXTENT = 4096;

/** Cuts GeoJSON layers into uncompressed vector tiles. A tile with no feature is `undefined`. */
export function vectorTiles(
  layers: Record<string, FeatureCollection>,
  { maxZoom = 14 }: VectorTilesOptions = {},
): (id: TileId) => Uint8Array | undefined {
  const indexes = Object.entries(layers).map(([name, data]) => ({
    name,
    index: new GeoJSONVT(data, { maxZoom, extent: EXTENT }),
  }));
  return ({ z, x, y }) => {
    if (z > maxZoom) return undefined;
    const tile: Record<string, LegacyTile> = {};
    for (const { name, index } of indexes) {
      const layer = index.getTile(z, x, y);
      if (layer?.features.length) tile[name] = layer;
    }
    if (Object.keys(tile).length === 0) return undefined;
    return fromGeojsonVt(tile, { version: 2, extent: EXTENT });
  };
}
