export type * from '@maplibre/maplibre-gl-style-spec';
export * from './environment/index.ts';
export type { StyleSpecification } from './environment/root-reference.ts';
export { defaultState, withStateOf, type GlobalState } from './global-state.ts';
export { Properties, type Scope } from './properties.ts';
export { curvatureAt, rootProperties } from './root-properties.ts';
export { StyleLayer } from './style-layer.ts';
export { validateStyle, type ValidatedStyle } from './validate-style.ts';
