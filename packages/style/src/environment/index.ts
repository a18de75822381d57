export type {
  ColorInput,
  Environment,
  EnvironmentPatch,
  FogOptions,
  LightOptions,
  LightStopInput,
  ResolvedEnvironment,
  ShadowOptions,
  SkyOptions,
  SunOptions,
} from './environment.ts';
export { patchEnvironment } from './patch-environment.ts';
export { resolveEnvironment, type EnvironmentContext } from './resolve-environment.ts';
export type { FogSpecification, LightsSpecification } from './root-reference.ts';
export { StyleEnvironment } from './style-environment.ts';
export * as parse from './parsers.ts';
