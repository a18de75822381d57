import type { CustomLayerInterface, SceneLayer } from '@alpenglow/renderer';
import {
  RESTING_INPUTS,
  StyleLayer,
  withStateOf,
  type GlobalState,
  type LiveInputs,
  type StyleSpecification,
} from '@alpenglow/style';
import { meshSignature, rowsOf, type RowPaint } from '@alpenglow/tiles';

/** Equal for two versions of a layer when one's meshes can be painted by the other's rows. */
function rowSignature(rows: readonly RowPaint[]): string {
  return JSON.stringify(
    rows.map((row) => [row.brush, row.perFeature.fields, row.texturePerFeature]),
  );
}

/** The layers of a style. One keeps its identity while the meshes made for it can still be drawn. */
export class LayerList {
  layers: SceneLayer[] = [];
  /** The layers whose meshes can be drawn but are out of date. Whoever has them redone clears it. */
  readonly reshaped: Set<SceneLayer> = new Set();
  /** The implementations of the style's custom layers, by id. */
  readonly custom: Map<string, CustomLayerInterface> = new Map();
  /** Rises whenever a live input that some layer reads has changed. */
  inputRevision = 0;
  readonly #inputs: LiveInputs = { ...RESTING_INPUTS };
  #readInputs = new Set<keyof LiveInputs>();
  #state: GlobalState = {};
  #nextRow = 0;

  apply({ layers: specs, sources, transition }: StyleSpecification, state: GlobalState): void {
    const previous = new Map(this.layers.map((layer) => [layer.style.id, layer]));
    const oldState = this.#state;
    const isSame = (before: string, after: string): boolean =>
      withStateOf(before, oldState) === withStateOf(after, state);
    const now = performance.now();
    this.#state = state;
    this.layers = specs.map((spec) => {
      const old = previous.get(spec.id);
      const custom = this.custom.get(spec.id);
      // The user's own data keeps its colours at night.
      const isOwnData = 'source' in spec && sources[spec.source].type === 'geojson';
      const defaultEmissive = Number(
        spec.type === 'circle' || (isOwnData && spec.type !== 'fill-extrusion'),
      );
      if (old?.style.spec === spec && state === oldState) return old;
      if (old && isSame(JSON.stringify(old.style.spec), JSON.stringify(spec))) {
        return Object.assign(old, { defaultEmissive, custom });
      }

      const style = new StyleLayer(spec, state, this.#inputs);
      if (old?.style.type === spec.type) {
        style.easeFrom(old.style, transition, now);
        const rows = rowsOf(style, old.firstRow);
        const keepsShape = isSame(meshSignature(old.style), meshSignature(style));
        if (keepsShape || (rows.length > 0 && rowSignature(rows) === rowSignature(old.rows))) {
          if (!keepsShape) this.reshaped.add(old);
          return Object.assign(old, { style, rows, defaultEmissive, custom });
        }
      }
      const firstRow = this.#nextRow;
      const rows = rowsOf(style, firstRow);
      this.#nextRow += rows.length;
      return { style, firstRow, rows, defaultEmissive, custom };
    });
    this.#readInputs = new Set(
      this.layers.flatMap(({ style }) => [...style.liveInputs.values()].flat()),
    );
  }

  /** Measures the live inputs that some layer reads, and tells whether any has changed. */
  follow(measures: Record<keyof LiveInputs, () => number>): boolean {
    const before = this.inputRevision;
    for (const name of this.#readInputs) {
      const value = measures[name]();
      if (value !== this.#inputs[name]) this.inputRevision++;
      this.#inputs[name] = value;
    }
    return this.inputRevision !== before;
  }
}
