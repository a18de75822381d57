import { tileKey, wrapTile, type TileId } from '@alpenglow/projection';
import type { VectorSourceSpecification as Spec } from '@alpenglow/style';
import { SharedLoads, decodeVectorTile, loadMltDecoder, naming } from '@alpenglow/tiles';
import type { FeatureLayers } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { FeatureSource, type FeatureTile, type TileAtWorker } from './feature-source.ts';
import { withTiles, type TileFetcher, type TileJsonFields } from './tile-fetcher.ts';

interface Download {
  /** Tells a worker whether what it has decoded is this. */
  serial: number;
  bytes: ArrayBuffer | null | undefined;
  /** The worker that has the tile decoded. */
  worker?: TaskWorker;
  /** The page's own reading of the bytes, once a query has needed it. */
  features?: FeatureLayers;
}

const KEPT_DOWNLOADS = 64;

export class VectorTileSource extends FeatureSource<Spec> {
  readonly type = 'vector';
  declare readonly url?: string;
  declare readonly tiles?: string[];
  declare readonly minzoom?: number;
  declare readonly maxzoom?: number;
  declare readonly bounds?: TileJsonFields['bounds'];
  declare readonly vectorLayerIds?: string[];
  #downloads = new SharedLoads<Download>(KEPT_DOWNLOADS);
  #fetcher: TileFetcher<Spec> | undefined;
  #lastSerial = 0;

  constructor(id: string, spec: Spec, host: Host) {
    super(id, spec, host);
    this.#describe(spec);
  }

  override get attribution(): string | undefined {
    return (this.#fetcher?.described ?? this.spec).attribution;
  }

  setTiles(tiles: string[]): this {
    return this.#describe(withTiles(this.spec, { tiles }));
  }

  setUrl(url: string): this {
    return this.#describe(withTiles(this.spec, { url }));
  }

  /** Fetches these tiles again, or all of them. */
  refresh(ids?: readonly TileId[]): void {
    if (!this.#fetcher) return;
    const origins = ids?.map((id) => this.sourceTileOf(id));
    if (!origins) this.#downloads = new SharedLoads(KEPT_DOWNLOADS);
    for (const id of origins ?? []) this.#downloads.forget(this.#fetcher.urlOf(id));
    const keys = new Set(origins?.map(tileKey));
    void this.reload((id) => !ids || keys.has(tileKey(this.sourceTileOf(id))));
  }

  async dataOf(from: TileId, signal: AbortSignal): Promise<TileAtWorker | undefined> {
    const { bytes } = this.covers(from) ? await this.#download(from, signal) : {};
    const { encoding, promoteId } = this.#fetcher!.described;
    const worker = this.host.pool.leastBusy();
    return bytes ? { worker, owner: this.owner, from, bytes, encoding, promoteId } : undefined;
  }

  protected override covers(area: TileId): boolean {
    return this.#fetcher!.tileSet.covers(this.sourceTileOf(wrapTile(area)));
  }

  protected async load(tile: TileId, signal: AbortSignal): Promise<FeatureTile | undefined> {
    const fetcher = this.#fetcher!;
    const { encoding, promoteId, sparse } = fetcher.described;
    const from = this.sourceTileOf(tile);
    const url = fetcher.urlOf(from);
    const download = await this.#download(from, signal);
    const { bytes, serial } = download;
    if (!bytes) return sparse && bytes === undefined ? undefined : {};
    const worker = (download.worker ??= this.host.pool.leastBusy());
    return naming(url, async () => {
      const decode = encoding === 'mlt' ? await loadMltDecoder() : decodeVectorTile;
      const features: FeatureLayers = (name) =>
        (download.features ??= decode(bytes, promoteId))(name);
      return this.mesh(worker, { tile, serial, bytes, encoding, promoteId }, features, signal);
    });
  }

  #download(from: TileId, signal: AbortSignal): Promise<Download> {
    const fetcher = this.#fetcher!;
    const url = fetcher.urlOf(from);
    return this.#downloads.get(url, signal, async (shared) => ({
      serial: ++this.#lastSerial,
      bytes: (await fetcher.fetch(url, 'arrayBuffer', shared, () => this.refresh([from]))) as
        | ArrayBuffer
        | undefined,
    }));
  }

  #describe(spec: Spec): this {
    return this.describeTiles(spec, (fetcher) => {
      const { vector_layers: layers } = fetcher.described as { vector_layers?: { id: string }[] };
      const vectorLayerIds = Array.isArray(layers) ? layers.map((layer) => layer?.id) : undefined;
      Object.assign(this, { vectorLayerIds });
      this.#fetcher = fetcher;
      this.#downloads = new SharedLoads(KEPT_DOWNLOADS);
      this.openZooms(fetcher.tileSet.minZoom, fetcher.tileSet.maxZoom);
    });
  }
}
