import type { TileId } from '@alpenglow/projection';
import type { Scope, StyleLayer } from '@alpenglow/style';
import { allOf, type FeatureLayers, type TileFeature } from './tile-feature.ts';

/** Filters that read more of a feature than its type and the properties that they name. */
const READS_MORE = /\["(id|properties|within|distance)"[\],]|"\$id"|\["(get|has)",\[/;

/** Sorting a feature into its class costs about as much as this many filters. */
const FILTERS_WORTH_CLASSES = 4;

/** Features that no filter of a style can tell apart. */
interface Classes {
  /** One member of each class. */
  samples: TileFeature[];
  classOf: Uint32Array;
}

function classify(features: readonly TileFeature[], filters: string): Classes {
  const samples: TileFeature[] = [];
  const classOf = new Uint32Array(features.length);
  const isNamed = new Map<string, boolean>();
  const classes = new Map<string, number>();
  features.forEach((feature, index) => {
    let signature = String(feature.type);
    for (const key in feature.properties) {
      if (!isNamed.has(key)) isNamed.set(key, filters.includes(JSON.stringify(key)));
      if (isNamed.get(key)) signature += `\0${key}\0${JSON.stringify(feature.properties[key])}`;
    }
    if (!classes.has(signature)) classes.set(signature, samples.push(feature) - 1);
    classOf[index] = classes.get(signature)!;
  });
  return { samples, classOf };
}

/**
 * A decoded tile under one list of layers. A style has dozens of filters over the same roads, and
 * roads come in few kinds, so each filter runs once per kind and not once per road.
 */
export class SourceTile {
  readonly id: TileId;
  readonly #features: FeatureLayers;
  readonly #layers: readonly StyleLayer[];
  readonly #lists = new Map<string | undefined, TileFeature[]>();
  readonly #classes = new Map<string | undefined, Classes>();
  readonly #selected = new Map<StyleLayer, { zoom: number; features: readonly TileFeature[] }>();

  constructor(id: TileId, features: FeatureLayers, layers: readonly StyleLayer[]) {
    this.id = id;
    this.#features = features;
    this.#layers = layers;
  }

  /** The features that `layer` draws at `zoom`, in the tile's order. */
  select(layer: StyleLayer, zoom: number): readonly TileFeature[] {
    let last = this.#selected.get(layer);
    if (last?.zoom !== zoom) {
      this.#selected.set(layer, (last = { zoom, features: this.#filter(layer, zoom) }));
    }
    return last.features;
  }

  #filter(layer: StyleLayer, zoom: number): readonly TileFeature[] {
    const { filter, 'source-layer': name } = layer.spec;
    if (!this.#lists.has(name)) this.#lists.set(name, allOf(this.#features(name)));
    const features = this.#lists.get(name)!;
    if (filter === undefined || features.length === 0) return features;
    const scope: Scope = { zoom, tile: this.id as Scope['tile'] };
    const accepts = (feature: TileFeature): boolean => {
      scope.feature = feature;
      return layer.accepts(scope);
    };
    if (READS_MORE.test(JSON.stringify(filter))) return features.filter(accepts);

    let classes = this.#classes.get(name);
    if (!classes) {
      const filters = this.#layers.flatMap(({ spec }) =>
        spec['source-layer'] === name && spec.filter ? [spec.filter] : [],
      );
      if (filters.length < FILTERS_WORTH_CLASSES) return features.filter(accepts);
      classes = classify(features, JSON.stringify(filters));
      this.#classes.set(name, classes);
    }
    const accepted = classes.samples.map(accepts);
    const { classOf } = classes;
    return accepted.includes(true) ? features.filter((_, i) => accepted[classOf[i]]) : [];
  }
}
