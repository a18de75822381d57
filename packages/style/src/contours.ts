import type { SourceSpecification, StyleSpecification } from '@maplibre/maplibre-gl-style-spec';

/** A raster-dem source's `contours`. */
export interface ContourOptions {
  /** Between the lines from zoom 14 on. */
  interval?: number;
  unit?: 'm' | 'ft';
}

/** The vector source that stands for a DEM's contours. It has no tiles to fetch. */
export interface ContourSourceSpecification {
  type: 'vector';
  tiles: [];
  contoursOf: string;
}

/** Moves each line or symbol layer of a raster-dem source to a source of that DEM's contours. */
export function withContourSources(style: StyleSpecification): StyleSpecification {
  const added: Record<string, SourceSpecification> = {};
  const layers = style.layers.map((layer) => {
    if (layer?.type !== 'line' && layer?.type !== 'symbol') return layer;
    const isDem = style.sources?.[layer.source]?.type === 'raster-dem';
    if (!isDem || layer['source-layer'] !== 'contours') return layer;
    const source = `${layer.source}/contours`;
    const spec: ContourSourceSpecification = {
      type: 'vector',
      tiles: [],
      contoursOf: layer.source,
    };
    added[source] = spec;
    return { ...layer, source };
  });
  if (Object.keys(added).length === 0) return style;
  return { ...style, layers, sources: { ...style.sources, ...added } };
}
