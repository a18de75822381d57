import { tileKey } from '@alpenglow/projection';
import { StyleLayer, type FilterSpecification, type Scope } from '@alpenglow/style';
import { allOf, type Box, type FeatureId, type FeatureState } from '@alpenglow/tiles';
import Point from '@mapbox/point-geometry';
import type { PointLike } from '../camera/camera-options.ts';
import { GeoJSONFeature, type MapGeoJSONFeature } from '../query/found-feature.ts';
import { boxOf } from '../query/plane.ts';
import { renderedFeatures } from '../query/rendered-features.ts';
import { copyOf } from '../scene/copy-style.ts';
import { FeatureSource } from '../sources/feature-source.ts';
import { StyleApi } from './style-api.ts';

export interface QueryRenderedFeaturesOptions {
  layers?: string[] | Set<string>;
  filter?: FilterSpecification;
  validate?: boolean;
}

export interface QuerySourceFeatureOptions {
  sourceLayer?: string;
  filter?: FilterSpecification;
  validate?: boolean;
}

export interface FeatureIdentifier {
  source: string;
  /** Needed for a vector source. */
  sourceLayer?: string;
  id?: FeatureId;
}

type QueryGeometry = PointLike | [PointLike, PointLike];

function boxAround(geometry: QueryGeometry): Box {
  const isPoint = !Array.isArray(geometry) || typeof geometry[0] === 'number';
  const points = ((isPoint ? [geometry] : geometry) as PointLike[]).map((point) =>
    Point.convert(point),
  );
  return boxOf(points.flatMap(({ x, y }) => [x, y]));
}

/** The part of `Map` that finds features and holds their state. */
export abstract class QueryApi extends StyleApi {
  /** The features drawn at a point, in a box, or anywhere on the screen; topmost first. */
  queryRenderedFeatures(
    where?: QueryGeometry | QueryRenderedFeaturesOptions,
    options?: QueryRenderedFeaturesOptions,
  ): MapGeoJSONFeature[] {
    const isPlace = where != null && (Array.isArray(where) || 'x' in where);
    const { width, height } = this.scene.camera.view;
    const box: Box = isPlace ? boxAround(where) : [0, 0, width, height];
    const { layers, filter } = options ?? (isPlace ? {} : (where ?? {}));
    if (this.scene.layers.length === 0 || !box.every(Number.isFinite)) return [];
    if (layers && !Array.isArray(layers) && !(layers instanceof Set)) {
      this.refuse('"layers" must be an array or a set of layer ids.');
      return [];
    }
    const missing = [...(layers ?? [])].find(
      (id) => !this.scene.layers.some(({ style }) => style.id === id),
    );
    if (missing !== undefined) this.refuse(`There is no layer "${missing}" to query.`);
    const compiled = this.#compile(filter);
    if (missing !== undefined || compiled === false) return [];
    return renderedFeatures(this.scene, {
      box,
      layers: layers && new Set(layers),
      filter: compiled,
    });
  }

  /** The features of the source's tiles that are in view, drawn or not. */
  querySourceFeatures(
    sourceId: string,
    options?: QuerySourceFeatureOptions | null,
  ): GeoJSONFeature[] {
    const source = this.scene.sources.get(sourceId);
    const filter = this.#compile(options?.filter);
    if (!(source instanceof FeatureSource) || filter === false) return [];
    const origins = new Map(
      source.shown.flatMap(({ id, data: { origin } }) =>
        origin ? [[tileKey(origin.id), { ...origin, zoom: id.z }]] : [],
      ),
    );
    return [...origins.values()].flatMap(({ id, features, zoom }) =>
      allOf(features(options?.sourceLayer))
        .filter((feature) => filter?.accepts({ zoom, feature, tile: id as Scope['tile'] }) ?? true)
        .map((feature) => new GeoJSONFeature(feature, id)),
    );
  }

  /** Merges by key. Paint that reads the state changes in the next frame, and nothing is meshed. */
  setFeatureState(feature: FeatureIdentifier, state: FeatureState): this {
    const [source, sourceLayer] = this.#locate(feature, true);
    source?.states.set(sourceLayer, feature.id!, state);
    this.triggerRepaint();
    return this;
  }

  /** Removes one key, a feature's whole state, or with no id that of every feature. */
  removeFeatureState(target: FeatureIdentifier, key?: string): this {
    const [source, sourceLayer] = this.#locate(target, key != null);
    source?.states.remove(sourceLayer, target.id ?? undefined, key ?? undefined);
    this.triggerRepaint();
    return this;
  }

  getFeatureState(feature: FeatureIdentifier): FeatureState | undefined {
    const [source, sourceLayer] = this.#locate(feature, true);
    return source && { ...source.stateOf(sourceLayer, feature.id!) };
  }

  #locate(
    { source: id, sourceLayer, id: featureId }: FeatureIdentifier,
    needsId: boolean,
  ): [FeatureSource?, string?] {
    const source = Object.hasOwn(this.document.json.sources, id) && this.scene.sources.get(id);
    if (!(source instanceof FeatureSource))
      this.refuse(`There is no vector or GeoJSON source "${id}".`);
    else if (source.type === 'vector' && !sourceLayer)
      this.refuse(`A feature of source "${id}" needs a "sourceLayer".`);
    else if (needsId && featureId == null) this.refuse('A feature needs an "id" to have a state.');
    else return [source, source.type === 'vector' ? sourceLayer : undefined];
    return [];
  }

  /** False for a bad filter, which it reports. */
  #compile(filter: FilterSpecification | undefined): StyleLayer | undefined | false {
    if (filter == null) return undefined;
    const layer = { id: 'query', type: 'fill', source: 'any', filter: copyOf(filter) } as const;
    const sources = { any: { type: 'geojson', data: '' } } as const;
    return (
      this.document.accepts({ sources, layers: [layer] }) &&
      new StyleLayer(layer, this.scene.globalState)
    );
  }
}
