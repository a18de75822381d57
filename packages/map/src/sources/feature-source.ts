import { ancestorTile, type TileId } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles, TileContent } from '@alpenglow/renderer';
import type { GlobalState, Scope } from '@alpenglow/style';
import { FeatureStates, LivePaint } from '@alpenglow/tiles';
import type { FeatureId, FeatureLayers, FeatureState, Placement } from '@alpenglow/tiles';
import type { MeshRequest, TileData } from '../worker/feature-tasks.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { selectTiles, type Viewing } from '../scene/select-tiles.ts';
import { Source } from './source.ts';

/** Tiles are cut from the source's last zoom down to this one, each styled at its own. */
const LAST_CUT_ZOOM = 24;
const SPARE_TILES = 96;

export interface MeshStyle {
  layers: readonly SceneLayer[];
  state: GlobalState;
  imageNames: string[];
}

/** A meshed tile, with what queries and feature state need of it. */
export interface FeatureTile extends TileContent {
  /** The source tile that it was cut from, and its features, read when first asked for. */
  origin?: { id: TileId; features: FeatureLayers };
  livePaint?: LivePaint;
}

/** A source tile, and the worker that can read it. */
export interface TileAtWorker extends TileData {
  worker: TaskWorker;
}

/** A source whose features workers turn into meshes. */
export abstract class FeatureSource<Spec extends object = object> extends Source<
  FeatureTile,
  Spec
> {
  readonly states: FeatureStates = new FeatureStates();
  /** The tiles that the last update found in view. */
  shown: readonly Placement<FeatureTile>[] = [];
  protected readonly owner: number = this.host.pool.newOwner();
  #layers: ReadonlyMap<string, SceneLayer> = new Map();
  #maxZoom = 0;
  #imageNames: string[] = [];

  /** Rises whenever the state of a feature changes. */
  get stateRevision(): number {
    return this.states.revision;
  }

  /** The last zoom that has tiles of its own. */
  get lastZoom(): number {
    return this.#maxZoom;
  }

  get allStates(): FeatureStates['all'] {
    return this.states.all;
  }

  /** One of its own tiles, in view or not. Gives nothing where it has none. */
  abstract dataOf(from: TileId, signal: AbortSignal): Promise<TileAtWorker | undefined>;

  stateOf(sourceLayer: string | undefined, id: FeatureId): FeatureState {
    return this.states.get(sourceLayer, id);
  }

  /** Meshes every tile again, unless the present meshes serve these layers. */
  setStyle({ layers, state, imageNames }: MeshStyle, force: boolean): void {
    const isServed = layers.every((layer) => this.#layers.get(layer.style.id) === layer);
    this.#imageNames = imageNames;
    if (isServed && !force) return;
    this.#layers = new Map(layers.map((layer) => [layer.style.id, layer]));
    const specs = layers.map(({ style, firstRow }) => ({ spec: style.spec, firstRow }));
    for (const worker of this.host.pool.workers) {
      worker.tell('setStyle', { owner: this.owner, layers: specs, state, images: imageNames });
    }
    this.invalidate();
  }

  select(layers: readonly SceneLayer[], viewing: Viewing): SourceTiles {
    const tiles = selectTiles(this, layers, viewing);
    this.shown = tiles.visible;
    for (const { data } of tiles.casters as readonly Placement<FeatureTile>[]) {
      if (!data.livePaint?.update(this.states, viewing.inputRevision, data.layers!.values()))
        continue;
      data.revision = (data.revision ?? 0) + 1;
    }
    return tiles;
  }

  override destroy(): void {
    super.destroy();
    for (const worker of this.host.pool.workers)
      worker.tell('releaseSource', { owner: this.owner });
  }

  protected openZooms(minZoom: number, maxZoom: number): void {
    this.#maxZoom = maxZoom;
    this.open({ tileSize: 512, minZoom, maxZoom: LAST_CUT_ZOOM }, SPARE_TILES);
  }

  protected sourceTileOf(id: TileId): TileId {
    return ancestorTile(id, Math.min(id.z, this.#maxZoom));
  }

  protected async mesh(
    worker: TaskWorker,
    request: Omit<MeshRequest, 'owner' | 'from'>,
    features: FeatureLayers,
    signal: AbortSignal,
  ): Promise<FeatureTile> {
    const layers = this.#layers;
    if (layers.size === 0) return {};
    const from = this.sourceTileOf(request.tile);
    const meshes = await worker.run('mesh', { ...request, owner: this.owner, from }, signal);
    const table = meshes.features;
    const scope = { zoom: request.tile.z, tile: from, images: this.#imageNames } as Scope;
    const livePaint = table?.live.length ? new LivePaint(table, features, scope) : undefined;
    return { ...meshes, layers, origin: { id: from, features }, livePaint };
  }
}
