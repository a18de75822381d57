import type { Scope } from '@alpenglow/style';
import { NO_STATE, type FeatureState, type FeatureStates } from '../features/feature-states.ts';
import type { FeatureLayers } from '../features/tile-feature.ts';
import { LIVE_WORDS, writeEntry, type FeatureTable } from './feature-table.ts';
import type { RowPaint } from './row-paint.ts';

/** Keeps one tile's feature table in step with feature state and live inputs. No mesh changes. */
export class LivePaint {
  readonly #table: FeatureTable;
  readonly #features: FeatureLayers;
  readonly #scope: Scope;
  /** The state that each live entry was written with. */
  readonly #written: FeatureState[];
  #byId: Map<string, number[]> | undefined;
  #stateRevision = 0;
  #inputRevision = 0;

  constructor(table: FeatureTable, features: FeatureLayers, scope: Scope) {
    this.#table = table;
    this.#features = features;
    this.#scope = scope;
    this.#written = table.liveIds.map(() => NO_STATE);
  }

  /** Rewrites what is out of date, and tells whether anything was. */
  update(
    states: FeatureStates,
    inputRevision: number,
    layers: Iterable<{ rows: RowPaint[] }>,
  ): boolean {
    const areInputsNew = inputRevision !== this.#inputRevision;
    if (!areInputsNew && states.revision === this.#stateRevision) return false;
    const table = this.#table;
    const { live, liveIds } = table;
    const ids = areInputsNew ? undefined : states.changedSince(this.#stateRevision);
    this.#stateRevision = states.revision;
    this.#inputRevision = inputRevision;

    const rows = new Map(
      [...layers].flatMap((layer) => layer.rows.map((paint) => [paint.row, paint])),
    );
    const changed: number[] = [];
    for (const place of ids ? this.#placesOf(ids) : liveIds.keys()) {
      const paint = rows.get(live[place * LIVE_WORDS + 1]);
      if (!paint) continue;
      const { spec, liveInputs } = paint.perFeature.layer;
      const id = liveIds[place];
      const featureState = id === undefined ? NO_STATE : states.get(spec['source-layer'], id);
      if (featureState === this.#written[place] && !(areInputsNew && liveInputs.size > 0)) continue;
      this.#written[place] = featureState;
      const feature = this.#features(spec['source-layer']).at(live[place * LIVE_WORDS + 2]);
      const entry = live[place * LIVE_WORDS];
      writeEntry(table, entry, paint, { ...this.#scope, feature, featureState });
      changed.push(entry);
    }
    if (changed.length === 0) return false;
    table.changed = changed;
    table.revision = (table.revision ?? 0) + 1;
    return true;
  }

  #placesOf(ids: string[]): number[] {
    const { liveIds } = this.#table;
    const byId = (this.#byId ??= Map.groupBy(liveIds.keys(), (place) => String(liveIds[place])));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }
}
