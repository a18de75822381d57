import type { Dem } from '@alpenglow/elevation';
import { coverTiles, tileKey, type TileId } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles, TileContent } from '@alpenglow/renderer';
import type { RasterDEMSourceSpecification } from '@alpenglow/style';
import { SharedLoads, type Payload, type Placement } from '@alpenglow/tiles';
import type { Viewing } from '../scene/select-tiles.ts';
import { ImageTileSource } from './image-tile-source.ts';

const SHARED_TILES = 48;
const AROUND = [0, 1, 2, 3, 5, 6, 7, 8].map((i) => [(i % 3) - 1, Math.floor(i / 3) - 1]);

/** Tiles of the first copy of the world, repeated in each copy that is in view. */
function inEveryCopy(tiles: readonly Placement<Dem>[], { view, cover }: Viewing): Placement<Dem>[] {
  return coverTiles(view, { ...cover, tileSize: 512, minZoom: 0, maxZoom: 0 }).flatMap((world) => {
    const moved = ({ z, x, y }: TileId): TileId => ({ z, x: x + world.x * 2 ** z, y });
    return tiles.map(({ id, area, data }) => ({ id: moved(id), area: moved(area), data }));
  });
}

export class DemSource extends ImageTileSource<Dem, RasterDEMSourceSpecification> {
  readonly type = 'raster-dem';
  /** Whether a layer drew from it in the last frame. */
  isDrawn = false;
  /** The bits of `revision` say which of a tile's neighbours have been seen beside it. */
  readonly #contents = new WeakMap<Dem, TileContent & { revision: number }>();
  readonly #loads = new SharedLoads<Dem | undefined>(SHARED_TILES);
  #lent: readonly Placement<Dem>[] | undefined;

  /** The terrain's tiles for this frame. Layers then draw from these, and load none of their own. */
  lend(tiles: readonly Placement<Dem>[]): void {
    this.#lent = tiles;
  }

  select(layers: readonly SceneLayer[], viewing: Viewing): SourceTiles {
    const { tiling } = this;
    const lent = this.#lent;
    this.#lent = undefined;
    this.isDrawn = layers.length > 0;
    if (!tiling || !this.isDrawn) {
      if (!lent) this.place();
      return { visible: [], casters: [] };
    }
    const tiles = lent
      ? inEveryCopy(lent, viewing)
      : this.place(coverTiles(viewing.view, { ...tiling, ...viewing.cover }))[0];
    const keys = new Set(tiles.map(({ id }) => tileKey(id)));
    const visible = tiles
      .filter(({ data }) => !data.empty)
      .map(({ id, area, data }) => ({ id, area, data: this.#contentOf(data, id, keys) }));
    return { visible, casters: [] };
  }

  #contentOf(dem: Dem, { z, x, y }: TileId, keys: ReadonlySet<number>): TileContent {
    const content = this.#contents.get(dem) ?? { dem, revision: 0 };
    this.#contents.set(dem, content);
    for (const [bit, [east, south]] of AROUND.entries()) {
      if (keys.has(tileKey({ z, x: x + east, y: y + south }))) content.revision |= 1 << bit;
    }
    return content;
  }

  /** The terrain, contours and questions about the sun may all want one tile at once. */
  protected override load(id: TileId, signal: AbortSignal): Promise<Dem | undefined> {
    const key = `${this.dataVersion} ${tileKey(id)}`;
    return this.#loads.get(key, signal, (shared) => super.load(id, shared));
  }

  protected async decode(payload: Payload, signal: AbortSignal): Promise<Dem> {
    const { encoding: name = 'mapbox', baseShift = 0 } = this.described;
    const { redFactor = 1, greenFactor = 1, blueFactor = 1 } = this.described;
    const encoding = name === 'custom' ? { redFactor, greenFactor, blueFactor, baseShift } : name;
    const image = payload instanceof HTMLImageElement ? await createImageBitmap(payload) : payload;
    return this.host.pool.leastBusy().run('decodeDem', { image, encoding }, signal);
  }
}
