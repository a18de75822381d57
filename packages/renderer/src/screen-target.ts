import { Target, Texture, type Gpu } from '@alpenglow/gl';

/** A target that follows the canvas's size, and holds no memory until it is used. */
export class ScreenTarget {
  readonly #gpu: Gpu;
  readonly #hasDepth: boolean;
  #target: Target | undefined;

  constructor(gpu: Gpu, { depth }: { depth: boolean }) {
    this.#gpu = gpu;
    this.#hasDepth = depth;
  }

  bind(): Target {
    const gpu = this.#gpu;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gpu.gl;
    if (this.#target?.width !== width || this.#target.height !== height) {
      this.#target?.destroy();
      this.#target = new Target(gpu, {
        color: new Texture(gpu, { format: 'RGBA8', width, height }),
        ...(this.#hasDepth && {
          depth: new Texture(gpu, { format: 'DEPTH_COMPONENT24', width, height }),
        }),
      });
    }
    this.#target.bind();
    return this.#target;
  }
}
