import { tileKey, type TileId } from '@alpenglow/projection';
import type { TileMeshes } from '@alpenglow/renderer';
import {
  StyleLayer,
  type GlobalState,
  type LayerSpecification,
  type PromoteIdSpecification,
} from '@alpenglow/style';
import {
  GeoJsonIndex,
  Lru,
  SourceTile,
  TileJob,
  decodeVectorTile,
  loadMltDecoder,
  rowsOf,
  type GeoJsonOptions,
} from '@alpenglow/tiles';
import type { GeoJSON } from 'geojson';
import { meshTile, type MeshedLayer } from './mesh-tile.ts';

export interface SourceStyle {
  layers: { spec: LayerSpecification; firstRow: number }[];
  state: GlobalState;
  images: string[];
}

export interface MeshRequest {
  owner: number;
  tile: TileId;
  /** The source tile that `tile` is, or is cut from. */
  from: TileId;
  /** That tile's bytes. GeoJSON has none. */
  bytes?: ArrayBuffer;
  encoding?: 'mvt' | 'mlt';
  promoteId?: PromoteIdSpecification;
}

/** Source tiles kept decoded, for the tiles that are still to be cut from them. */
const DECODED_TILES = 8;

class SourceState {
  layers: MeshedLayer[] = [];
  images: string[] = [];
  geoJson: GeoJsonIndex | undefined;
  decoded = new Lru<number, SourceTile>(DECODED_TILES);
}

const sources = new Map<number, SourceState>();

/** The state of a source that is about to change, with nothing decoded. */
function reset(owner: number): SourceState {
  const source = sources.get(owner) ?? new SourceState();
  source.decoded = new Lru(DECODED_TILES);
  sources.set(owner, source);
  return source;
}

export const featureTasks = {
  setStyle({ owner, layers, state, images }: SourceStyle & { owner: number }): void {
    const source = reset(owner);
    source.images = images;
    source.layers = layers.map(({ spec, firstRow }) => {
      const layer = new StyleLayer(spec, state);
      return { layer, rows: rowsOf(layer, firstRow) };
    });
  },

  setGeoJson(request: {
    owner: number;
    data: GeoJSON | ArrayBuffer;
    options: GeoJsonOptions;
  }): void {
    const { owner, data, options } = request;
    const json = data instanceof ArrayBuffer ? JSON.parse(new TextDecoder().decode(data)) : data;
    reset(owner).geoJson = new GeoJsonIndex(json, options);
  },

  async mesh({ owner, tile, from, bytes, encoding, promoteId }: MeshRequest): Promise<TileMeshes> {
    const { layers, images, geoJson, decoded } = sources.get(owner)!;
    if (!bytes && !geoJson) return {};
    const decode = encoding === 'mlt' ? await loadMltDecoder() : decodeVectorTile;
    const source = decoded.obtain(tileKey(from), () => {
      const features = bytes ? decode(bytes, promoteId) : geoJson!.tile(from);
      return new SourceTile(
        from,
        features,
        layers.map(({ layer }) => layer),
      );
    });
    return meshTile(new TileJob(source, tile, images), layers);
  },

  releaseSource({ owner }: { owner: number }): void {
    sources.delete(owner);
  },
};
