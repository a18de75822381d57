import { Target, Texture, type Gpu, type Uniforms } from '@alpenglow/gl';
import { CascadeFitter, type CascadeFrame, type Page } from './cascade-fitter.ts';
import type { LightSpace } from './light-space.ts';
import { NO_SHADOWS, receiverUniforms } from './receiver-uniforms.ts';

/**
 * Kept small, since it lowers every roof as the ground sees it, which parts a low house from its
 * shadow. The normal offset, which the ground does not have, does most of the work against acne.
 */
const SLOPE_TEXELS = 0.5;
/** Steps of the depth buffer that cover the rounding of a 32-bit depth in the shaders. */
const ROUNDING_STEPS = 8;

/** A shadow map of up to four pages, each drawn only when it is out of date. */
export class ShadowCascades {
  readonly #gpu: Gpu;
  readonly #largestMap: number;
  #fitter = new CascadeFitter();
  #target: Target | undefined;
  #uniforms = NO_SHADOWS;
  /** Per page, the casters that have been drawn into it. */
  readonly #held: Set<unknown>[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#largestMap = gpu.gl.getParameter(gpu.gl.MAX_TEXTURE_SIZE);
    this.release();
  }

  /** For programs that hold the receiver GLSL. Read it after `update`. */
  get uniforms(): Uniforms {
    return { ...this.#uniforms, u_shadowMap: this.#target?.depth };
  }

  /**
   * Calls `drawCasters` for each page that is out of date or lacks some of `casters`, with the page
   * bound and the state set: depth written and back faces culled. Its matrix goes from the local
   * frame to clip space. Casters are any values that stand for parts of the scene.
   */
  update<Caster>(
    frame: CascadeFrame,
    drawCasters: (matrix: Float64Array, casters: Caster[]) => void,
    casters: readonly Caster[] = [],
  ): void {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const { cascades, bias } = frame.options;
    const mapSize = Math.min(frame.options.mapSize, this.#largestMap);
    frame = { ...frame, options: { ...frame.options, mapSize } };
    const target = this.#allocate(mapSize, cascades);
    const fit = this.#fitter.fit(frame);
    for (const { layer, page, redraw } of fit.cascades) {
      if (redraw) this.#held[layer] = new Set();
      const held = this.#held[layer];
      const missing = casters.filter((caster) => !held.has(caster));
      if (!redraw && missing.length === 0) continue;
      for (const caster of missing) held.add(caster);
      target.bind(layer);
      if (redraw) gpu.clear({ depth: true });
      gpu.setState({ depth: 'write', cull: 'back' });
      gl.enable(gl.POLYGON_OFFSET_FILL);
      gl.polygonOffset(bias * SLOPE_TEXELS, bias * ROUNDING_STEPS);
      drawCasters(pageMatrix(fit.light, page), missing);
      gl.disable(gl.POLYGON_OFFSET_FILL);
    }
    this.#uniforms = fit.cascades.length ? receiverUniforms(fit, frame) : NO_SHADOWS;
  }

  /** Leaves everything in the sun until the next `update`, and keeps the pages for it. */
  pause(): void {
    this.#uniforms = NO_SHADOWS;
  }

  /** Frees the pages and leaves everything in the sun, until the next `update`. */
  release(): void {
    // A shadow sampler needs a depth texture even when it is never read.
    this.#allocate(1, 1);
    this.#uniforms = NO_SHADOWS;
  }

  destroy(): void {
    this.#target?.destroy();
    this.#target = undefined;
  }

  #allocate(size: number, layers: number): Target {
    if (this.#target?.width === size && this.#target.depth!.layers === layers) return this.#target;
    this.destroy();
    this.#fitter = new CascadeFitter();
    const depth = new Texture(this.#gpu, {
      format: 'DEPTH_COMPONENT24',
      width: size,
      height: size,
      layers,
      filter: 'shadow',
    });
    return (this.#target = new Target(this.#gpu, { depth }));
  }
}

function pageMatrix({ rows }: LightSpace, { centre, half }: Page): Float64Array {
  const matrix = new Float64Array(16);
  rows.forEach((row, axis) => {
    for (let column = 0; column < 4; column++) {
      matrix[4 * column + axis] = (row[column] - (column < 3 ? 0 : centre[axis])) / half[axis];
    }
  });
  matrix[15] = 1;
  return matrix;
}
