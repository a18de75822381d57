import type { Sun } from '@alpenglow/lighting';
import { ancestorTile, tileKey, type TileId } from '@alpenglow/projection';
import type { FillExtrusionLayerSpecification as Extrusion } from '@alpenglow/style';
import { buildingTiles, terrainTiles, type Buildings, type Site } from '@alpenglow/sunlight';
import { naming } from '@alpenglow/tiles';
import type { Scene } from '../scene/scene.ts';
import { FeatureSource } from '../sources/feature-source.ts';
import { GeoJSONSource } from '../sources/geojson-source.ts';
import type { Source } from '../sources/source.ts';
import type { Want } from './pieces.ts';

/** Ground that is asked about, and the suns that it is asked about. */
export interface Need {
  site: Site;
  suns: readonly Sun[];
}

export interface Detail {
  /** Of the finest DEM tiles that are worth loading, if they were 512 px. */
  terrainZoom: number;
  hasBuildings: boolean;
}

type Hold = (want: Want) => Promise<number | undefined>;

/** Past these zooms a source only gets more tiles, with the same buildings in them. */
const VECTOR_ZOOM = 16;
const GEOJSON_ZOOM = 15;
const SHAPING = /-(height|base|scale|opacity|cast-shadows)$/;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Changes when a source's data does. */
function versionOf(source: Source<unknown>): string {
  if (!serials.has(source)) serials.set(source, ++lastSerial);
  return `${serials.get(source)}.${source.dataVersion}`;
}

/** A layer without the paint that leaves its shape alone. */
function shapeOf(layer: Extrusion): Extrusion {
  const paint = Object.entries(layer.paint ?? {}).filter(([name]) => SHAPING.test(name));
  return { ...layer, paint: Object.fromEntries(paint) };
}

function distinct(ids: TileId[]): TileId[] {
  return [...new Map(ids.map((id) => [tileKey(id), id])).values()];
}

/** The terrain and the extrusion layers of a style, as they are at one moment. */
export class Casters {
  readonly exaggeration: number;
  readonly #dem;
  readonly #state;
  readonly #towns: { source: FeatureSource; layers: Extrusion[]; key: string }[] = [];

  constructor({ terrain, style, sources, globalState }: Scene) {
    this.#dem = terrain?.source;
    this.#state = globalState;
    this.exaggeration = terrain?.exaggeration ?? 1;
    const solid = style.layers.filter((layer) => layer.type === 'fill-extrusion').map(shapeOf);
    for (const [id, layers] of Map.groupBy(solid, ({ source }) => source)) {
      const source = sources.get(id);
      const json = JSON.stringify(layers);
      const state = json.includes('global-state') ? JSON.stringify(globalState) : '';
      if (!(source instanceof FeatureSource)) continue;
      this.#towns.push({ source, layers, key: versionOf(source) + json + state });
    }
  }

  /** Equal for two moments that give the same answers. */
  get key(): string {
    const terrain = this.#dem && [versionOf(this.#dem), this.exaggeration];
    return [terrain, ...this.#towns.map(({ key }) => key)].join();
  }

  get sources(): Source<unknown>[] {
    return [this.#dem ?? [], this.#towns.map(({ source }) => source)].flat();
  }

  /** Whether the DEM has nothing finer than 512 px tiles of this zoom. */
  isFinest(zoom: number): boolean {
    const tiling = this.#dem?.tiling;
    return !tiling || zoom + Math.log2(512 / tiling.tileSize) >= tiling.maxZoom;
  }

  /** Has `hold` load all that can shade the needs, and gives the pieces' numbers. */
  async gather(needs: Need[], detail: Detail, hold: Hold, signal: AbortSignal): Promise<number[]> {
    const loads = this.#terrain(needs, detail, hold, signal);
    for (const { source, layers, key } of detail.hasBuildings ? this.#towns : []) {
      const last = Math.max(
        source instanceof GeoJSONSource ? GEOJSON_ZOOM : VECTOR_ZOOM,
        source.tiling!.minZoom,
      );
      const z = Math.min(source.lastZoom, last);
      for (const id of distinct(needs.flatMap(({ site, suns }) => buildingTiles(site, suns, z)))) {
        const load = async (): Promise<Buildings | undefined> => {
          const tile = await source.dataOf(id, signal);
          if (!tile) return undefined;
          const { worker, ...data } = tile;
          const run = () =>
            worker.run('buildings', { ...data, layers, state: this.#state }, signal);
          return naming(`tile ${id.z}/${id.x}/${id.y} of source "${source.id}"`, run);
        };
        loads.push(hold({ key: `${tileKey(id)} ${key}`, load }));
      }
    }
    return [...new Set(await Promise.all(loads))].filter((serial) => serial !== undefined);
  }

  #terrain(needs: Need[], { terrainZoom }: Detail, hold: Hold, signal: AbortSignal) {
    const source = this.#dem;
    if (!source) return [];
    const { minZoom, tileSize } = source.tiling!;
    const wanted = Math.round(terrainZoom + Math.log2(512 / tileSize));
    const maxZoom = Math.max(Math.min(source.tiling!.maxZoom, wanted), minZoom);
    const zooms = { minZoom, maxZoom, tileSize, exaggeration: Math.max(this.exaggeration, 0.01) };
    const holdOrAncestor = async (id: TileId): Promise<number | undefined> => {
      const serial = await hold({
        key: `${tileKey(id)} ${versionOf(source)}`,
        async load() {
          const dem = await source.fetch(id, signal);
          return dem && !dem.empty ? { id, dem } : undefined;
        },
      });
      return serial ?? (id.z > minZoom ? holdOrAncestor(ancestorTile(id, id.z - 1)) : undefined);
    };
    const ids = distinct(needs.flatMap(({ site, suns }) => terrainTiles(site, suns, zooms)));
    return ids.map(holdOrAncestor);
  }
}
