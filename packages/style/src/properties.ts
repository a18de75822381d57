import {
  normalizePropertyExpression,
  type Feature,
  type ICanonicalTileID,
  type StylePropertyExpression,
  type StylePropertySpecification,
} from '@maplibre/maplibre-gl-style-spec';

export type GlobalState = Record<string, unknown>;

/** What an expression can read. */
export interface Scope {
  zoom: number;
  feature?: Feature;
  featureState?: Record<string, unknown>;
  /** The tile whose units the feature's geometry is in. */
  tile?: ICanonicalTileID;
  /** The names that `["image", …]` finds. */
  images?: string[];
}

export interface PropertiesSource {
  /** Where these sit in the style, for messages. */
  path: string;
  stated: object | undefined;
  reference: Record<string, StylePropertySpecification>;
  state: GlobalState;
}

const NO_FEATURE_STATE = {};

/** A set of style properties, each compiled when first read, with defaults for the unstated. */
export class Properties {
  readonly #source: PropertiesSource;
  readonly #stated: Record<string, unknown>;
  readonly #compiled = new Map<string, StylePropertyExpression>();

  constructor(source: PropertiesSource) {
    this.#source = source;
    this.#stated = { ...source.stated };
  }

  stated(name: string): unknown {
    return this.#stated[name] ?? undefined;
  }

  value<T = number>(name: string, scope: Scope): T {
    const { feature, featureState = NO_FEATURE_STATE, tile, images } = scope;
    return this.#expression(name).evaluate(scope, feature!, featureState, tile, images) as T;
  }

  isPerFeature(name: string): boolean {
    const { kind } = this.#expression(name);
    return kind === 'source' || kind === 'composite';
  }

  readsFeatureState(name: string): boolean {
    return (this.#expression(name) as { isStateDependent?: boolean }).isStateDependent ?? false;
  }

  /** How far a per-feature value has moved, at `zoom`, from its value at `from` to `from + 1`. */
  progress(name: string, zoom: number, from: number): number {
    const expression = this.#expression(name);
    if (expression.kind !== 'composite') return 0;
    return Math.min(Math.max(expression.interpolationFactor(zoom, from, from + 1), 0), 1);
  }

  /** Whether a property is between, or within a level of, the stops of a zoom curve. */
  changesWithZoom(name: string, zoom: number): boolean {
    const expression = this.#expression(name);
    const stops = ('zoomStops' in expression && expression.zoomStops) || [];
    return zoom > stops[0] - 1 && zoom < stops.at(-1)! + 1;
  }

  #expression(name: string): StylePropertyExpression {
    let expression = this.#compiled.get(name);
    if (!expression) {
      const { path, reference, state } = this.#source;
      const value = this.stated(name) ?? reference[name].default;
      // Global state costs an object per evaluation, so only its readers get it.
      const readsState = Array.isArray(value) && JSON.stringify(value).includes('"global-state"');
      expression = normalizePropertyExpression(
        value,
        `${path}.${name}`,
        reference[name],
        readsState ? state : undefined,
      );
      this.#compiled.set(name, expression);
    }
    return expression;
  }
}
