import type { Gpu, Resource } from './gpu.ts';

const TARGETS = {
  vertex: 'ARRAY_BUFFER',
  index: 'ELEMENT_ARRAY_BUFFER',
  uniform: 'UNIFORM_BUFFER',
} as const;

export type BufferKind = keyof typeof TARGETS;

export class GpuBuffer implements Resource {
  readonly handle: WebGLBuffer;
  bytes = 0;
  readonly #gpu: Gpu;
  readonly #target: GLenum;

  constructor(gpu: Gpu, kind: BufferKind, data?: ArrayBufferView) {
    this.#gpu = gpu;
    this.#target = gpu.gl[TARGETS[kind]];
    this.handle = gpu.gl.createBuffer();
    gpu.resources.add(this);
    if (data) this.#store(data, gpu.gl.STATIC_DRAW);
  }

  /** Replaces the whole store, which never waits for draws that still read the old one. */
  write(data: ArrayBufferView): void {
    this.#store(data, this.#gpu.gl.DYNAMIC_DRAW);
  }

  #store(data: ArrayBufferView, usage: GLenum): void {
    const { gl } = this.#gpu;
    // The index binding belongs to whichever vertex array is bound.
    if (this.#target === gl.ELEMENT_ARRAY_BUFFER) gl.bindVertexArray(null);
    gl.bindBuffer(this.#target, this.handle);
    gl.bufferData(this.#target, data, usage);
    this.bytes = data.byteLength;
  }

  destroy(): void {
    this.#gpu.gl.deleteBuffer(this.handle);
    this.#gpu.resources.delete(this);
  }
}
