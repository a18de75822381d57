import { tileKey } from '@alpenglow/projection';
import type { FrameLayer, SourceTiles } from '@alpenglow/renderer';

function tilesBySource(layers: readonly FrameLayer[]): Map<string, SourceTiles> {
  return new Map(layers.map(({ layer, tiles }) => [layer.style.spec.source!, tiles]));
}

/** Tells a tile whose labels have changed, as after `setData`, from one that has come into view. */
export class TileEdits {
  #placed = new Map<string, Map<number, string | undefined>>();

  /** By source, the keys of the tiles that differ from those last placed. */
  find(layers: readonly FrameLayer[]): Map<string, Set<number>> {
    const edited = new Map<string, Set<number>>();
    for (const [source, { visible }] of tilesBySource(layers)) {
      const placed = this.#placed.get(source);
      for (const { id, data } of visible) {
        const key = tileKey(id);
        if (!placed?.has(key) || placed.get(key) === data.labels) continue;
        edited.set(source, (edited.get(source) ?? new Set<number>()).add(key));
      }
    }
    return edited;
  }

  notePlaced(layers: readonly FrameLayer[]): void {
    this.#placed = new Map();
    for (const [source, { visible }] of tilesBySource(layers)) {
      this.#placed.set(source, new Map(visible.map(({ id, data }) => [tileKey(id), data.labels])));
    }
  }
}
