import type { Gpu, Resource } from './gpu.ts';

/** Pixel format, pixel type and bytes per texel of each sized format. */
const FORMATS = {
  R8: ['RED', 'UNSIGNED_BYTE', 1],
  RG8: ['RG', 'UNSIGNED_BYTE', 2],
  R16F: ['RED', 'HALF_FLOAT', 2],
  RGBA8: ['RGBA', 'UNSIGNED_BYTE', 4],
  RGBA16F: ['RGBA', 'HALF_FLOAT', 8],
  R32F: ['RED', 'FLOAT', 4],
  RGBA32F: ['RGBA', 'FLOAT', 16],
  DEPTH_COMPONENT16: ['DEPTH_COMPONENT', 'UNSIGNED_SHORT', 2],
  DEPTH_COMPONENT24: ['DEPTH_COMPONENT', 'UNSIGNED_INT', 4],
} as const;

export type TextureFormat = keyof typeof FORMATS;

export interface TextureOptions {
  format: TextureFormat;
  width: number;
  height: number;
  /** Makes an array texture. */
  layers?: number;
  /** Mipmap levels, the full size included. */
  levels?: number;
  /** `shadow` compares depths, for a shadow sampler. The default is `nearest`. */
  filter?: 'nearest' | 'linear' | 'shadow';
  anisotropy?: number;
}

export interface Region {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  layer?: number;
}

/** An immutable-size 2D or array texture, clamped at its edges. */
export class Texture implements Resource {
  readonly handle: WebGLTexture;
  readonly target: GLenum;
  readonly width: number;
  readonly height: number;
  readonly layers: number | undefined;
  readonly levels: number;
  readonly bytes: number;
  readonly #gpu: Gpu;
  readonly #format: TextureFormat;
  #anisotropy = 1;

  constructor(gpu: Gpu, options: TextureOptions) {
    const { gl } = gpu;
    const { format, width, height, layers, levels = 1 } = options;
    this.#gpu = gpu;
    this.#format = format;
    this.width = width;
    this.height = height;
    this.layers = layers;
    this.levels = levels;
    const withMipmaps = (1 - 0.25 ** levels) / 0.75;
    this.bytes = Math.round(width * height * (layers ?? 1) * FORMATS[format][2] * withMipmaps);
    this.target = layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    this.handle = gl.createTexture();
    gl.bindTexture(this.target, this.handle);
    if (layers) gl.texStorage3D(this.target, levels, gl[format], width, height, layers);
    else gl.texStorage2D(this.target, levels, gl[format], width, height);
    this.#setSampling(options);
    gpu.resources.add(this);
  }

  #setSampling({ filter = 'nearest', anisotropy }: TextureOptions): void {
    const { gl } = this.#gpu;
    const set = (name: GLenum, value: number): void => gl.texParameteri(this.target, name, value);
    const magnify = filter === 'nearest' ? gl.NEAREST : gl.LINEAR;
    set(gl.TEXTURE_MAG_FILTER, magnify);
    set(gl.TEXTURE_MIN_FILTER, this.levels > 1 ? gl.LINEAR_MIPMAP_NEAREST : magnify);
    set(gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    set(gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (filter === 'shadow') set(gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    if (anisotropy) this.setAnisotropy(anisotropy);
  }

  setAnisotropy(samples: number): void {
    const { gl, anisotropy: extension } = this.#gpu;
    if (!extension || samples === this.#anisotropy) return;
    this.#anisotropy = samples;
    gl.bindTexture(this.target, this.handle);
    gl.texParameteri(this.target, extension.TEXTURE_MAX_ANISOTROPY_EXT, samples);
  }

  /** Writes to the full-size level. Half floats come as their bits, in a `Uint16Array`. */
  write(pixels: ArrayBufferView | ImageBitmap, region: Region = {}): void {
    const { gl } = this.#gpu;
    const { x = 0, y = 0, width = this.width, height = this.height, layer = 0 } = region;
    const format = gl[FORMATS[this.#format][0]];
    const type = gl[FORMATS[this.#format][1]];
    // Both overloads take the same arguments before the source.
    const source = pixels as ArrayBufferView;
    gl.bindTexture(this.target, this.handle);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    if (this.layers) {
      gl.texSubImage3D(this.target, 0, x, y, layer, width, height, 1, format, type, source);
    } else {
      gl.texSubImage2D(this.target, 0, x, y, width, height, format, type, source);
    }
  }

  generateMipmaps(): void {
    const { gl } = this.#gpu;
    gl.bindTexture(this.target, this.handle);
    gl.generateMipmap(this.target);
  }

  destroy(): void {
    this.#gpu.gl.deleteTexture(this.handle);
    this.#gpu.resources.delete(this);
  }
}
