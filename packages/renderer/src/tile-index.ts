import { ancestorTile, tileKey, type TileId } from '@alpenglow/projection';

export interface IndexedTile<T> {
  id: TileId;
  value: T;
}

/** A fixed set of tiles of mixed zooms, searched by place. */
export class TileIndex<T> {
  readonly tiles: readonly IndexedTile<T>[];
  readonly #byKey = new Map<number, IndexedTile<T>>();
  readonly #ancestors = new Set<number>();

  constructor(tiles: readonly IndexedTile<T>[] = []) {
    this.tiles = tiles;
    for (const tile of tiles) {
      this.#byKey.set(tileKey(tile.id), tile);
      for (let z = 0; z < tile.id.z; z++) this.#ancestors.add(tileKey(ancestorTile(tile.id, z)));
    }
  }

  get(id: TileId): IndexedTile<T> | undefined {
    return this.#byKey.get(tileKey(id));
  }

  /** The finest member that contains `id`. */
  containing(id: TileId): IndexedTile<T> | undefined {
    for (let z = id.z; z >= 0; z--) {
      const tile = this.get(ancestorTile(id, z));
      if (tile) return tile;
    }
    return undefined;
  }

  hasFinerThan(id: TileId): boolean {
    return this.#ancestors.has(tileKey(id));
  }
}
