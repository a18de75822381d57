import type { PlacedTile, SceneLayer, TileContent } from '../../frame.ts';
import type { GroundJob } from '../../ground/batches.ts';
import { tilesMeet } from '../../tile-window.ts';

interface Fade {
  start: number;
  /** The tiles of other zooms that were on screen when this one came. */
  replaced: readonly PlacedTile[];
}

const histories = new WeakMap<
  SceneLayer,
  { shown: readonly PlacedTile[]; fades: Map<TileContent, Fade> }
>();

/**
 * The tiles to draw, in order, each with a factor on its opacity: a new tile fades in over those
 * that it replaces. A page holds no fade, since it outlasts the frame.
 */
export function crossFade(
  { context, frame, canvas }: GroundJob,
  layer: SceneLayer,
  shown: readonly PlacedTile[],
): [PlacedTile, number][] {
  if (canvas.page) return shown.map((tile) => [tile, 1]);
  const duration = layer.style.value('raster-fade-duration', frame.view.camera);
  const opacity = layer.style.value('raster-opacity', frame.view.camera);
  const now = performance.now();
  const last = histories.get(layer);
  const fades = new Map<TileContent, Fade>();
  histories.set(layer, { shown, fades });

  return shown.flatMap((tile) => {
    const { start, replaced } = last?.fades.get(tile.data) ?? {
      start: now,
      replaced: last?.shown ?? [],
    };
    const share = (now - start) / duration;
    const under = replaced.filter(
      (old) => old.id.z !== tile.id.z && tilesMeet(old.area, tile.area),
    );
    if (!(share < 1) || under.length === 0) return [[tile, 1]];
    fades.set(tile.data, { start, replaced });
    context.isAnimating = true;
    // So that the two together are as opaque as one.
    const rest = (1 - share) / (1 - opacity * share);
    const parts = under.map((old): [PlacedTile, number] => [
      old.area.z > tile.area.z ? old : { ...old, area: tile.area },
      rest,
    ]);
    return [...parts, [tile, share]];
  });
}
