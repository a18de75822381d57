import type { SceneLayer } from '@alpenglow/renderer';
import { StyleLayer, type GlobalState, type StyleSpecification } from '@alpenglow/style';
import { meshSignature, rowsOf } from '@alpenglow/tiles';

const DRAWN_TYPES = new Set(['background', 'fill', 'line', 'raster', 'fill-extrusion']);

/** The layers of a style that can be drawn. One keeps its identity while its meshes stay valid. */
export class LayerList {
  layers: SceneLayer[] = [];
  #nextRow = 0;

  apply(
    { layers: specs, sources }: StyleSpecification,
    state: GlobalState,
    isStateNew: boolean,
  ): void {
    const previous = new Map(isStateNew ? [] : this.layers.map((layer) => [layer.style.id, layer]));
    this.layers = specs
      .filter(({ type }) => DRAWN_TYPES.has(type))
      .map((spec) => {
        const old = previous.get(spec.id);
        if (old?.style.spec === spec) return old;
        const style = new StyleLayer(spec, state);
        // The user's own data keeps its colours at night.
        const isOwnData = sources[style.spec.source!]?.type === 'geojson';
        const defaultEmissive = Number(isOwnData && spec.type !== 'fill-extrusion');
        if (old && meshSignature(old.style) === meshSignature(style)) {
          return Object.assign(old, {
            style,
            defaultEmissive,
            rows: rowsOf(style, old.rows[0]?.row),
          });
        }
        const rows = rowsOf(style, this.#nextRow);
        this.#nextRow += rows.length;
        return { style, rows, defaultEmissive };
      });
  }
}
