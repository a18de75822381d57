export {
  CascadeFitter,
  type CascadeFrame,
  type Page,
  type ShadowOptions,
} from './cascade-fitter.ts';
export { SHADOW_FRAGMENT_GLSL, SHADOW_VERTEX_GLSL, shadowDefines } from './receiver-glsl.ts';
export { ShadowCascades } from './shadow-cascades.ts';
export type { ShadowView } from './view-slice.ts';
