export type * from './frame.ts';
export type * from './layers/custom/custom-layer.ts';
export * from './layers/symbol/label-frame.ts';
export { loadRareParts } from './rare-parts.ts';
export { Renderer } from './renderer.ts';
export { TileIndex } from './tile-index.ts';
export { sunSpread } from './surface/wide-light.ts';
export * from './sky-objects/load-sky-objects.ts';
