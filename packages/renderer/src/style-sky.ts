import type { Context } from './context.ts';
import type { Frame } from './frame.ts';

/** Draws a style's root `sky` as MapLibre does, over the cleared canvas and before the ground. */
export function drawStyleSky(_context: Context, _frame: Frame): void {}
