import { metresPerWorld, type TileId } from '@alpenglow/projection';
import { EXTENT, type Part, type Ring } from '../features/tile-feature.ts';

/** Where a tile lies in the source tile that it is cut from, which is itself or an ancestor. */
export class TileWindow {
  readonly scale: number;
  /** Tile units in a metre, at the middle of the source tile. */
  readonly unitsPerMetre: number;
  readonly #x: number;
  readonly #y: number;

  constructor(source: TileId, tile: TileId) {
    this.scale = 2 ** (tile.z - source.z);
    this.unitsPerMetre = (EXTENT * 2 ** tile.z) / metresPerWorld((source.y + 0.5) / 2 ** source.z);
    this.#x = (tile.x - source.x * this.scale) * EXTENT;
    this.#y = (tile.y - source.y * this.scale) * EXTENT;
  }

  /** The source tile's square, in the tile's units. */
  get sourceSquare(): [number, number, number, number] {
    const side = this.scale * EXTENT;
    return [-this.#x, -this.#y, side - this.#x, side - this.#y];
  }

  /** Whether a part comes within `margin` of the tile. */
  meets({ minX, minY, maxX, maxY }: Part, margin: number): boolean {
    const { scale } = this;
    return (
      maxX * scale - this.#x >= -margin &&
      maxY * scale - this.#y >= -margin &&
      minX * scale - this.#x <= EXTENT + margin &&
      minY * scale - this.#y <= EXTENT + margin
    );
  }

  /** A source ring in the tile's units. */
  convert(ring: Ring): number[] {
    const out: number[] = [];
    for (let i = 0; i < ring.length; i += 2) {
      out.push(ring[i] * this.scale - this.#x, ring[i + 1] * this.scale - this.#y);
    }
    return out;
  }
}
