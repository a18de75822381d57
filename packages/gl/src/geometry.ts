import { GpuBuffer } from './buffer.ts';
import type { Gpu, Resource } from './gpu.ts';
import type { IndexRanges } from './index-ranges.ts';

export interface Attribute {
  location: number;
  size: number;
  type: 'BYTE' | 'UNSIGNED_BYTE' | 'SHORT' | 'UNSIGNED_SHORT' | 'INT' | 'UNSIGNED_INT' | 'FLOAT';
  offset: number;
  /** How the shader sees it. By default the number is converted to a float as it is. */
  as?: 'integer' | 'normalized';
}

export interface VertexStream {
  /** Left out for a stream that is written later. */
  data?: ArrayBufferView;
  stride: number;
  attributes: readonly Attribute[];
  perInstance?: boolean;
}

export interface GeometryOptions {
  streams: readonly VertexStream[];
  indices: Uint16Array | Uint32Array;
}

/** Indexed triangles, with the buffers that hold them. */
export class Geometry implements Resource {
  /** One buffer per stream, in the order given. */
  readonly streams: GpuBuffer[];
  readonly #gpu: Gpu;
  readonly #handle: WebGLVertexArrayObject;
  readonly #indices: GpuBuffer;
  readonly #indexBytes: number;
  readonly #indexType: GLenum;

  constructor(gpu: Gpu, { streams, indices }: GeometryOptions) {
    const { gl } = gpu;
    this.#gpu = gpu;
    this.#indices = new GpuBuffer(gpu, 'index', indices);
    this.#indexBytes = indices.BYTES_PER_ELEMENT;
    this.#indexType = this.#indexBytes === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    this.#handle = gl.createVertexArray();
    gl.bindVertexArray(this.#handle);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices.handle);
    this.streams = streams.map((stream) => bindStream(gpu, stream));
    // Counted here, and so not again one by one.
    for (const buffer of [this.#indices, ...this.streams]) gpu.resources.delete(buffer);
    gpu.resources.add(this);
  }

  get bytes(): number {
    return this.streams.reduce((sum, { bytes }) => sum + bytes, this.#indices.bytes);
  }

  /** They must be as wide as those that it was made with. */
  writeIndices(indices: GeometryOptions['indices']): void {
    this.#indices.write(indices);
  }

  draw(instances = 1): void {
    const { gl } = this.#gpu;
    const count = this.#indices.bytes / this.#indexBytes;
    gl.bindVertexArray(this.#handle);
    gl.drawElementsInstanced(gl.TRIANGLES, count, this.#indexType, 0, instances);
  }

  /** Draws `ranges`, in one call where the browser can, and clears them. */
  drawRanges(ranges: IndexRanges): void {
    const { gl, multiDraw } = this.#gpu;
    const { starts, counts, length } = ranges;
    const type = this.#indexType;
    gl.bindVertexArray(this.#handle);
    for (let i = 0; i < length; i++) starts[i] *= this.#indexBytes;
    if (multiDraw && length > 1) {
      multiDraw.multiDrawElementsWEBGL(gl.TRIANGLES, counts, 0, type, starts, 0, length);
    } else {
      for (let i = 0; i < length; i++) gl.drawElements(gl.TRIANGLES, counts[i], type, starts[i]);
    }
    ranges.clear();
  }

  destroy(): void {
    this.#gpu.gl.deleteVertexArray(this.#handle);
    for (const buffer of [this.#indices, ...this.streams]) buffer.destroy();
    this.#gpu.resources.delete(this);
  }
}

function bindStream(gpu: Gpu, { data, stride, attributes, perInstance }: VertexStream): GpuBuffer {
  const { gl } = gpu;
  const buffer = new GpuBuffer(gpu, 'vertex', data);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer.handle);
  for (const { location, size, type, offset, as } of attributes) {
    gl.enableVertexAttribArray(location);
    if (as === 'integer') gl.vertexAttribIPointer(location, size, gl[type], stride, offset);
    else gl.vertexAttribPointer(location, size, gl[type], as === 'normalized', stride, offset);
    if (perInstance) gl.vertexAttribDivisor(location, 1);
  }
  return buffer;
}
