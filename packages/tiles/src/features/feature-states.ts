import type { FeatureId } from './feature-id.ts';

export type FeatureState = Record<string, unknown>;

const NO_STATE: FeatureState = Object.freeze({});

/** The state of one source's features. The id 7 and the id "7" name the same feature. */
export class FeatureStates {
  revision = 0;
  readonly #layers = new Map<string | undefined, Map<string, FeatureState>>();

  /** By source layer and id. */
  get all(): ReadonlyMap<string | undefined, ReadonlyMap<string, FeatureState>> {
    return this.#layers;
  }

  /** A state is never changed in place, so its identity tells whether it has changed. */
  get(sourceLayer: string | undefined, id: FeatureId): FeatureState {
    return this.#layers.get(sourceLayer)?.get(String(id)) ?? NO_STATE;
  }

  /** Merges by key. */
  set(sourceLayer: string | undefined, id: FeatureId, values: FeatureState): void {
    const states = this.#layers.get(sourceLayer) ?? new Map<string, FeatureState>();
    this.#layers.set(sourceLayer, states);
    states.set(String(id), { ...this.get(sourceLayer, id), ...values });
    this.revision++;
  }
}
