import type { FeatureId } from './feature-id.ts';

export type FeatureState = Record<string, unknown>;

export const NO_STATE: FeatureState = Object.freeze({});
const REMEMBERED_CHANGES = 1024;

/** The state of one source's features. The id 7 and the id "7" name the same feature. */
export class FeatureStates {
  revision = 0;
  readonly #layers = new Map<string | undefined, Map<string, FeatureState>>();
  /** The ids of the latest changes, one for each revision. */
  #log: string[] = [];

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
    this.#put(sourceLayer, String(id), { ...this.get(sourceLayer, id), ...values });
  }

  /** Removes one key of a feature's state, all of it, or that of a whole source layer. */
  remove(sourceLayer: string | undefined, id?: FeatureId, key?: string): void {
    if (id === undefined) {
      this.#layers.delete(sourceLayer);
      this.#log = [];
      this.revision++;
    } else if (key === undefined) this.#put(sourceLayer, String(id), undefined);
    else {
      const { [key]: _removed, ...rest } = this.get(sourceLayer, id);
      this.#put(sourceLayer, String(id), rest);
    }
  }

  /** The ids whose state has changed since `revision`, or nothing if that could be any. */
  changedSince(revision: number): string[] | undefined {
    const start = this.#log.length - (this.revision - revision);
    return start >= 0 ? this.#log.slice(start) : undefined;
  }

  #put(sourceLayer: string | undefined, id: string, state: FeatureState | undefined): void {
    const states = this.#layers.get(sourceLayer) ?? new Map<string, FeatureState>();
    this.#layers.set(sourceLayer, states);
    if (state) states.set(id, state);
    else states.delete(id);
    if (this.#log.length === 2 * REMEMBERED_CHANGES) this.#log.splice(0, REMEMBERED_CHANGES);
    this.#log.push(id);
    this.revision++;
  }
}
