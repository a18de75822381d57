import type { Gpu, Resource } from './gpu.ts';
import type { Texture } from './texture.ts';

export interface TargetOptions {
  color?: Texture;
  depth?: Texture;
}

/** A framebuffer over textures, which it owns. */
export class Target implements Resource {
  readonly bytes = 0;
  readonly color: Texture | undefined;
  readonly depth: Texture | undefined;
  readonly width: number;
  readonly height: number;
  readonly #gpu: Gpu;
  readonly #handle: WebGLFramebuffer;

  constructor(gpu: Gpu, { color, depth }: TargetOptions) {
    const sized = color ?? depth;
    if (!sized) throw new Error('A target needs a colour or a depth texture.');
    this.#gpu = gpu;
    this.color = color;
    this.depth = depth;
    this.width = sized.width;
    this.height = sized.height;
    this.#handle = gpu.gl.createFramebuffer();
    gpu.resources.add(this);
  }

  /** Draws go here from now on. `layer` picks one layer of array textures. */
  bind(layer = 0): void {
    const { gl } = this.#gpu;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#handle);
    if (this.color) this.#attach(gl.COLOR_ATTACHMENT0, this.color, layer, 0);
    if (this.depth) this.#attach(gl.DEPTH_ATTACHMENT, this.depth, layer, 0);
    gl.viewport(0, 0, this.width, this.height);
  }

  /**
   * Copies the colour, with fresh mipmaps, into one layer of an array texture of the same size.
   * (`generateMipmap` on the array itself would redo every layer.)
   */
  copyToLayer(array: Texture, layer: number): void {
    const { gl } = this.#gpu;
    const color = this.color!;
    color.generateMipmaps();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#handle);
    gl.bindTexture(array.target, array.handle);
    for (let level = array.levels - 1; level >= 0; level--) {
      this.#attach(gl.COLOR_ATTACHMENT0, color, 0, level);
      const [width, height] = [this.width >> level || 1, this.height >> level || 1];
      gl.copyTexSubImage3D(array.target, level, 0, 0, layer, 0, 0, width, height);
    }
  }

  #attach(point: GLenum, { handle, layers, target }: Texture, layer: number, level: number): void {
    const { gl } = this.#gpu;
    if (layers) gl.framebufferTextureLayer(gl.FRAMEBUFFER, point, handle, level, layer);
    else gl.framebufferTexture2D(gl.FRAMEBUFFER, point, target, handle, level);
  }

  destroy(): void {
    this.#gpu.gl.deleteFramebuffer(this.#handle);
    this.color?.destroy();
    this.depth?.destroy();
    this.#gpu.resources.delete(this);
  }
}
