import { latest, type StylePropertySpecification } from '@maplibre/maplibre-gl-style-spec';

type Section = Record<string, StylePropertySpecification>;

const EMISSIVE_TYPES = [
  'background',
  'fill',
  'line',
  'circle',
  'raster',
  'hillshade',
  'color-relief',
  'heatmap',
  'fill-extrusion',
];

function zoomNumber(fallback: number): object {
  const expression = { interpolated: true, parameters: ['zoom'] };
  return { type: 'number', default: fallback, minimum: 0, expression };
}

function extend(): Record<string, Section> {
  const sections: Record<string, object> = { ...(latest as object) };
  const add = (type: string, name: string, property: object): void => {
    sections[`paint_${type}`] = { ...sections[`paint_${type}`], [`${type}-${name}`]: property };
  };
  for (const type of EMISSIVE_TYPES) add(type, 'emissive-strength', zoomNumber(0));
  sections.paint_symbol = {
    ...sections.paint_symbol,
    'icon-emissive-strength': zoomNumber(1),
    'text-emissive-strength': zoomNumber(1),
    'icon-occlusion-opacity': zoomNumber(1),
    'text-occlusion-opacity': zoomNumber(1),
  };
  sections.layout_symbol = {
    ...sections.layout_symbol,
    'symbol-callout-height': zoomNumber(0),
    'symbol-callout-rows': { type: 'number', default: 4, minimum: 1, maximum: 16 },
  };
  sections.source_raster_dem = { ...sections.source_raster_dem, contours: { type: 'contours' } };
  sections.contours = {
    interval: { type: 'number', default: 10, minimum: 0.5 },
    unit: { type: 'enum', values: { m: {}, ft: {} }, default: 'm' },
  };
  const headSize = { type: 'number', default: 3, minimum: 2, maximum: 12 };
  sections.layout_line = {
    ...sections.layout_line,
    'line-end-arrow': {
      type: 'enum',
      values: { none: {}, start: {}, end: {}, both: {} },
      default: 'none',
      'property-type': 'data-driven',
      expression: { interpolated: false, parameters: ['zoom', 'feature'] },
    },
    'line-elevation-mode': {
      type: 'enum',
      values: { drape: {}, span: {}, underground: {} },
      default: 'drape',
    },
    'line-elevation-reference': {
      type: 'enum',
      values: { none: {}, sea: {}, ground: {} },
      default: 'none',
    },
    'line-z-offset': {
      type: 'number',
      default: 0,
      'property-type': 'data-driven',
      expression: { interpolated: true, parameters: ['zoom', 'feature'] },
    },
    'line-arrow-width': headSize,
    'line-arrow-length': headSize,
  };
  add('fill-extrusion', 'cast-shadows', { type: 'boolean', default: true });
  add('fill-extrusion', 'rounded-roof', { type: 'boolean', default: true });
  add('fill-extrusion', 'vertical-scale', { ...zoomNumber(1), transition: true });
  add('fill-extrusion', 'cutoff-fade-range', { ...zoomNumber(0), maximum: 1 });
  add('fill-extrusion', 'ambient-occlusion-ground-attenuation', zoomNumber(1.75));
  add('fill-extrusion', 'ambient-occlusion-screen-intensity', { ...zoomNumber(0), maximum: 1 });
  add('fill-extrusion', 'ambient-occlusion-screen-radius', zoomNumber(12));
  add('fill-extrusion', 'grow-duration', zoomNumber(0));
  // Styles have it as a layout property, and as a paint one.
  add('fill-extrusion', 'edge-radius', zoomNumber(0));
  sections['layout_fill-extrusion'] = {
    ...sections['layout_fill-extrusion'],
    'fill-extrusion-edge-radius': zoomNumber(0),
  };
  return sections as Record<string, Section>;
}

/** MapLibre's style reference, with Alpenglow's properties added. */
export const REFERENCE: Record<string, Section> = /* @__PURE__ */ extend();
