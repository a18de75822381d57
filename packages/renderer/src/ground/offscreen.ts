import { Target, Texture, type Gpu, type TextureOptions } from '@alpenglow/gl';
import type { GroundJob } from './batches.ts';

/** A target that a `GpuCache` can hold and weigh. */
export class TextureTarget {
  readonly texture: Texture;
  readonly #target: Target;

  constructor(gpu: Gpu, shape: TextureOptions) {
    this.texture = new Texture(gpu, shape);
    this.#target = new Target(gpu, { color: this.texture });
  }

  get bytes(): number {
    return this.texture.bytes;
  }

  /** Clears it and draws into it, then binds the job's own target again. The state is not kept. */
  paint({ context: { gpu }, canvas }: GroundJob, draw: () => void): Texture {
    const { gl } = gpu;
    const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    this.#target.bind();
    gpu.clear({ color: [0, 0, 0, 0] });
    draw();
    gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
    gl.viewport(0, 0, canvas.width, canvas.height);
    return this.texture;
  }

  destroy(): void {
    this.#target.destroy();
  }
}

const shapes = new WeakMap<object, Map<string, TextureOptions>>();

/** A target for passing use. There is one to a name, which is freed once it lies unused. */
export function scratch(
  { context }: GroundJob,
  name: string,
  shape: TextureOptions,
): TextureTarget {
  const named = shapes.get(context) ?? new Map<string, TextureOptions>();
  shapes.set(context, named);
  const last = named.get(name);
  const key = last?.width === shape.width && last.height === shape.height ? last : shape;
  named.set(name, key);
  return context.cache.obtain(key, () => new TextureTarget(context.gpu, key));
}
