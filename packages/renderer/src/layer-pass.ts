import type { Frame, FrameLayer } from './frame.ts';
import type { Scene } from './scene-glsl.ts';

/** Draws layers that stand above the ground's picture, and so are never baked into it. */
export interface LayerPass {
  /** Called in every frame before anything draws. It may bind targets of its own. */
  follow?(frame: Frame): void;
  /** Draws neighbouring layers to the canvas, which is bound and must be left bound. */
  draw(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void;
}
