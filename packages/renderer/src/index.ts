export type * from './frame.ts';
export { Renderer } from './renderer.ts';
export { TileIndex } from './tile-index.ts';
