import { tileKey, type TileId } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles } from '@alpenglow/renderer';
import type { ContourOptions, ContourSourceSpecification as Spec } from '@alpenglow/style';
import { SharedLoads, decodeVectorTile, type FeatureLayers } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import type { Viewing } from '../scene/select-tiles.ts';
import type { DemSource } from './dem-source.ts';
import { FeatureSource, type FeatureTile } from './feature-source.ts';

/** Cells along a tile's side, in which lines are traced. */
const CELLS = 128;
/** From here on, lines are at their base interval. */
const DENSEST_ZOOM = 14;
const KEPT_TILES = 32;

/** Contour lines, traced from a DEM source's own tiles. */
export class ContourSource extends FeatureSource<Spec> {
  readonly type = 'vector';
  readonly #findDem: () => DemSource;
  readonly #traced = new SharedLoads<{ bytes: ArrayBuffer; serial: number }>(KEPT_TILES);
  #dem: DemSource | undefined;
  #demVersion = 0;
  #lastSerial = 0;

  constructor(id: string, spec: Spec, host: Host, findDem: () => DemSource) {
    super(id, spec, host);
    this.#findDem = findDem;
  }

  override get attribution(): string | undefined {
    return this.#dem?.attribution;
  }

  override select(layers: readonly SceneLayer[], viewing: Viewing): SourceTiles {
    const dem = this.#findDem();
    if (dem.tiling && (dem !== this.#dem || dem.dataVersion !== this.#demVersion)) {
      const { tileSize, minZoom, maxZoom } = dem.tiling;
      this.#dem = dem;
      this.#demVersion = dem.dataVersion;
      const finest = maxZoom + Math.round(Math.log2(tileSize / CELLS));
      this.openZooms(minZoom, Math.max(finest, DENSEST_ZOOM));
    }
    return super.select(layers, viewing);
  }

  /** No building stands on a contour. */
  async dataOf(): Promise<undefined> {}

  protected async load(tile: TileId, signal: AbortSignal): Promise<FeatureTile> {
    const from = this.sourceTileOf(tile);
    const worker = this.host.pool.leastBusy();
    const key = `${this.dataVersion} ${tileKey(from)}`;
    const { bytes, serial } = await this.#traced.get(key, signal, async (shared) => {
      const { contours } = this.#dem!.serialize() as { contours?: ContourOptions };
      const { gridOver } = await import('./contour-heights.ts');
      const heights = await gridOver(this.#dem!, { id: from, cells: CELLS }, shared);
      const request = { ...contours, heights, zoom: from.z, isLast: from.z === this.lastZoom };
      const { buffer } = await worker.run('contours', request, shared);
      return { bytes: buffer as ArrayBuffer, serial: ++this.#lastSerial };
    });
    let read: FeatureLayers | undefined;
    const features: FeatureLayers = (name) => (read ??= decodeVectorTile(bytes))(name);
    return this.mesh(worker, { tile, bytes, serial }, features, signal);
  }
}
