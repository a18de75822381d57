import type { Scope, StyleLayer } from '@alpenglow/style';
import { EXTENT } from '../features/tile-feature.ts';
import { textureProperties } from '../paint/paint-texture.ts';
import type { Stroke } from './line-mesher.ts';
import type { RareMeshers } from './load-rare-meshers.ts';

export const UNITS_PER_PIXEL: number = EXTENT / 512;

/** Tile units that a line may grow by when a feature's state changes, which remeshes nothing. */
const STATE_ALLOWANCE = 32 * UNITS_PER_PIXEL;

/** A stroke, and how many tile units it can reach from the line that it follows. */
export interface SizedStroke extends Stroke {
  reach: number;
}

export const OUTLINE: SizedStroke = {
  cap: 'butt',
  join: 'miter',
  miterLimit: 4,
  roundLimit: 1,
  halfWidth: 0.5,
  textured: false,
  reach: 0,
};

/** The properties that `strokeOf` reads. */
export const STROKE_PROPERTIES: string[] = ['cap', 'join', 'miter-limit', 'round-limit']
  .concat('width', 'gap-width', 'offset', 'end-arrow')
  .map((name) => `line-${name}`);

/** A line layer's stroke in a tile whose zoom is that of `scope`. */
export function strokeOf(layer: StyleLayer, scope: Scope, rare?: RareMeshers): SizedStroke {
  const arrow = rare?.arrowOf(
    layer.value('line-end-arrow', scope),
    layer.value('line-arrow-width', scope),
    layer.value('line-arrow-length', scope),
  );
  const spread = arrow ? Math.max(arrow.tip, Math.hypot(arrow.inradius, arrow.wing)) : 1.5;
  let halfWidth = 0;
  let reach = 0;
  // Near the camera of a pitched view, a tile is drawn a level below its own zoom.
  for (const step of [-1, 0, 1]) {
    const at = { ...scope, zoom: scope.zoom + step };
    const width = layer.value('line-width', at);
    const gap = layer.value('line-gap-width', at);
    const half = gap > 0 ? gap / 2 + width : width / 2;
    const offset = Math.abs(layer.value('line-offset', at));
    halfWidth = Math.max(halfWidth, width > 0 ? half : 0);
    reach = Math.max(reach, ((spread * (half + offset) + 1) * UNITS_PER_PIXEL) / 2 ** step);
  }
  if (STROKE_PROPERTIES.some((name) => layer.readsFeatureState(name))) {
    halfWidth = Math.max(halfWidth, 4);
    reach += STATE_ALLOWANCE;
  }
  return {
    arrow,
    cap: layer.value('line-cap', scope),
    join: layer.value('line-join', scope),
    miterLimit: layer.value('line-miter-limit', scope),
    roundLimit: layer.value('line-round-limit', scope),
    textured: textureProperties(layer, 'line').length > 0,
    halfWidth,
    reach,
  };
}

/** Tile units by which a layer's `*-translate` can move it. */
export function translationReach(layer: StyleLayer, zoom: number): number {
  const lengths = [zoom, zoom + 1].map((at) =>
    Math.hypot(...layer.value<[number, number]>(`${layer.type}-translate`, { zoom: at })),
  );
  return Math.max(...lengths) * UNITS_PER_PIXEL;
}
