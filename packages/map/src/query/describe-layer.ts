import type { Scope, StyleLayer } from '@alpenglow/style';
import type { MapGeoJSONFeature } from './found-feature.ts';

type Layer = MapGeoJSONFeature['layer'];

const KEYS = /^(id|type|source|source-layer|metadata|minzoom|maxzoom|filter|layout|paint)$/;
const SECTIONS = ['paint', 'layout'] as const;

type Describer = (scope: Scope) => Layer;

const describers = new WeakMap<
  StyleLayer,
  { zoom: number; revision: number; describe: Describer }
>();

/** A layer as a query reports it. What is the same for all features is evaluated once. */
export function describeLayer(style: StyleLayer, scope: Scope, revision: number): Layer {
  const { zoom } = scope;
  let last = describers.get(style);
  if (last?.zoom !== zoom || last.revision !== revision) {
    describers.set(style, (last = { zoom, revision, describe: describerOf(style, zoom) }));
  }
  return last.describe(scope);
}

function describerOf(style: StyleLayer, zoom: number): Describer {
  const stated = Object.entries(style.spec).filter(([key]) => KEYS.test(key));
  const shared = structuredClone(Object.fromEntries(stated)) as Layer;
  const varying = SECTIONS.map((section) => {
    const values: Record<string, unknown> = (shared[section] = { ...shared[section] });
    return Object.keys(values).filter((name) => {
      // Ramps have no one value.
      if (/^visibility$|-transition$|^line-gradient$|^heatmap-color$/.test(name)) return false;
      if (style.isPerFeature(name)) return true;
      values[name] = style.value(name, { zoom });
      return false;
    });
  });
  if (varying.flat().length === 0) return () => shared;
  return (scope) => {
    const layer = { ...shared };
    SECTIONS.forEach((section, index) => {
      if (varying[index].length === 0) return;
      const values: Record<string, unknown> = (layer[section] = { ...shared[section] });
      for (const name of varying[index]) values[name] = style.value(name, scope);
    });
    return layer;
  };
}
