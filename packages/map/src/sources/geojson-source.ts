import type { TileId } from '@alpenglow/projection';
import type { TileContent } from '@alpenglow/renderer';
import type { GeoJSONSourceSpecification } from '@alpenglow/style';
import { GEOJSON_MAX_ZOOM, naming, type GeoJsonOptions } from '@alpenglow/tiles';
import type { GeoJSON } from 'geojson';
import type { Host } from '../host.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { FeatureSource } from './feature-source.ts';

export class GeoJSONSource extends FeatureSource {
  readonly type = 'geojson';
  readonly #options: GeoJsonOptions;
  readonly #worker: TaskWorker = this.host.pool.leastBusy();
  #version = 0;

  constructor(
    id: string,
    { data, type: _type, ...options }: GeoJSONSourceSpecification,
    host: Host,
  ) {
    super(id, host);
    this.#options = options;
    void this.setData(data);
  }

  /** Replaces the features with GeoJSON, or with what a URL holds. Resolves once they are indexed. */
  setData(data: GeoJSON | string): Promise<void> {
    const version = ++this.#version;
    const isUrl = typeof data === 'string';
    return this.track((signal) =>
      naming(isUrl ? data : `the data of source "${this.id}"`, async () => {
        const loaded = isUrl
          ? await this.host.loader.load({ url: data, kind: 'Source', signal }, 'json')
          : data;
        if (version !== this.#version) return;
        const request = { owner: this.owner, data: loaded as GeoJSON, options: this.#options };
        await this.#worker.run('setGeoJson', request, signal);
        if (this.tiling) this.invalidate();
        else this.openZooms(0, this.#options.maxzoom ?? GEOJSON_MAX_ZOOM);
      }),
    );
  }

  protected load(tile: TileId, signal: AbortSignal): Promise<TileContent> {
    return this.mesh(this.#worker, { tile }, signal);
  }
}
