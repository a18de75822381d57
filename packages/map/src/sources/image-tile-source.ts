import type { TileId } from '@alpenglow/projection';
import { naming, type Payload, type TileJson, type TileSet } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { loadTileSet } from './load-tile-set.ts';
import { Source } from './source.ts';

const SPARE_TILES = 48;

/** A source whose tiles are pictures. Where one is missing, its nearest ancestor shows. */
export abstract class ImageTileSource<T, Spec extends TileJson> extends Source<T> {
  /** The source's description, over that of its TileJSON. */
  protected spec: Spec;
  protected tileSet!: TileSet;

  constructor(id: string, spec: Spec, host: Host) {
    super(id, host);
    this.spec = spec;
    void this.track(async (signal) => {
      const { tileSet, merged } = await loadTileSet(spec, host.loader, signal);
      this.tileSet = tileSet;
      this.spec = merged;
      const { tileSize, minZoom, maxZoom } = tileSet;
      this.open({ tileSize, minZoom, maxZoom, round: true }, SPARE_TILES);
    });
  }

  override awaits(area: TileId): boolean {
    return super.awaits(area) && this.tileSet.covers(area);
  }

  protected abstract decode(image: Payload, signal: AbortSignal): Promise<T>;

  protected async load(id: TileId, signal: AbortSignal): Promise<T | undefined> {
    if (!this.tileSet.covers(id)) return undefined;
    const url = this.tileSet.urlOf(id, this.host.pixelRatio());
    const image = await this.host.loader.tile(url, 'image', signal);
    return image && naming(url, () => this.decode(image, signal));
  }
}
