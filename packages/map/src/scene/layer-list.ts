import type { SceneLayer } from '@alpenglow/renderer';
import { StyleLayer, type GlobalState, type StyleSpecification } from '@alpenglow/style';
import { meshSignature, rowsOf } from '@alpenglow/tiles';

/** The layers of a style. One keeps its identity while its meshes stay valid. */
export class LayerList {
  layers: SceneLayer[] = [];
  #nextRow = 0;

  apply(
    { layers: specs, sources }: StyleSpecification,
    state: GlobalState,
    isStateNew: boolean,
  ): void {
    const previous = new Map(isStateNew ? [] : this.layers.map((layer) => [layer.style.id, layer]));
    this.layers = specs.map((spec) => {
      const old = previous.get(spec.id);
      if (old?.style.spec === spec) return old;
      const style = new StyleLayer(spec, state);
      // The user's own data keeps its colours at night.
      const isOwnData = sources[style.spec.source!]?.type === 'geojson';
      const defaultEmissive = Number(
        spec.type === 'circle' || (isOwnData && spec.type !== 'fill-extrusion'),
      );
      if (old && meshSignature(old.style) === meshSignature(style)) {
        return Object.assign(old, {
          style,
          defaultEmissive,
          rows: rowsOf(style, old.firstRow),
        });
      }
      const firstRow = this.#nextRow;
      const rows = rowsOf(style, firstRow);
      this.#nextRow += rows.length;
      return { style, firstRow, rows, defaultEmissive };
    });
  }
}
