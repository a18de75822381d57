import { Context } from './context.ts';
import type { Frame } from './frame.ts';
import { groundBatches } from './ground/batches.ts';
import { GroundCanvas } from './ground/ground-canvas.ts';
import { drawGround, paintGround } from './ground/paint-ground.ts';
import { ExtrusionPass, isExtrusion } from './layers/extrusion/extrusion-pass.ts';
import type { Scene } from './scene-glsl.ts';
import { SceneLight } from './scene-light.ts';
import { SurfacePass, isDraped } from './surface/surface-pass.ts';

const TRANSPARENT = [0, 0, 0, 0];

/** Draws frames on one WebGL2 context. All that it holds can be rebuilt from a frame. */
export class Renderer {
  readonly #context: Context;
  readonly #light: SceneLight;
  readonly #surface: SurfacePass;
  readonly #extrusions: ExtrusionPass;

  constructor(gl: WebGL2RenderingContext) {
    this.#context = new Context(gl);
    this.#light = new SceneLight(this.#context);
    this.#surface = new SurfacePass(this.#context);
    this.#extrusions = new ExtrusionPass(this.#context, this.#light.shades);
  }

  /** Whether drawing the last frame again, at rest, would improve it. */
  get isUnfinished(): boolean {
    return this.#surface.isUnfinished;
  }

  draw(frame: Frame): void {
    const { paint, cache } = this.#context;
    const { sun, sky, fog } = frame.environment;
    paint.beginFrame(frame);
    this.#surface.follow(frame);
    this.#extrusions.follow(frame);
    const scene = this.#light.update(frame);
    if (isDraped(frame) || sun || sky || fog) this.#drawOnSurface(frame, scene);
    else this.#drawFlat(frame, scene);
    cache.endFrame();
  }

  destroy(): void {
    this.#context.gpu.destroy();
  }

  #drawOnSurface(frame: Frame, scene: Scene): void {
    const { gpu } = this.#context;
    // Ground at sea level, shown until the first heights come, would only have to jump away.
    const hasGround = !frame.terrain?.isAwaited;
    if (hasGround) this.#surface.prepare(frame, this.#light.shades);
    gpu.bindCanvas();
    gpu.clear({ color: TRANSPARENT, depth: true });
    if (hasGround) this.#surface.draw(frame, scene);
    this.#light.drawSky();
    if (hasGround) this.#extrusions.draw(frame, frame.layers, scene);
  }

  /** With nothing to light or to drape, layers go straight to the screen, in the style's order. */
  #drawFlat(frame: Frame, scene: Scene): void {
    const context = this.#context;
    const { gpu } = context;
    const size = { width: gpu.gl.drawingBufferWidth, height: gpu.gl.drawingBufferHeight };
    const job = {
      context,
      frame,
      canvas: GroundCanvas.ofScreen(frame.view, size, frame.worldCopies),
    };
    gpu.bindCanvas();
    gpu.clear({ depth: true });

    const { layers } = frame;
    const endOfRun = (start: number, solid: boolean): number => {
      const end = layers.findIndex((layer, i) => i >= start && isExtrusion(layer) !== solid);
      return end < 0 ? layers.length : end;
    };
    let start = 0;
    do {
      const firstSolid = endOfRun(start, false);
      const end = endOfRun(firstSolid, true);
      const batches = groundBatches(layers.slice(start, firstSolid), frame);
      (start === 0 ? paintGround : drawGround)(job, batches);
      if (end > firstSolid) this.#extrusions.draw(frame, layers.slice(firstSolid, end), scene);
      start = end;
    } while (start < layers.length);
  }
}
