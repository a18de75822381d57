import { wrapTile, type TileId } from '@alpenglow/projection';
import type { TileContent } from '@alpenglow/renderer';
import type { VectorSourceSpecification } from '@alpenglow/style';
import { SharedLoads, naming, type TileSet } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { FeatureSource } from './feature-source.ts';
import { loadTileSet } from './load-tile-set.ts';

interface Download {
  bytes: ArrayBuffer | undefined;
  /** The worker that has the tile decoded. */
  worker?: TaskWorker;
}

const KEPT_DOWNLOADS = 64;

export class VectorSource extends FeatureSource {
  readonly type = 'vector';
  readonly #downloads = new SharedLoads<Download>(KEPT_DOWNLOADS);
  #tileSet!: TileSet;
  #encoding: VectorSourceSpecification['encoding'];

  constructor(id: string, spec: VectorSourceSpecification, host: Host) {
    super(id, host);
    this.promoteId = spec.promoteId;
    void this.track(async (signal) => {
      const { tileSet, merged } = await loadTileSet(spec, host.loader, signal);
      this.#tileSet = tileSet;
      this.#encoding = merged.encoding;
      this.openZooms(this.#tileSet.minZoom, this.#tileSet.maxZoom);
    });
  }

  protected override covers(area: TileId): boolean {
    return this.#tileSet.covers(this.sourceTileOf(wrapTile(area)));
  }

  protected async load(tile: TileId, signal: AbortSignal): Promise<TileContent> {
    const { loader, pool } = this.host;
    const url = this.#tileSet.urlOf(this.sourceTileOf(tile), this.host.pixelRatio());
    const download = await this.#downloads.get(url, signal, async (shared) => ({
      bytes: (await loader.tile(url, 'arrayBuffer', shared)) as ArrayBuffer | undefined,
    }));
    const { bytes } = download;
    if (!bytes) return {};
    const worker = (download.worker ??= pool.leastBusy());
    return naming(url, () => this.mesh(worker, { tile, bytes, encoding: this.#encoding }, signal));
  }
}
