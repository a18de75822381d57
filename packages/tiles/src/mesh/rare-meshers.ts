export { arrowOf } from './mesh-arrow.ts';
export { meshHeat } from './mesh-heat.ts';
export { meshRaised } from './mesh-raised.ts';
