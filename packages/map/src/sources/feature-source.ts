import { ancestorTile, type TileId } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles, TileContent } from '@alpenglow/renderer';
import type { GlobalState } from '@alpenglow/style';
import { FeatureStates, type FeatureId, type FeatureState } from '@alpenglow/tiles';
import type { MeshRequest } from '../worker/feature-tasks.ts';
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

/** A source whose features workers turn into meshes. */
export abstract class FeatureSource extends Source<TileContent> {
  protected readonly owner: number = this.host.pool.newOwner();
  #layers: ReadonlyMap<string, SceneLayer> = new Map();
  #maxZoom = 0;
  protected promoteId: MeshRequest['promoteId'];
  protected readonly states: FeatureStates = new FeatureStates();

  /** Rises whenever the state of a feature changes. */
  get stateRevision(): number {
    return this.states.revision;
  }

  get allStates(): FeatureStates['all'] {
    return this.states.all;
  }

  stateOf(sourceLayer: string | undefined, id: FeatureId): FeatureState {
    return this.states.get(sourceLayer, id);
  }

  /** Meshes every tile again, unless the present meshes serve these layers. */
  setStyle({ layers, state, imageNames }: MeshStyle, force: boolean): void {
    const isServed = layers.every((layer) => this.#layers.get(layer.style.id) === layer);
    if (isServed && !force) return;
    this.#layers = new Map(layers.map((layer) => [layer.style.id, layer]));
    const specs = layers.map(({ style, firstRow }) => ({ spec: style.spec, firstRow }));
    for (const worker of this.host.pool.workers) {
      worker.tell('setStyle', { owner: this.owner, layers: specs, state, images: imageNames });
    }
    this.invalidate();
  }

  select(layers: readonly SceneLayer[], viewing: Viewing): SourceTiles {
    return selectTiles(this, layers, viewing);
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
    { tile, bytes, encoding }: Pick<MeshRequest, 'tile' | 'bytes' | 'encoding'>,
    signal: AbortSignal,
  ): Promise<TileContent> {
    const layers = this.#layers;
    if (layers.size === 0) return {};
    const { owner, promoteId } = this;
    const request = { owner, promoteId, tile, from: this.sourceTileOf(tile), bytes, encoding };
    return { ...(await worker.run('mesh', request, signal)), layers };
  }
}
