import { HeightField, type DemTile } from '@alpenglow/elevation';
import { ancestorTile, tileKey, wrapTile, type TileId } from '@alpenglow/projection';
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
      const heights = await this.#heightsOf(from, shared);
      const request = { ...contours, heights, zoom: from.z, isLast: from.z === this.lastZoom };
      const { buffer } = await worker.run('contours', request, shared);
      return { bytes: buffer as ArrayBuffer, serial: ++this.#lastSerial };
    });
    let read: FeatureLayers | undefined;
    const features: FeatureLayers = (name) => (read ??= decodeVectorTile(bytes))(name);
    return this.mesh(worker, { tile, bytes, serial }, features, signal);
  }

  /** Samples on the rim need the DEM tiles beyond it, and then agree with the next tile's. */
  async #heightsOf(id: TileId, signal: AbortSignal): Promise<Float32Array> {
    const { tileSize, minZoom, maxZoom } = this.#dem!.tiling!;
    const wanted = id.z + Math.round(Math.log2((2 * CELLS) / tileSize));
    const zoom = Math.max(Math.min(wanted, maxZoom, id.z), minZoom);
    const around = Array.from({ length: 9 }, (_, i) =>
      wrapTile({ z: id.z, x: id.x + (i % 3) - 1, y: id.y + Math.floor(i / 3) - 1 }),
    ).flatMap((each) => (each.y >> each.z ? [] : ancestorTile(each, zoom)));
    const distinct = [...new Map(around.map((each) => [tileKey(each), each])).values()];
    const tiles = (await Promise.all(distinct.map((each) => this.#demAt(each, signal)))).flat();
    const field = new HeightField();
    field.setTiles(tiles);
    const heights = new Float32Array((CELLS + 1) ** 2);
    if (field.tileAt(id)) field.sampleGrid(heights, 0, id, CELLS);
    return heights;
  }

  /** The tile, or its nearest ancestor that exists. */
  async #demAt(id: TileId, signal: AbortSignal): Promise<DemTile[]> {
    const dem = await this.#dem!.fetch(id, signal);
    if (dem && !dem.empty) return [{ id, dem }];
    return id.z > this.#dem!.tiling!.minZoom ? this.#demAt(ancestorTile(id, id.z - 1), signal) : [];
  }
}
