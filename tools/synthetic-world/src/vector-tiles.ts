import { fromGeojsonVt } from '@maplibre/vt-pbf';
import type { FeatureCollection } from 'geojson';
import GeoJSONVT, { type LegacyFeature } from 'geojson-vt';
import type { TileId } from './mercator.ts';

export interface VectorTilesOptions {
  /** The deepest zoom, which is not simplified; 14 by default. */
  maxZoom?: number;
}

export const EXTENT = 4096;

/** Cuts GeoJSON layers into uncompressed vector tiles. A tile with no feature is `undefined`. */
export function vectorTiles(
  layers: Record<string, FeatureCollection>,
  { maxZoom = 14 }: VectorTilesOptions = {},
): (id: TileId) => Uint8Array | undefined {
  const slicers = Object.entries(layers).map(([name, data]) => slicer(name, data, maxZoom));
  return (id) => encodeSlices(slicers.map((slice) => slice(id)));
}

/** Some of one layer's features, in tile units. */
export interface Slice {
  layer: string;
  features: LegacyFeature[];
}

export function slicer(
  layer: string,
  data: FeatureCollection,
  maxZoom: number,
): (id: TileId) => Slice {
  const index = new GeoJSONVT(data, { maxZoom, extent: EXTENT });
  return ({ z, x, y }) => ({
    layer,
    features: z > maxZoom ? [] : (index.getTile(z, x, y)?.features ?? []),
  });
}

export function encodeSlices(slices: Slice[]): Uint8Array | undefined {
  const layers: Record<string, { features: LegacyFeature[] }> = {};
  for (const { layer, features } of slices) {
    if (features.length)
      layers[layer] = { features: [...(layers[layer]?.features ?? []), ...features] };
  }
  if (Object.keys(layers).length === 0) return undefined;
  return fromGeojsonVt(layers, { version: 2, extent: EXTENT });
}
