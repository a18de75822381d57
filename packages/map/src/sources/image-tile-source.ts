import { tileKey, type TileId } from '@alpenglow/projection';
import { naming, type Payload, type TileSet } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { Source } from './source.ts';
import {
  withTiles,
  type TileFetcher,
  type TiledSpec,
  type TileJsonFields,
} from './tile-fetcher.ts';

const SPARE_TILES = 48;

/** A source whose tiles are pictures. Where one is missing, its nearest ancestor shows. */
export abstract class ImageTileSource<T, Spec extends TiledSpec> extends Source<T, Spec> {
  declare readonly url?: string;
  declare readonly tiles?: string[];
  declare readonly minzoom?: number;
  declare readonly maxzoom?: number;
  declare readonly bounds?: TileJsonFields['bounds'];
  /** What shows where the server says that a tile is empty. With none, an ancestor does. */
  protected readonly emptyTile: T | undefined;
  #fetcher: TileFetcher<Spec> | undefined;

  constructor(id: string, spec: Spec, host: Host) {
    super(id, spec, host);
    this.#describe(spec);
  }

  override get attribution(): string | undefined {
    return this.described.attribution;
  }

  /** The source's description, over that of its TileJSON. */
  protected get described(): Spec {
    return this.#fetcher?.described ?? this.spec;
  }

  protected get tileSet(): TileSet {
    return this.#fetcher!.tileSet;
  }

  setTiles(tiles: string[]): this {
    return this.#describe(withTiles(this.spec, { tiles }));
  }

  setUrl(url: string): this {
    return this.#describe(withTiles(this.spec, { url }));
  }

  /** Fetches these tiles again, or all of them. */
  refresh(ids?: readonly TileId[]): void {
    const keys = new Set(ids?.map(tileKey));
    void this.reload((id) => !ids || keys.has(tileKey(id)));
  }

  override awaits(area: TileId): boolean {
    return super.awaits(area) && this.tileSet.covers(area);
  }

  protected abstract decode(image: Payload, signal: AbortSignal): Promise<T>;

  protected async load(id: TileId, signal: AbortSignal): Promise<T | undefined> {
    if (!this.tileSet.covers(id)) return undefined;
    const url = this.#fetcher!.urlOf(id);
    const image = await this.#fetcher!.fetch(url, 'image', signal, () => this.refresh([id]));
    if (image === null) return this.emptyTile;
    return image && naming(url, () => this.decode(image, signal));
  }

  #describe(spec: Spec): this {
    return this.describeTiles(spec, (fetcher) => {
      this.#fetcher = fetcher;
      const { tileSize, minZoom, maxZoom } = fetcher.tileSet;
      this.open({ tileSize, minZoom, maxZoom, round: true }, SPARE_TILES);
    });
  }
}
