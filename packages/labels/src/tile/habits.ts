import type { StyleLayer } from '@alpenglow/style';

/** What the text of a layer says about how it must be handled. */
export interface Habits {
  /** Layers with equal keys are placed as one, as when two layers give one text two halos. */
  twinKey: string;
  readsState: boolean;
}

const known = new WeakMap<StyleLayer, Habits>();

export function habitsOf(layer: StyleLayer): Habits {
  if (!known.has(layer)) {
    const { source, minzoom, maxzoom, filter = null, layout = {}, paint = {} } = layer.spec;
    const sorted = Object.entries(layout).sort(([a], [b]) => (a < b ? -1 : 1));
    known.set(layer, {
      twinKey: JSON.stringify([
        source,
        layer.spec['source-layer'],
        minzoom,
        maxzoom,
        filter,
        sorted,
      ]),
      readsState: JSON.stringify(paint).includes('"feature-state"'),
    });
  }
  return known.get(layer)!;
}
