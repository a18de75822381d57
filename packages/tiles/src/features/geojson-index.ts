import type { TileId } from '@alpenglow/projection';
import type { GeoJSONSourceSpecification } from '@alpenglow/style';
import type { GeoJSON } from 'geojson';
import GeoJSONVT, { type RawFeature } from 'geojson-vt';
import { EXTENT, POINT, TileFeature, type FeatureLayers } from './tile-feature.ts';

export type GeoJsonOptions = Omit<GeoJSONSourceSpecification, 'type' | 'data'>;

export const GEOJSON_MAX_ZOOM = 18;
const UNITS_PER_PIXEL = EXTENT / 512;

function toTileFeature(raw: RawFeature, index: number): TileFeature {
  const { mapbox_clip_start: start, mapbox_clip_end: end } = raw.tags ?? {};
  const lineSpan = end === undefined ? undefined : ([start, end] as [number, number]);
  const fields = { id: raw.id, properties: raw.tags ?? {}, index, lineSpan };
  if (raw.type === 4) return new TileFeature({ ...fields, type: POINT }, () => [[raw.x, raw.y]]);
  const rings = raw.type === POINT ? [raw.geometry] : raw.geometry;
  return new TileFeature({ ...fields, type: raw.type }, () => rings);
}

/** Cuts GeoJSON into tiles as they are asked for. */
export class GeoJsonIndex {
  readonly #index: GeoJSONVT;

  constructor(data: GeoJSON, options: GeoJsonOptions = {}) {
    const { maxzoom = GEOJSON_MAX_ZOOM, buffer = 128, tolerance = 0.375, generateId } = options;
    this.#index = new GeoJSONVT(data, {
      extent: EXTENT,
      maxZoom: maxzoom,
      indexMaxZoom: 0,
      buffer: buffer * UNITS_PER_PIXEL,
      tolerance: tolerance * UNITS_PER_PIXEL,
      generateId: generateId ?? false,
      lineMetrics: options.lineMetrics ?? false,
      promoteId: typeof options.promoteId === 'string' ? options.promoteId : null,
    });
  }

  tile({ z, x, y }: TileId): FeatureLayers {
    const features = this.#index.getTileRaw(z, x, y)?.features.map(toTileFeature) ?? [];
    return () => features;
  }
}
