import { applyState, restoreDefaults, type DrawState } from './state.ts';

/** A GL object that a `Gpu` owns. */
export interface Resource {
  readonly bytes: number;
  destroy(): void;
}

/** Owns the GL objects made on one context, so that they can be counted and freed together. */
export class Gpu {
  readonly gl: WebGL2RenderingContext;
  readonly multiDraw: WEBGL_multi_draw | null;
  readonly anisotropy: EXT_texture_filter_anisotropic | null;
  /** For draws with no attributes. Other code may have left some enabled in the default array. */
  readonly emptyVertexArray: WebGLVertexArrayObject;
  readonly resources: Set<Resource> = new Set();
  #state: Required<DrawState> | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.emptyVertexArray = gl.createVertexArray();
    this.multiDraw = gl.getExtension('WEBGL_multi_draw');
    this.anisotropy = gl.getExtension('EXT_texture_filter_anisotropic');
  }

  /** Bytes held in buffers and textures. */
  get bytes(): number {
    return this.resources.values().reduce((sum, resource) => sum + resource.bytes, 0);
  }

  /** Sets the whole fixed-function state: whatever `state` leaves out is turned off. */
  setState(state: DrawState): void {
    this.#state = applyState(this.gl, state, this.#state);
  }

  /** Call after other code has used the context. */
  forgetState(): void {
    this.#state = undefined;
  }

  /** Lets other code use the context, with nothing of ours bound, and puts right what it leaves. */
  lend(action: (gl: WebGL2RenderingContext) => void): void {
    const { gl } = this;
    gl.bindVertexArray(null);
    gl.activeTexture(gl.TEXTURE0);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    try {
      action(gl);
    } finally {
      restoreDefaults(gl);
      this.forgetState();
    }
  }

  bindCanvas(): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }

  /** Clears the bound target's colour, its depth to the far plane, or both. */
  clear({ color, depth }: { color?: ArrayLike<number>; depth?: boolean }): void {
    const { gl } = this;
    // A clear obeys the write masks.
    this.setState({ depth: 'write' });
    if (color) gl.clearColor(color[0], color[1], color[2], color[3]);
    gl.clear((color ? gl.COLOR_BUFFER_BIT : 0) | (depth ? gl.DEPTH_BUFFER_BIT : 0));
  }

  destroy(): void {
    for (const resource of this.resources) resource.destroy();
    this.gl.deleteVertexArray(this.emptyVertexArray);
  }
}
