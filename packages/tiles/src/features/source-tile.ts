import type { TileId } from '@alpenglow/projection';
import type { Scope, StyleLayer } from '@alpenglow/style';
import type { FeatureLayers, TileFeature } from './tile-feature.ts';

/** Filters that read more of a feature than its type and the properties that they name. */
const READS_MORE = /\["(id|properties|within|distance)"[\],]|"\$id"|\["(get|has)",\[/;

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
  readonly #classes = new Map<string | undefined, Classes>();

  constructor(id: TileId, features: FeatureLayers, layers: readonly StyleLayer[]) {
    this.id = id;
    this.#features = features;
    this.#layers = layers;
  }

  /** The features that `layer` draws at `zoom`, in the tile's order. */
  select(layer: StyleLayer, zoom: number): readonly TileFeature[] {
    const { filter, 'source-layer': name } = layer.spec;
    const features = this.#features(name);
    if (filter === undefined || features.length === 0) return features;
    const scope: Scope = { zoom, tile: this.id as Scope['tile'] };
    const accepts = (feature: TileFeature): boolean => {
      scope.feature = feature;
      return layer.accepts(scope);
    };
    if (READS_MORE.test(JSON.stringify(filter))) return features.filter(accepts);

    let classes = this.#classes.get(name);
    if (!classes) {
      const siblings = this.#layers.filter(({ spec }) => spec['source-layer'] === name);
      classes = classify(features, JSON.stringify(siblings.map(({ spec }) => spec.filter)));
      this.#classes.set(name, classes);
    }
    const accepted = classes.samples.map(accepts);
    const { classOf } = classes;
    return accepted.includes(true) ? features.filter((_, i) => accepted[classOf[i]]) : [];
  }
}
