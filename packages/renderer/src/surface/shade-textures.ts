import type { ShadeMap } from '@alpenglow/elevation';
import { Texture, type Gpu } from '@alpenglow/gl';
import type { TileId } from '@alpenglow/projection';
import type { IndexedTile } from '../tile-index.ts';
import { windowIn } from '../tile-window.ts';

const NO_SHADE = [0, 0, 0, -1];

/** The terrain's normals and cast shade, one DEM tile a layer. */
export class ShadeTextures {
  texture: Texture;
  readonly #gpu: Gpu;
  #held: (ShadeMap | undefined)[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.texture = this.#allocate(1, 1);
  }

  /** Uploads those of `tiles` that it does not hold yet. */
  update(tiles: readonly IndexedTile<ShadeMap>[]): void {
    const size = tiles[0]?.value.size;
    if (!size) return;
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
  }

  /** Where the square `id` lies in a tile's map: u, v, side and layer. The layer is -1 for none. */
  windowOf(tile: IndexedTile<ShadeMap> | undefined, id: TileId): number[] {
    if (!tile) return NO_SHADE;
    const { size } = tile.value;
    const [x, y, side] = windowIn(tile.id, id);
    const inner = (size - 2) / size;
    return [
      x * inner + 1 / size,
      y * inner + 1 / size,
      side * inner,
      this.#held.indexOf(tile.value),
    ];
  }

  #allocate(size: number, layers: number): Texture {
    this.#held = Array.from({ length: layers });
    const shape = { width: size, height: size, layers };
    return new Texture(this.#gpu, { format: 'RGBA16F', ...shape, filter: 'linear' });
  }
}
