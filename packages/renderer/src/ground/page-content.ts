import type { TileId } from '@alpenglow/projection';
import type { Frame, SceneLayer, SourceTiles } from '../frame.ts';
import { tileHash } from '../tile-hash.ts';
import { tilesMeet } from '../tile-window.ts';
import type { Batch } from './batches.ts';

/** Tile widths by which a heatmap's kernels may reach out of their tile. */
export const HEAT_REACH = 0.5;

const restingBearings = new WeakMap<SceneLayer, number>();

/**
 * The bearing that lights a baked hillshade. It waits for the camera to rest, or pages baked at
 * different moments of a turn would disagree.
 */
export function bakedBearing(layer: SceneLayer, { view, activity }: Frame): number {
  if (activity !== 'moving' || !restingBearings.has(layer)) {
    restingBearings.set(layer, view.camera.bearing);
  }
  return restingBearings.get(layer)!;
}

export function isLitFromScreen({ style }: SceneLayer, { view }: Frame): boolean {
  const anchor = 'hillshade-illumination-anchor';
  return style.type === 'hillshade' && style.value<string>(anchor, view.camera) === 'viewport';
}

/** A number that changes whenever the picture of `batches` in one page does, the zoom aside. */
export function pageContent(batches: readonly Batch[], frame: Frame, page: TileId): number {
  let content = frame.revision;
  let last: SourceTiles | undefined;
  for (const { kind, tiles, layers } of batches) {
    if (isLitFromScreen(layers[0], frame)) content += 1e3 * bakedBearing(layers[0], frame);
    content += 1e6 * (layers[0].custom?.terrainTileRevision ?? 0);
    if (kind === 'background' || kind === 'custom' || (tiles === last && kind !== 'heatmap'))
      continue;
    last = tiles;
    const reach = kind === 'heatmap' ? HEAT_REACH : 0;
    for (const tile of tiles.visible) {
      if (tilesMeet(tile.area, page, reach)) content += tileHash(tile);
    }
  }
  return content;
}
