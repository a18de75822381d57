import type { StyleLayer } from '@alpenglow/style';
import {
  ROWS_PER_CHUNK,
  brushesOf,
  fieldsOf,
  type Brush,
  type PaintField,
} from './paint-layout.ts';
import { textureProperties } from './paint-texture.ts';

/** One row of the layer table, with its properties split by who evaluates them. */
export interface RowPaint {
  row: number;
  brush: Brush;
  /** Evaluated once a frame. */
  shared: { layer: StyleLayer; fields: PaintField[] };
  /** Evaluated for each feature, when a tile is meshed. */
  perFeature: { layer: StyleLayer; fields: PaintField[] };
  texturePerFeature: boolean;
}

/** The rows of a layer whose first row is `firstRow`. */
export function rowsOf(layer: StyleLayer, firstRow: number): RowPaint[] {
  let brushes = brushesOf(layer);
  // One draw reads both rows of a circle, so they skip the last row of a chunk.
  if (layer.type === 'circle' && (firstRow + 1) % ROWS_PER_CHUNK === 0) {
    brushes = ['disc', ...brushes];
  }
  return brushes.map((brush, index) => {
    const fields = fieldsOf(layer, brush);
    const varies = (property: string): boolean => layer.isPerFeature(property);
    return {
      row: firstRow + index,
      brush,
      shared: { layer, fields: fields.filter(([property]) => !varies(property)) },
      perFeature: { layer, fields: fields.filter(([property]) => varies(property)) },
      texturePerFeature: textureProperties(layer, brush).some(varies),
    };
  });
}

export function variesByFeature({ perFeature, texturePerFeature }: RowPaint): boolean {
  return perFeature.fields.length > 0 || texturePerFeature;
}
