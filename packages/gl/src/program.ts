import type { GpuBuffer } from './buffer.ts';
import type { Gpu, Resource } from './gpu.ts';
import type { Texture } from './texture.ts';
import { samplerSetter, valueSetter, type Setter } from './uniform-setters.ts';

export interface ProgramSource {
  /** Named in errors. */
  name: string;
  /** GLSL ES 3.00 without its version and precision lines. */
  vertex: string;
  fragment: string;
  /** Each true key is defined in both stages. */
  defines?: Record<string, boolean>;
}

/** Values by GLSL name: a `Texture` for a sampler, and a `GpuBuffer` for a uniform block. */
export type Uniforms = Record<string, number | ArrayLike<number> | Texture | GpuBuffer | undefined>;

const PRELUDE = `#version 300 es
${['float', 'int', 'sampler2D', 'sampler2DArray', 'sampler2DShadow', 'sampler2DArrayShadow']
  .map((type) => `precision highp ${type};`)
  .join('\n')}
`;

/** Starts compiling at once, and waits for the result only when first used. */
export class Program implements Resource {
  readonly bytes = 0;
  readonly #gpu: Gpu;
  readonly #name: string;
  readonly #handle: WebGLProgram;
  readonly #shaders: WebGLShader[];
  #setters: Map<string, Setter> | undefined;

  constructor(gpu: Gpu, { name, vertex, fragment, defines = {} }: ProgramSource) {
    const { gl } = gpu;
    this.#gpu = gpu;
    this.#name = name;
    this.#handle = gl.createProgram();
    const flags = Object.keys(defines).filter((key) => defines[key]);
    const header = PRELUDE + flags.map((flag) => `#define ${flag}\n`).join('');
    this.#shaders = [vertex, fragment].map((source, stage) => {
      const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, header + source);
      gl.compileShader(shader);
      gl.attachShader(this.#handle, shader);
      return shader;
    });
    gl.linkProgram(this.#handle);
    gpu.resources.add(this);
  }

  /** Makes this the current program, then sets each group of uniforms. */
  use(...groups: Uniforms[]): void {
    this.#setters ??= this.#link();
    this.#gpu.gl.useProgram(this.#handle);
    for (const uniforms of groups) this.set(uniforms);
  }

  /** Sets uniforms of the current program. Names that it does not read are passed over. */
  set(uniforms: Uniforms): void {
    for (const name in uniforms) {
      const value = uniforms[name];
      if (value !== undefined) this.#setters!.get(name)?.(value as never);
    }
  }

  /** Whether the program uses a uniform. Call it after `use`. */
  reads(name: string): boolean {
    return this.#setters!.has(name);
  }

  #link(): Map<string, Setter> {
    const { gl } = this.#gpu;
    const handle = this.#handle;
    const setters = new Map<string, Setter>();
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      if (gl.isContextLost()) return setters;
      throw new Error(`The ${this.#name} shader does not build: ${this.#describeFailure()}`);
    }
    gl.useProgram(handle);
    let units = 0;
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) - 1; i >= 0; i--) {
      const info = gl.getActiveUniform(handle, i)!;
      const { name } = info;
      const location = gl.getUniformLocation(handle, name);
      if (!location) continue;
      const setter = valueSetter(gl, info, location) ?? samplerSetter(gl, location, units++);
      setters.set(name.replace('[0]', ''), setter);
    }
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORM_BLOCKS) - 1; i >= 0; i--) {
      gl.uniformBlockBinding(handle, i, i);
      setters.set(gl.getActiveUniformBlockName(handle, i)!, (buffer: GpuBuffer) =>
        gl.bindBufferBase(gl.UNIFORM_BUFFER, i, buffer.handle),
      );
    }
    return setters;
  }

  /** Quotes the line at fault, since its number is into a source that no file holds. */
  #describeFailure(): string {
    const { gl } = this.#gpu;
    const broken = this.#shaders.find((each) => !gl.getShaderParameter(each, gl.COMPILE_STATUS));
    if (!broken) return gl.getProgramInfoLog(this.#handle) ?? '';
    const [message] = (gl.getShaderInfoLog(broken) ?? '').split('\n');
    const line = Number(/\d+:(\d+)/.exec(message)?.[1]);
    return `${message}\n${gl.getShaderSource(broken)?.split('\n')[line - 1] ?? ''}`;
  }

  destroy(): void {
    const { gl } = this.#gpu;
    for (const shader of this.#shaders) gl.deleteShader(shader);
    gl.deleteProgram(this.#handle);
    this.#gpu.resources.delete(this);
  }
}
