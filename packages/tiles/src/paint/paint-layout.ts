import type { Color, Scope, StyleLayer } from '@alpenglow/style';

/**
 * Paint is never baked into vertices. A vertex names a row of the layer table, which is rewritten
 * as the zoom moves, and an entry of its tile's feature table for whatever varies by feature.
 * Both hold the same three vectors: a colour, four sizes, and the opacity.
 */
export const PAINT_FLOATS = 12;
export const OPACITY_AT = 8;
/** Rows that fit WebGL2's smallest uniform block. A draw reads one such chunk of the table. */
export const ROWS_PER_CHUNK = 128;

/**
 * What one row paints. A fill layer has two: the inside, and the outline that smooths its edge. A
 * circle has its disc and its rim, and a heatmap its points and lines, then its polygons.
 */
export type Brush =
  | 'background'
  | 'fill'
  | 'outline'
  | 'line'
  | 'extrusion'
  | 'roof'
  | 'disc'
  | 'rim'
  | 'heat'
  | 'heatArea';

/** A style property, and the float that it starts at. The one at 0 is the colour. */
export type PaintField = readonly [property: string, at: number];

const HEAT_FIELDS: PaintField[] = [
  ['heatmap-radius', 4],
  ['heatmap-weight', 5],
];

const SOLID_FIELDS: PaintField[] = [
  ['fill-extrusion-height', 4],
  ['fill-extrusion-base', 5],
  ['fill-extrusion-roof-height', 6],
  ['fill-extrusion-opacity', OPACITY_AT],
];

const FIELDS: Record<Brush, PaintField[]> = {
  background: [
    ['background-color', 0],
    ['background-opacity', OPACITY_AT],
  ],
  fill: [
    ['fill-color', 0],
    ['fill-opacity', OPACITY_AT],
  ],
  outline: [
    ['fill-outline-color', 0],
    ['fill-opacity', OPACITY_AT],
  ],
  line: [
    ['line-color', 0],
    ['line-width', 4],
    ['line-gap-width', 5],
    ['line-offset', 6],
    ['line-blur', 7],
    ['line-opacity', OPACITY_AT],
  ],
  disc: [
    ['circle-color', 0],
    ['circle-radius', 4],
    ['circle-blur', 5],
    ['circle-opacity', OPACITY_AT],
  ],
  rim: [
    ['circle-stroke-color', 0],
    ['circle-stroke-width', 4],
    ['circle-stroke-opacity', OPACITY_AT],
  ],
  heat: HEAT_FIELDS,
  heatArea: HEAT_FIELDS,
  extrusion: [['fill-extrusion-color', 0], ...SOLID_FIELDS],
  roof: [['fill-extrusion-roof-color', 0], ...SOLID_FIELDS],
};

const BRUSHES: Partial<Record<StyleLayer['type'], Brush[]>> = {
  background: ['background'],
  fill: ['fill', 'outline'],
  line: ['line'],
  circle: ['disc', 'rim'],
  heatmap: ['heat', 'heatArea'],
  'fill-extrusion': ['extrusion'],
};

/** The brushes of a layer, in the order of its rows. None for a layer with its own shader. */
export function brushesOf(layer: StyleLayer): Brush[] {
  if (layer.stated('fill-extrusion-roof-color')) return ['extrusion', 'roof'];
  return BRUSHES[layer.type] ?? [];
}

export function fieldsOf(layer: StyleLayer, brush: Brush): PaintField[] {
  const takesFillColor = brush === 'outline' && !layer.stated('fill-outline-color');
  const fields = FIELDS[takesFillColor ? 'fill' : brush];
  const isPlain = brush === 'outline' && !takesFillColor;
  const isPictured = layer.stated(`${layer.type}-pattern`) || layer.stated('line-gradient');
  return isPictured && !isPlain ? fields.slice(1) : fields;
}

/** Evaluates `fields` into `out`, from `offset` on. */
export function writePaint(
  out: Float32Array | number[],
  offset: number,
  { layer, fields }: { layer: StyleLayer; fields: readonly PaintField[] },
  scope: Scope,
): void {
  for (const [property, at] of fields) {
    if (at > 0) {
      out[offset + at] = layer.value(property, scope) ?? 0;
      continue;
    }
    const color = layer.value<Color | null>(property, scope);
    out[offset] = color?.r ?? 0;
    out[offset + 1] = color?.g ?? 0;
    out[offset + 2] = color?.b ?? 0;
    out[offset + 3] = color?.a ?? 0;
  }
}

/** A vertex's paint: its row within the chunk, and its entry (0 for none) in the feature table. */
export function paintReference(row: number, entry: number): number {
  return (row % ROWS_PER_CHUNK) + entry * ROWS_PER_CHUNK;
}
