import { tileContains, type TileId } from '@alpenglow/projection';
import type { PlacedTile } from '../../frame.ts';

/** When each place of one layer first showed buildings, so that they can grow out of the ground. */
export class Growth {
  /** Whether the last update left any tile short of its full height. */
  isGrowing = false;
  #shown: { id: TileId; since: number }[] = [];
  #now = 0;
  #duration = 0;

  update(tiles: readonly PlacedTile[], duration: number): void {
    const now = (this.#now = performance.now());
    this.#duration = duration;
    // A tile that takes over from its parent or its children does not start again.
    this.#shown = tiles.map(({ id }) => ({ id, since: Math.min(this.#since(id), now) }));
    this.isGrowing = this.#shown.some(({ since }) => now - since < duration);
  }

  scaleOf(id: TileId): number {
    const left = 1 - Math.min(Math.max((this.#now - this.#since(id)) / this.#duration, 0), 1);
    return 1 - left ** 3;
  }

  #since(id: TileId): number {
    const overlaps = (other: TileId): boolean => tileContains(other, id) || tileContains(id, other);
    return Math.min(...this.#shown.map((shown) => (overlaps(shown.id) ? shown.since : Infinity)));
  }
}
