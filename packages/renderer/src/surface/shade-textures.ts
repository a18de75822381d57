import type { ShadeMap } from '@alpenglow/elevation';
import { Texture, type Gpu } from '@alpenglow/gl';
import type { TileId } from '@alpenglow/projection';
import type { IndexedTile } from '../tile-index.ts';
import { writeWindow, type Sheet } from './sheet.ts';

/** The terrain's normals and cast shade, one DEM tile a layer. */
export class ShadeTextures {
  texture: Texture;
  readonly #gpu: Gpu;
  #held: (ShadeMap | undefined)[] = [];
  #tiles: readonly IndexedTile<ShadeMap>[] = [];
  readonly #sheets = new Map<IndexedTile<ShadeMap>, Sheet>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.texture = this.#allocate(1, 1);
  }

  /** Uploads those of `tiles` that it does not hold yet. */
  update(tiles: readonly IndexedTile<ShadeMap>[]): void {
    const size = tiles[0]?.value.size;
    if (!size || tiles === this.#tiles) return;
    this.#tiles = tiles;
    if (size !== this.texture.width || tiles.length > this.texture.layers!) {
      this.texture.destroy();
      this.texture = this.#allocate(size, tiles.length + 4);
    }
    const wanted = new Set<ShadeMap | undefined>(tiles.map(({ value }) => value));
    for (const { value } of tiles) {
      if (value.size !== size || this.#held.includes(value)) continue;
      const empty = this.#held.indexOf(undefined);
      const layer = empty >= 0 ? empty : this.#held.findIndex((held) => !wanted.has(held));
      this.#held[layer] = value;
      this.texture.write(value.texels, { layer });
    }
    this.#sheets.clear();
    for (const tile of tiles) {
      this.#sheets.set(tile, {
        id: tile.id,
        layer: this.#held.indexOf(tile.value),
        inset: 1 / size,
      });
    }
  }

  sheetOf(tile: IndexedTile<ShadeMap>): Sheet | undefined {
    return this.#sheets.get(tile);
  }

  /** Where the square `id` lies in a tile's map: u, v, side and layer. The layer is -1 for none. */
  windowOf(tile: IndexedTile<ShadeMap> | undefined, id: TileId): number[] {
    const window = [0, 0, 0, 0];
    writeWindow(window, 0, id, tile && this.sheetOf(tile));
    return window;
  }

  #allocate(size: number, layers: number): Texture {
    this.#held = Array.from({ length: layers });
    const shape = { width: size, height: size, layers };
    return new Texture(this.#gpu, { format: 'RGBA16F', ...shape, filter: 'linear' });
  }
}
