import type { Vec2 } from '../geometry/box.ts';
import type { Sprite } from '../sprite.ts';

/** What has changed in the atlas. */
export interface AtlasChanges {
  /** Whether all that it held before is gone. */
  isNew: boolean;
  width: number;
  height: number;
  added: [id: number, x: number, y: number][];
}

/** Texels. Past this many, an atlas is emptied of what no longer shows. */
const ROOMY = 2048 * 2048;
/** Shelves come in multiples of this height. */
const SHELF_STEP = 8;

const roundUp = (value: number): number => 2 ** Math.ceil(Math.log2(value));

/** Finds room for sprites on shelves, each inside a clear border of one texel. */
export class AtlasPacker {
  #places = new Map<number, Vec2>();
  /** By height: the open shelf's first free texel. */
  #shelves = new Map<number, Vec2>();
  #bottom = 0;
  #changes: AtlasChanges = { isNew: true, width: 512, height: 256, added: [] };
  #limit = ROOMY;

  /** The sprite's top left texel. */
  placeOf(sprite: Sprite): Vec2 {
    let place = this.#places.get(sprite.id);
    if (place) return place;
    const changes = this.#changes;
    const width = sprite.width + 2;
    const height = Math.ceil((sprite.height + 2) / SHELF_STEP) * SHELF_STEP;
    // It stays about square, so that it reaches the GPU's largest side as late as it can.
    changes.width = Math.max(changes.width, roundUp(width), changes.height / 2);
    let shelf = this.#shelves.get(height);
    if (!shelf || shelf[0] + width > changes.width) {
      this.#shelves.set(height, (shelf = [0, this.#bottom]));
      this.#bottom += height;
      changes.height = Math.max(changes.height, roundUp(this.#bottom));
    }
    this.#places.set(sprite.id, (place = [shelf[0] + 1, shelf[1] + 1]));
    changes.added.push([sprite.id, ...place]);
    shelf[0] += width;
    return place;
  }

  /** Call once the sprites of a frame are placed. A later frame may get an empty atlas. */
  takeChanges(): AtlasChanges {
    const changes = this.#changes;
    const texels = changes.width * changes.height;
    if (changes.isNew) this.#limit = Math.max(texels, ROOMY);
    this.#changes = { ...changes, isNew: false, added: [] };
    if (texels > this.#limit) {
      this.#changes = { isNew: true, width: 512, height: 256, added: [] };
      this.#places = new Map();
      this.#shelves = new Map();
      this.#bottom = 0;
    }
    return changes;
  }
}
