export { Atmosphere, type AtmosphereOptions } from './atmosphere.ts';
export { FOG_GLSL } from './fog-glsl.ts';
export type { FogOptions, Rgba, SkyOptions, SkyView } from './options.ts';
