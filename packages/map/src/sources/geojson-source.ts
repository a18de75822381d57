import { latAt, lngAt, type TileId } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles } from '@alpenglow/renderer';
import type { GeoJSONSourceSpecification as Spec } from '@alpenglow/style';
import type { Clusters, FeatureLayers, GeoJsonOptions, GeoJSONSourceDiff } from '@alpenglow/tiles';
import type { Feature, GeoJSON } from 'geojson';
import { LngLatBounds } from '../geo/lng-lat-bounds.ts';
import type { Host } from '../host.ts';
import type { Viewing } from '../scene/select-tiles.ts';
import { FeatureSource, type FeatureTile, type TileAtWorker } from './feature-source.ts';
import type { Edits, GeoJsonStore } from './geojson-store.ts';

export type ClusterOptions = Pick<Spec, 'cluster' | 'clusterMaxZoom' | 'clusterRadius'>;

const DEFAULT_MAX_ZOOM = 18;
const DEEPEST_ZOOM = 24;

export class GeoJSONSource extends FeatureSource<Spec> {
  readonly type = 'geojson';
  readonly minzoom = 0;
  readonly maxzoom: number = Math.min(
    Math.max(Math.floor(this.spec.maxzoom ?? DEFAULT_MAX_ZOOM), 0),
    DEEPEST_ZOOM,
  );
  readonly #worker = this.host.pool.leastBusy();
  /** Loaded with the first data. */
  #store: GeoJsonStore | undefined;
  /** Edits gather here while earlier ones load, so that only the latest data is ever worked on. */
  #waiting: Edits | undefined;
  /** Settles when the last edit is indexed. */
  #indexed: Promise<void> = Promise.resolve();
  /** Settles when the tiles in view show the last edit that was indexed. */
  #shown: Promise<unknown> = Promise.resolve();
  #fetching: AbortController | undefined;

  constructor(id: string, spec: Spec, host: Host) {
    super(id, spec, host);
    void this.setData(spec.data);
  }

  /** Replaces the features with GeoJSON, or with what a URL holds. Resolves once they are indexed. */
  setData(data: GeoJSON | string): Promise<void> {
    this.spec = { ...this.spec, data };
    this.#fetching?.abort();
    return this.#edit((edits) => Object.assign(edits, { data: data ?? null, diffs: [] }));
  }

  /** Changes some features, by id. Only the tiles that they touch are made again. */
  updateData(diff: GeoJSONSourceDiff): Promise<void> {
    return this.#edit((edits) => edits.diffs.push(diff));
  }

  async getData(): Promise<GeoJSON> {
    await this.#indexed;
    return this.#store!.data;
  }

  async getBounds(): Promise<LngLatBounds> {
    await this.#indexed;
    const [west, north, east, south] = this.#store?.index?.box ?? [1, 0, 0, 0];
    if (west > east) return new LngLatBounds();
    return new LngLatBounds([lngAt(west), latAt(south)], [lngAt(east), latAt(north)]);
  }

  setClusterOptions(options: ClusterOptions): Promise<void> {
    const { cluster, clusterMaxZoom, clusterRadius } = { ...this.spec, ...options };
    this.spec = { ...this.spec, cluster, clusterMaxZoom, clusterRadius };
    return this.#edit(() => {});
  }

  getClusterOptions(): Required<ClusterOptions> {
    const { cluster = false, clusterMaxZoom = this.maxzoom - 1, clusterRadius = 50 } = this.spec;
    return {
      cluster,
      clusterMaxZoom: Math.min(Math.round(clusterMaxZoom), DEEPEST_ZOOM),
      clusterRadius,
    };
  }

  async getClusterExpansionZoom(clusterId: number): Promise<number> {
    return (await this.#clusters()).expansionZoom(clusterId);
  }

  async getClusterChildren(clusterId: number): Promise<Feature[]> {
    return (await this.#clusters()).children(clusterId);
  }

  async getClusterLeaves(clusterId: number, limit?: number, offset?: number): Promise<Feature[]> {
    return (await this.#clusters()).leaves(clusterId, limit || 10, offset ?? 0);
  }

  override serialize(): Spec {
    const edited = this.#waiting?.data === undefined && this.#store?.edited;
    return { ...super.serialize(), data: edited || this.spec.data };
  }

  override adopt({ data, ...rest }: Spec): boolean {
    const { data: old, ...own } = this.spec;
    if (JSON.stringify(rest) !== JSON.stringify(own)) return false;
    if (data !== old || this.#store?.edited) void this.setData(data);
    return true;
  }

  override select(layers: readonly SceneLayer[], viewing: Viewing): SourceTiles {
    const { heightMode = 'none' } = this.spec;
    if (heightMode === 'none') return super.select(layers, viewing);
    // A track can be in view while the ground under it is not.
    const top = (this.#store?.index?.top ?? 0) * (viewing.exaggeration ?? 1);
    const ground = viewing.cover.heightRange;
    const heightRange = (id: TileId): [number, number] => {
      const [low, high] = ground?.(id) ?? [0, 0];
      return [low, heightMode === 'ground' ? high + top : Math.max(high, top)];
    };
    const cover = { ...viewing.cover, heightRange, terrain: Boolean(ground) };
    return { ...super.select(layers, { ...viewing, cover }), hasHeights: true };
  }

  async dataOf(from: TileId): Promise<TileAtWorker> {
    await this.#store?.settled;
    return { worker: this.#worker, owner: this.owner, from };
  }

  protected async load(tile: TileId, signal: AbortSignal): Promise<FeatureTile> {
    for (let settled; settled !== this.#store!.settled;) await (settled = this.#store!.settled);
    const index = this.#store!.index!;
    const from = this.sourceTileOf(tile);
    if (!index.reaches([index.box], from)) return {};
    let read: FeatureLayers | undefined;
    return this.mesh(this.#worker, { tile }, (name) => (read ??= index.tile(from))(name), signal);
  }

  async #clusters(): Promise<Clusters> {
    await this.#indexed;
    const clusters = this.#store?.index?.clusters;
    if (!clusters) throw new Error(`Source "${this.id}" has no clusters.`);
    return clusters;
  }

  #edit(change: (edits: Edits) => void): Promise<void> {
    if (!this.#waiting) {
      const edits: Edits = (this.#waiting = { diffs: [] });
      const before = this.#indexed;
      const index = async (): Promise<boolean> => {
        await before;
        // Data that changes in every frame would otherwise never get to show.
        await this.#shown;
        this.#waiting = undefined;
        return this.#index(edits);
      };
      const retry = (): void => void (this.spec.data === edits.data && this.setData(edits.data));
      this.#indexed = this.track(index, retry).then(() => this.closed.throwIfAborted());
      // Few callers await it.
      this.#indexed.catch(() => {});
    }
    change(this.#waiting);
    return this.#indexed;
  }

  async #index(edits: Edits): Promise<boolean> {
    const { data: _data, type: _type, ...stated } = this.spec;
    const options: GeoJsonOptions = {
      ...stated,
      ...this.getClusterOptions(),
      maxzoom: this.maxzoom,
    };
    const fetching = new AbortController();
    this.#fetching = typeof edits.data === 'string' ? fetching : undefined;
    const signal = AbortSignal.any([this.closed, fetching.signal]);
    const { GeoJsonStore } = await import('./geojson-store.ts');
    const { id: sourceId, owner, host } = this;
    this.#store ??= new GeoJsonStore({
      sourceId,
      owner,
      worker: this.#worker,
      loader: host.loader,
    });
    const outcome = await this.#store.apply(edits, options, signal).catch((error: Error) => {
      if (!fetching.signal.aborted) throw error;
      this.emit('dataabort');
    });
    if (!outcome || this.closed.aborted) return false;

    const { boxes, problems } = outcome;
    const index = this.#store.index!;
    if (!this.tiling) this.openZooms(0, this.maxzoom);
    else {
      const reloading = this.reload(boxes && ((id) => index.reaches(boxes, this.sourceTileOf(id))));
      this.#shown = reloading.then(() => this.host.onProgress({ urgent: true }));
    }
    for (const problem of problems) this.report(problem);
    return true;
  }
}
