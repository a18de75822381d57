export { Atmosphere, type AtmosphereOptions } from './atmosphere.ts';
export type { CustomShaders } from './custom/custom-shaders.ts';
export { loadCustomShaders, needsCustomShaders } from './custom/load-custom-shaders.ts';
export { FOG_GLSL } from './fog-glsl.ts';
export { fogAmount, fogShape, type FogShape } from './fog-shape.ts';
export type { FogOptions, Rgba, SkyOptions, SkyView } from './options.ts';
