import { wrapTile, type TileId } from '@alpenglow/projection';
import type { Frame, FrameLayer, PlacedTile, SourceTiles } from '../frame.ts';
import { groundBatches, type Batch } from '../ground/batches.ts';
import { HEAT_REACH } from '../ground/page-content.ts';
import { tilesMeet } from '../tile-window.ts';

/** Past this many, the remaining ground layers join the last stack. */
const MAX_STACKS = 16;

/** Ground layers that are coloured together, and the standing layers that are drawn next. */
export interface Stack {
  batches: Batch[];
  /** Above the first stack, alpha is coverage, so all of a stack's layers share this. */
  emissive: number | undefined;
  standing: FrameLayer[];
}

/** On the sphere, a page and a coarse tile over it may have been found in different copies. */
function inOneWorld(layers: readonly FrameLayer[]): FrameLayer[] {
  const wrap = (tile: PlacedTile): PlacedTile => ({
    ...tile,
    id: wrapTile(tile.id),
    area: wrapTile(tile.area),
  });
  const wrapped = new Map<SourceTiles, SourceTiles>();
  return layers.map(({ layer, tiles }) => {
    let visible: PlacedTile[] | undefined;
    if (!wrapped.has(tiles)) {
      wrapped.set(tiles, {
        casters: [],
        get visible() {
          return (visible ??= tiles.visible.map(wrap));
        },
      });
    }
    return { layer, tiles: wrapped.get(tiles)! };
  });
}

/**
 * Keeps the style's order: a ground layer above circles or labels starts another stack. Buildings
 * and bridges start none, since they hide the ground by depth.
 */
export function stacksOf(frame: Frame, isStanding: (layer: FrameLayer) => boolean): Stack[] {
  const stacks: Stack[] = [{ batches: [], emissive: undefined, standing: [] }];
  let ground: FrameLayer[] = [];
  let isCovered = false;
  const settleGround = (): void => {
    const layers = frame.view.curvature ? inOneWorld(ground) : ground;
    for (const batch of groundBatches(layers, frame)) {
      const { emissive } = batch;
      const differs = stacks.length > 1 && stacks.at(-1)!.emissive !== emissive;
      if ((isCovered || differs) && stacks.length < MAX_STACKS) {
        stacks.push({ batches: [], emissive, standing: [] });
      }
      isCovered = false;
      stacks.at(-1)!.batches.push(stacks.length > 1 ? { ...batch, emissive: undefined } : batch);
    }
    ground = [];
  };
  for (const layer of frame.layers) {
    if (!isStanding(layer)) {
      ground.push(layer);
      continue;
    }
    if (ground.length > 0) settleGround();
    stacks.at(-1)!.standing.push(layer);
    isCovered ||= !['fill-extrusion', 'line'].includes(layer.layer.style.type);
  }
  settleGround();
  // Contact shadows are not worth a stack of their own.
  const solids = frame.layers.filter(({ layer }) => layer.style.type === 'fill-extrusion');
  stacks[0].batches.push(
    ...groundBatches(frame.view.curvature ? inOneWorld(solids) : solids, frame),
  );
  return stacks;
}

function holdsAny({ data }: PlacedTile, { layers }: Batch): boolean {
  return layers.some(({ style }) =>
    data.layers?.get(style.id)?.rows.some(({ row }) => data.ground?.rows.has(row)),
  );
}

/** Tells of a square whether any of `batches` may draw in it. */
export function footprintOf(batches: readonly Batch[]): (square: TileId) => boolean {
  const areas = batches.flatMap((batch) =>
    batch.tiles.visible
      .filter((tile) => batch.kind !== 'vector' || holdsAny(tile, batch))
      .map(({ area }) => ({ area, reach: batch.kind === 'heatmap' ? HEAT_REACH : 0 })),
  );
  return (square) => areas.some(({ area, reach }) => tilesMeet(area, square, reach));
}
