export type * from '@maplibre/maplibre-gl-style-spec';
export * from './environment/index.ts';
export { Properties, type GlobalState, type Scope } from './properties.ts';
export { curvatureAt, defaultState, rootProperties } from './root-properties.ts';
export { StyleLayer } from './style-layer.ts';
export { validateStyle, type ValidatedStyle } from './validate-style.ts';
