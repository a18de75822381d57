import { ancestorTile, tileKey, wrapTile, type TileId } from '@alpenglow/projection';
import type { SceneLayer } from '@alpenglow/renderer';
import type { Scope, StyleLayer } from '@alpenglow/style';
import type { Box, Placement, TileFeature } from '@alpenglow/tiles';
import type { Scene } from '../scene/scene.ts';
import { FeatureSource, type FeatureTile } from '../sources/feature-source.ts';
import { describeLayer } from './describe-layer.ts';
import { GeoJSONFeature, type MapGeoJSONFeature } from './found-feature.ts';
import { LayerSearch, type Collector } from './layer-search.ts';
import { Probe } from './probe.ts';

/** MapLibre cuts vector tiles down to this zoom, and reports a feature once for each. */
const LAST_REPORTED_ZOOM = 18;

export interface RenderedQuery {
  box: Box;
  layers: ReadonlySet<string> | undefined;
  filter: StyleLayer | undefined;
}

interface Hit {
  feature: MapGeoJSONFeature;
  depth: number;
}

/** Gathers the hits of one layer, each feature once for each tile that it is reported in. */
class LayerHits implements Collector {
  readonly hits: Hit[] = [];
  readonly #style: StyleLayer;
  readonly #source: FeatureSource & { type?: string };
  readonly #scene: Scene;
  readonly #filter: StyleLayer | undefined;
  #seen: Map<number, Set<number>> | undefined;

  constructor(
    scene: Scene,
    source: FeatureSource,
    style: StyleLayer,
    filter: StyleLayer | undefined,
  ) {
    this.#scene = scene;
    this.#source = source;
    this.#style = style;
    this.#filter = filter;
  }

  admit({ id, data }: Placement<FeatureTile>, feature: TileFeature): Scope | undefined {
    const tile = data.origin!.id as Scope['tile'];
    const { zoom } = this.#scene.camera.view.camera;
    const featureState =
      feature.id === undefined
        ? undefined
        : this.#source.stateOf(this.#style.spec['source-layer'], feature.id);
    const scope = { zoom, feature, featureState, tile, images: this.#scene.imageNames };
    return this.#filter?.accepts({ ...scope, zoom: id.z }) === false ? undefined : scope;
  }

  add({ id, data }: Placement<FeatureTile>, feature: TileFeature, scope: Scope, depth = 0): void {
    const origin = data.origin!.id;
    const isCut = this.#source.type === 'vector' && id.z > origin.z;
    const tile = isCut
      ? wrapTile(ancestorTile(id, Math.max(Math.min(id.z, LAST_REPORTED_ZOOM), origin.z)))
      : origin;
    const key = tileKey(tile);
    const seen = (this.#seen ??= new Map()).get(key) ?? new Set();
    if (seen.has(feature.index)) return;
    this.#seen.set(key, seen.add(feature.index));

    const { source, 'source-layer': sourceLayer } = this.#style.spec;
    const found = new GeoJSONFeature(feature, origin, tile) as MapGeoJSONFeature;
    found.layer = describeLayer(this.#style, scope, this.#scene.revision);
    found.source = source!;
    if (sourceLayer) found.sourceLayer = sourceLayer;
    found.state = { ...scope.featureState };
    this.hits.push({ feature: found, depth });
  }
}

/** Coarse before fine, then in reading order. */
function inOrder(
  tiles: readonly Placement<FeatureTile>[],
  isSphere: boolean,
): Placement<FeatureTile>[] {
  const x = (id: TileId): number => (isSphere ? wrapTile(id) : id).x;
  return tiles
    .filter(({ data }) => data.origin)
    .sort(({ id: a }, { id: b }) => a.z - b.z || a.y - b.y || x(a) - x(b));
}

/** What is drawn in a box of the screen: the top layer first, and extrusions nearest first. */
export function renderedFeatures(
  scene: Scene,
  { box, layers, filter }: RenderedQuery,
): MapGeoJSONFeature[] {
  const probe = new Probe(scene, box);
  const { zoom } = probe.view.camera;
  const ordered = new Map<FeatureSource, Placement<FeatureTile>[]>();
  let symbols: Map<string, { tile: TileId; index: number }[]> | undefined;

  const hitsOf = (layer: SceneLayer): Hit[] => {
    const { style } = layer;
    const source = scene.sources.get(style.spec.source);
    if (
      !(source instanceof FeatureSource) ||
      layers?.has(style.id) === false ||
      !style.showsAt(zoom)
    )
      return [];
    if (!ordered.has(source)) ordered.set(source, inOrder(source.shown, probe.view.curvature > 0));
    const tiles = ordered.get(source)!;
    const found = new LayerHits(scene, source, style, filter);
    if (style.type !== 'symbol') {
      const search = new LayerSearch(probe, layer, found);
      for (const tile of tiles) search.search(tile);
      return found.hits;
    }
    symbols ??= Map.groupBy(
      scene.labels.query([
        [box[0], box[1]],
        [box[2], box[3]],
      ]),
      ({ layerId }) => layerId,
    );
    const byTile = Map.groupBy(symbols.get(style.id) ?? [], ({ tile }) => tileKey(tile));
    for (const tile of tiles) {
      for (const { index } of byTile.get(tileKey(tile.id)) ?? []) {
        const feature = tile.data.origin!.features(style.spec['source-layer']).at(index);
        const scope = feature && found.admit(tile, feature);
        if (scope) found.add(tile, feature, scope);
      }
    }
    return found.hits;
  };

  const byLayer = scene.layers.map((layer) => ({
    isSolid: layer.style.type === 'fill-extrusion',
    hits: hitsOf(layer),
  }));
  const solids = byLayer
    .flatMap(({ isSolid, hits }, level) => (isSolid ? hits.map((hit) => ({ hit, level })) : []))
    .sort((a, b) => b.hit.depth - a.hit.depth);
  const features: MapGeoJSONFeature[] = [];
  for (let level = byLayer.length - 1; level >= 0; level--) {
    const { isSolid, hits } = byLayer[level];
    if (!isSolid) for (const { feature } of hits) features.push(feature);
    // An extrusion waits for any nearer one in a lower layer.
    else
      while (solids.length > 0 && solids.at(-1)!.level >= level)
        features.push(solids.pop()!.hit.feature);
  }
  return features;
}
