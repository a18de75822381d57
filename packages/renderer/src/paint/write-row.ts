import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type { StyleLayer } from '@alpenglow/style';
import { OPACITY_AT, textureOf, writePaint, type RowPaint } from '@alpenglow/tiles';
import type { Frame, SceneLayer } from '../frame.ts';
import { BRUSH_CODE, ROW } from './paint-glsl.ts';
import { MISSING_TEXTURE, TEXTURE_MODE, type TextureAtlas } from './texture-atlas.ts';

export interface RowContext {
  frame: Frame;
  atlas: TextureAtlas;
  /** The zoom of the tiles whose feature tables go with the row. */
  tileZoom: number;
}

/** The share of a layer's colour that shows whatever the light. */
export function emissiveOf({ style, defaultEmissive }: SceneLayer, zoom: number): number {
  const name = `${style.type}-emissive-strength`;
  return style.stated(name) === undefined ? defaultEmissive : style.value(name, { zoom });
}

/** A layer's `*-translate`, in pixels east and south. */
function translationOf(layer: StyleLayer, { view }: Frame): [number, number] {
  const name = `${layer.type}-translate`;
  if (!layer.stated(name)) return [0, 0];
  const [x, y] = layer.value<[number, number]>(name, view.camera);
  const followsScreen = layer.value<string>(`${name}-anchor`, view.camera) === 'viewport';
  const angle = followsScreen ? view.camera.bearing * RADIANS_PER_DEGREE : 0;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** Whether a fill's or a line's shared alpha, opacity or width is zero. */
function isBlank(row: Float32Array, { brush, shared }: RowPaint): boolean {
  const isGround = brush === 'fill' || brush === 'outline' || brush === 'line';
  const hides = (at: number): boolean => (at <= 4 || at === OPACITY_AT) && row[at || 3] <= 0;
  return isGround && shared.fields.some(([, at]) => hides(at));
}

/** Evaluates one row of the layer table into `row`. */
export function writeRow(
  row: Float32Array,
  { layer, paint }: { layer: SceneLayer; paint: RowPaint },
  { frame, atlas, tileZoom }: RowContext,
): void {
  const { style } = layer;
  const { brush } = paint;
  const { zoom } = frame.view.camera;
  const scope = { zoom };
  row.fill(-1, ROW.progress, ROW.verticalGradient);
  // A row whose colour comes from a texture leaves it as it is.
  row.fill(1, 0, 4);
  writePaint(row, 0, paint.shared, scope);
  for (const [property, at] of paint.perFeature.fields) {
    const isSize = at > 0 && at < OPACITY_AT;
    const slot = isSize ? ROW.sizesProgress + at - 4 : ROW.progress + at / OPACITY_AT;
    row[slot] = style.progress(property, zoom, tileZoom);
  }
  row.set(translationOf(style, frame), ROW.translation);
  row[ROW.brush] = BRUSH_CODE[brush] ?? 0;

  const wholeZoom = { zoom: Math.floor(zoom), images: frame.imageNames };
  const texture = paint.texturePerFeature ? undefined : textureOf(style, brush, wholeZoom);
  row.set(atlas.placeOf(texture, frame.images), ROW.texture);
  if (paint.texturePerFeature) {
    row[ROW.progress + 2] = 0;
    row[ROW.textureMode] = TEXTURE_MODE.perFeature;
  }
  if (isBlank(row, paint)) row[ROW.textureMode] = TEXTURE_MODE.missing;

  if (
    brush === 'line' &&
    (texture || paint.texturePerFeature) &&
    !style.isPerFeature('line-width')
  ) {
    row[ROW.wholeZoomWidth] = style.value('line-width', wholeZoom);
  } else if (brush === 'outline' && !style.value<boolean>('fill-antialias', scope)) {
    row.set(MISSING_TEXTURE, ROW.texture);
  } else if (brush === 'disc') {
    row[ROW.emissive] = emissiveOf(layer, zoom);
    row[ROW.pitchOptions] = Number(style.value<string>('circle-pitch-alignment', scope) === 'map');
    row[ROW.pitchOptions + 1] = Number(style.value<string>('circle-pitch-scale', scope) !== 'map');
  } else if (style.type === 'fill-extrusion') {
    row[ROW.verticalGradient] = Number(style.value('fill-extrusion-vertical-gradient', scope));
    row[ROW.emissive] = emissiveOf(layer, zoom);
  }
}
