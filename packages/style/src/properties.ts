import {
  normalizePropertyExpression,
  type Feature,
  type ICanonicalTileID,
  type StylePropertyExpression,
  type StylePropertySpecification,
  type TransitionSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import { withStateOf, type GlobalState } from './global-state.ts';
import { withLiveInputs, type LiveInputs } from './live-inputs.ts';
import { Transition } from './transition.ts';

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
  inputs?: LiveInputs;
}

interface Easing {
  transition: Transition;
  from: StylePropertyExpression;
  /** The easing that this one interrupted. */
  before: Easing | undefined;
}

const NO_FEATURE_STATE = {};

function eased(easing: Easing | undefined, value: unknown, scope: Scope): unknown {
  if (!easing) return value;
  return easing.transition.between(eased(easing.before, easing.from.evaluate(scope), scope), value);
}

function advanced(easing: Easing | undefined, now: number): Easing | undefined {
  if (!easing?.transition.advance(now)) return undefined;
  easing.before = advanced(easing.before, now);
  return easing;
}

/** A set of style properties, each compiled when first read, with defaults for the unstated. */
export class Properties {
  readonly #source: PropertiesSource;
  readonly #stated: Record<string, unknown>;
  readonly #compiled = new Map<string, StylePropertyExpression>();
  /** The properties that are easing, each with the way to read the value that it is leaving. */
  #easing: Map<string, Easing> | undefined;

  constructor(source: PropertiesSource) {
    this.#source = source;
    this.#stated = { ...source.stated };
  }

  stated(name: string): unknown {
    return this.#stated[name] ?? undefined;
  }

  value<T = number>(name: string, scope: Scope): T {
    const { feature, featureState = NO_FEATURE_STATE, tile, images } = scope;
    const value = this.#expression(name).evaluate(scope, feature!, featureState, tile, images);
    return (this.#easing ? eased(this.#easing.get(name), value, scope) : value) as T;
  }

  /** Starts easing from `previous` whatever has changed. Values that vary by feature just switch. */
  easeFrom(previous: Properties, timing: TransitionSpecification | undefined, now: number): void {
    const { reference } = this.#source;
    for (const name of Object.keys({ ...previous.#stated, ...this.#stated })) {
      if (!reference[name]?.transition) continue;
      let easing = previous.#easing?.get(name);
      if (previous.#describe(name) !== this.#describe(name)) {
        const own = this.stated(`${name}-transition`) as TransitionSpecification | undefined;
        const isShared = !previous.isPerFeature(name) && !this.isPerFeature(name);
        const transition = isShared && Transition.of(reference[name], { ...timing, ...own }, now);
        easing = transition
          ? { transition, from: previous.#expression(name), before: easing }
          : undefined;
      }
      if (easing) (this.#easing ??= new Map()).set(name, easing);
    }
  }

  /** Moves transitions on to the time `now`, and tells whether any value may have changed. */
  advance(now: number): boolean {
    const all = this.#easing;
    if (!all) return false;
    for (const [name, easing] of all) if (!advanced(easing, now)) all.delete(name);
    if (all.size === 0) this.#easing = undefined;
    return true;
  }

  isPerFeature(name: string): boolean {
    const { kind } = this.#expression(name);
    return kind === 'source' || kind === 'composite';
  }

  readsZoom(name: string): boolean {
    const { kind } = this.#expression(name);
    return kind === 'camera' || kind === 'composite';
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

  #describe(name: string): string {
    return withStateOf(JSON.stringify(this.stated(name) ?? null), this.#source.state);
  }

  #expression(name: string): StylePropertyExpression {
    let expression = this.#compiled.get(name);
    if (!expression) {
      const { path, reference, state, inputs } = this.#source;
      const value = this.stated(name) ?? reference[name].default;
      // Global state costs an object per evaluation, so only its readers get it.
      const readsState = Array.isArray(value) && JSON.stringify(value).includes('"global-state"');
      expression = normalizePropertyExpression(
        value,
        `${path}.${name}`,
        reference[name],
        readsState ? (inputs ? withLiveInputs(state, inputs) : state) : undefined,
      );
      this.#compiled.set(name, expression);
    }
    return expression;
  }
}
