import { tileKey, type TileId } from '@alpenglow/projection';
import type { TileMeshes } from '@alpenglow/renderer';
import {
  StyleLayer,
  clusterTotals,
  sourceFilter,
  withStateOf,
  type GlobalState,
  type LayerSpecification,
  type PromoteIdSpecification,
} from '@alpenglow/style';
import {
  Lru,
  SourceTile,
  TileJob,
  decodeVectorTile,
  loadGeoJsonTools,
  loadMltDecoder,
  rowsOf,
  type Block,
  type ClusterTree,
  type FeatureLayers,
  type GeoJsonIndex,
  type GeoJsonOptions,
} from '@alpenglow/tiles';
import { meshTile, type MeshedLayer } from './mesh-tile.ts';
import type * as Sunlight from './sunlight.ts';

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
  /** Differs for each download. */
  serial?: number;
  encoding?: 'mvt' | 'mlt';
  promoteId?: PromoteIdSpecification;
}

export type TileData = Omit<MeshRequest, 'tile'>;

export interface GeoJsonRequest {
  owner: number;
  /** Text to parse, or the blocks that differ from those that the worker has. */
  data: ArrayBuffer | { changed: Map<number, Block>; length: number };
  options: GeoJsonOptions;
}

/** Source tiles kept decoded, for the tiles that are still to be cut from them. */
const DECODED_TILES = 8;

class SourceState {
  layers: MeshedLayer[] = [];
  /** The same layers by what they were compiled from, so that a new style compiles only its own. */
  compiled = new Map<string, StyleLayer>();
  images: string[] = [];
  geoJson: GeoJsonIndex | undefined;
  /** Outlives a style, which only filters it anew. */
  decoded = new Lru<string, { features: FeatureLayers; layers?: MeshedLayer[]; tile?: SourceTile }>(
    DECODED_TILES,
  );
}

const sources = new Map<number, SourceState>();

function sourceOf(owner: number): SourceState {
  if (!sources.has(owner)) sources.set(owner, new SourceState());
  return sources.get(owner)!;
}

export const featureTasks = {
  setStyle({ owner, layers, state, images }: SourceStyle & { owner: number }): void {
    const source = sourceOf(owner);
    const { compiled } = source;
    source.compiled = new Map();
    source.images = images;
    source.layers = layers.map(({ spec, firstRow }) => {
      const key = withStateOf(JSON.stringify(spec), state);
      const layer = compiled.get(key) ?? new StyleLayer(spec, state);
      source.compiled.set(key, layer);
      return { layer, rows: rowsOf(layer, firstRow) };
    });
  },

  /** Gives what the page needs to make the same index. */
  async setGeoJson({
    owner,
    data,
    options,
  }: GeoJsonRequest): Promise<{ blocks?: Block[]; tree?: ClusterTree; problem?: string }> {
    const source = sourceOf(owner);
    const { Packer, GeoJsonIndex, clusterPoints, featuresIn } = await loadGeoJsonTools();
    const packer = new Packer({ ...options, accepts: sourceFilter(options) });
    const isText = data instanceof ArrayBuffer;
    const blocks = isText
      ? packer.packAll(featuresIn(JSON.parse(new TextDecoder().decode(data))))
      : Array.from(
          { length: data.length },
          (_, i) => data.changed.get(i) ?? source.geoJson!.blocks[i],
        );
    const tree = options.cluster
      ? clusterPoints(blocks, {
          radius: options.clusterRadius!,
          maxZoom: options.clusterMaxZoom!,
          minPoints: options.clusterMinPoints ?? 2,
          totals: clusterTotals(options.clusterProperties),
        })
      : undefined;
    source.geoJson = new GeoJsonIndex(blocks, options, tree);
    source.decoded = new Lru(DECODED_TILES);
    // A copy, since a result's buffers move to the page.
    return structuredClone({
      blocks: isText ? blocks : undefined,
      tree,
      problem: packer.takeProblem(),
    });
  },

  async mesh({
    owner,
    tile,
    from,
    bytes,
    serial,
    encoding,
    promoteId,
  }: MeshRequest): Promise<TileMeshes> {
    const { layers, images, geoJson, decoded } = sources.get(owner)!;
    if (!bytes && !geoJson) return {};
    const decode = encoding === 'mlt' ? await loadMltDecoder() : decodeVectorTile;
    const hasRoofs =
      !bytes && layers.some(({ layer }) => layer.stated('fill-extrusion-roof-shape'));
    const held = decoded.obtain([tileKey(from), serial, hasRoofs].join(), () => ({
      features: bytes ? decode(bytes, promoteId) : geoJson!.tile(from, hasRoofs),
    }));
    if (held.layers !== layers) {
      held.layers = layers;
      held.tile = new SourceTile(
        from,
        held.features,
        layers.map(({ layer }) => layer),
      );
    }
    const job = new TileJob(held.tile!, tile, images);
    job.restartsDashes = bytes !== undefined && tile.z > from.z;
    job.hasHeights = Boolean(geoJson?.blocks[0]?.heights);
    return meshTile(job, layers);
  },

  /** What these extrusion layers raise in a source tile, for questions about the sun. */
  async buildings(
    request: TileData & { layers: LayerSpecification[]; state: GlobalState },
  ): Promise<ReturnType<typeof Sunlight.tileBuildings> | undefined> {
    const { owner, from, bytes, encoding, promoteId, layers, state } = request;
    const { tileBuildings } = await import('./sunlight.ts');
    const decode = encoding === 'mlt' ? await loadMltDecoder() : decodeVectorTile;
    const features = bytes ? decode(bytes, promoteId) : sources.get(owner)?.geoJson?.tile(from);
    const styled = layers.map((spec) => new StyleLayer(spec, state));
    return features && tileBuildings(styled, features, from);
  },

  releaseSource({ owner }: { owner: number }): void {
    sources.delete(owner);
  },
};
