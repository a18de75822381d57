import { Context } from './context.ts';
import type { Frame, FrameLayer } from './frame.ts';
import { groundBatches, isDrapedCustom, isRaised } from './ground/batches.ts';
import { GroundCanvas } from './ground/ground-canvas.ts';
import { isLitFromScreen } from './ground/page-content.ts';
import { drawGround, paintGround } from './ground/paint-ground.ts';
import type { LayerPass } from './layer-pass.ts';
import { createLayerPasses } from './layer-passes.ts';
import { rareParts } from './rare-parts.ts';
import { isSpanning } from './layers/bridge/bridge-frame.ts';
import { ExtrusionPass } from './layers/extrusion/extrusion-pass.ts';
import { drawLitPlane, planLitPlane } from './layers/extrusion/lit-plane.ts';
import type { Scene } from './scene-glsl.ts';
import { SceneLight } from './scene-light.ts';
import { isDraped } from './surface/is-draped.ts';
import { stacksOf, type Stack } from './surface/stacks.ts';
import { SurfacePass } from './surface/surface-pass.ts';

const TRANSPARENT = [0, 0, 0, 0];
const PICTURE_TYPES = new Set(['raster', 'hillshade', 'color-relief']);

/** Neighbouring layers of one pass, or of the ground. */
interface Run {
  pass: LayerPass | undefined;
  layers: FrameLayer[];
}

/** At rest, pictures snap to the screen's pixels and a baked hillshade's light catches up. */
function changesAtRest(frame: Frame): boolean {
  return frame.layers.some(({ layer, tiles }) =>
    isDraped(frame)
      ? isLitFromScreen(layer, frame)
      : PICTURE_TYPES.has(layer.style.type) && tiles.visible.length > 0,
  );
}

function styleSky({ rootSky, environment }: Frame): typeof rareParts.sky {
  return rootSky && !environment.sky ? rareParts.sky : undefined;
}

/** Draws frames on one WebGL2 context. All that it holds can be rebuilt from a frame. */
export class Renderer {
  /** Told the name of each part of a frame as it begins. */
  onPass: ((name: string) => void) | undefined;
  readonly #context: Context;
  readonly #light: SceneLight;
  readonly #surface: SurfacePass;
  readonly #passes: Map<string, LayerPass>;
  readonly #extrusions: ExtrusionPass;
  readonly #isMultisampled: boolean;
  #awaitsRest = false;

  constructor(gl: WebGL2RenderingContext, onError: (error: Error) => void = console.error) {
    this.#context = new Context(gl, onError);
    this.#light = new SceneLight(this.#context);
    this.#surface = new SurfacePass(this.#context, this.#light.shades);
    this.#extrusions = new ExtrusionPass(this.#context, this.#light.shades);
    this.#passes = createLayerPasses(this.#context, this.#extrusions, this.#light.shades);
    this.#isMultisampled = Boolean(gl.getContextAttributes()?.antialias);
  }

  get gpu(): Context['gpu'] {
    return this.#context.gpu;
  }

  /** Whether drawing the last frame again, at rest, would improve it. */
  get isUnfinished(): boolean {
    return this.#surface.isUnfinished || this.#light.isUnfinished || this.#awaitsRest;
  }

  /** Whether the last frame was part of a fade, which needs the next one at once. */
  get isAnimating(): boolean {
    return this.#context.isAnimating || Boolean(this.#context.customShaders?.isAnimated);
  }

  draw(frame: Frame): void {
    const { paint, cache } = this.#context;
    const { sun, sky, fog } = frame.environment;
    this.#context.isAnimating = false;
    this.#awaitsRest = frame.activity === 'moving' && changesAtRest(frame);
    paint.beginFrame(frame);
    this.#surface.follow(frame);
    for (const pass of this.#passes.values()) pass.follow?.(frame);
    this.onPass?.('light');
    const scene = this.#light.update(frame);
    const fogged = styleSky(frame)?.foggedScene(frame, scene);
    if (isDraped(frame) || sun || sky || fog || fogged) this.#drawOnSurface(frame, scene, fogged);
    else this.#drawFlat(frame, scene);
    styleSky(frame)?.drawHalo(this.#context, frame);
    cache.endFrame(frame);
  }

  /** Lets other code use the context, in whatever state it leaves it. */
  lend(action: (gl: WebGL2RenderingContext) => void): void {
    this.#context.gpu.lend(action);
  }

  destroy(): void {
    this.#context.gpu.destroy();
  }

  #passOf({ layer, tiles }: FrameLayer, frame: Frame): LayerPass | undefined {
    if (isRaised({ layer, tiles })) return this.#passes.get('raised line');
    if (isSpanning(layer, frame)) return this.#passes.get('bridge');
    return isDrapedCustom(layer, frame) ? undefined : this.#passes.get(layer.style.type);
  }

  #runsOf(frame: Frame, layers: readonly FrameLayer[]): Run[] {
    const runs: Run[] = [];
    for (const layer of layers) {
      const pass = this.#passOf(layer, frame);
      const last = runs.at(-1);
      if (last && last.pass === pass) last.layers.push(layer);
      else runs.push({ pass, layers: [layer] });
    }
    return runs;
  }

  #clear(frame: Frame): void {
    const { gpu } = this.#context;
    gpu.bindCanvas();
    gpu.clear({ color: TRANSPARENT, depth: true });
    styleSky(frame)?.drawSky(this.#context, frame);
  }

  #stacksOf(frame: Frame): Stack[] {
    return stacksOf(frame, (layer) => Boolean(this.#passOf(layer, frame)));
  }

  #drawOnSurface(frame: Frame, scene: Scene, groundScene = scene): void {
    if (this.#drawLitPlane(frame, scene)) return;
    // Ground at sea level, shown until the first heights come, would only have to jump away.
    const stacks = frame.terrain?.isAwaited ? [] : this.#stacksOf(frame);
    this.onPass?.('drape');
    if (stacks.length > 0) this.#surface.begin(frame, stacks);
    const onGround = this.#extrusions.drawCover(frame, scene, groundScene);
    const drawBase = stacks.length > 0 ? this.#surface.prepare(0, onGround) : undefined;
    this.onPass?.('ground');
    this.#clear(frame);
    drawBase?.();
    this.onPass?.('sky');
    this.#light.drawSky();
    frame.skyObjects?.draw(this.#context, frame);
    this.#drawAboveBase(frame, stacks, { scene, onGround });
  }

  #drawAboveBase(frame: Frame, stacks: Stack[], { scene, onGround }: Record<string, Scene>): void {
    for (const [index, { standing }] of stacks.entries()) {
      if (index > 0) {
        this.onPass?.('ground');
        const drawOverlay = this.#surface.prepare(index, onGround);
        this.#context.gpu.bindCanvas();
        drawOverlay();
      }
      for (const { pass, layers } of this.#runsOf(frame, standing)) {
        this.onPass?.(layers[0].layer.style.type);
        pass!.draw(frame, layers, scene);
      }
    }
  }

  /** Tells whether the frame is one that can be drawn this cheaper way. */
  #drawLitPlane(frame: Frame, scene: Scene): boolean {
    const context = this.#context;
    const plan = planLitPlane(context, frame, scene);
    const canvas = plan && this.#screenCanvas(frame);
    // Only buildings that are drawn straight to the canvas get its antialiasing.
    if (!plan || !canvas?.isAllGround || (this.#isMultisampled && plan.solids[0].opacity === 1))
      return false;
    const job = { context, frame, canvas };
    this.onPass?.('fill-extrusion');
    const solids = this.#extrusions.drawDeferred(job, plan.solids, scene);
    this.onPass?.('ground');
    const ground = this.#surface.screen.bind();
    const unfogged = { ...scene, defines: { ...scene.defines, FOG: false } };
    const runs = this.#runsOf(frame, plan.under);
    paintGround(job, groundBatches(runs[0]?.layers ?? [], frame));
    for (const [index, { pass, layers }] of runs.entries()) {
      if (index > 0) drawGround(job, groundBatches(layers, frame));
      // Their alpha counts as emissive, so they keep the light that they gave themselves.
      pass?.draw(frame, layers, unfogged);
    }
    this.#clear(frame);
    drawLitPlane(context, frame, scene, { plan, ground, solids });
    const stacks = this.#stacksOf({ ...frame, layers: plan.over });
    if (stacks.length > 1) this.#surface.begin(frame, stacks);
    this.#drawAboveBase(frame, stacks, { scene, onGround: scene });
    return true;
  }

  #screenCanvas({ view, worldCopies }: Frame): GroundCanvas {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.#context.gpu.gl;
    return GroundCanvas.ofScreen(view, { width, height }, worldCopies);
  }

  /** With nothing to light or to drape, layers go straight to the screen, in the style's order. */
  #drawFlat(frame: Frame, scene: Scene): void {
    const context = this.#context;
    const canvas = this.#screenCanvas(frame);
    this.onPass?.('ground');
    this.#clear(frame);
    frame.skyObjects?.draw(context, frame);
    for (const [index, { pass, layers }] of this.#runsOf(frame, frame.layers).entries()) {
      this.onPass?.(pass ? layers[0].layer.style.type : 'ground');
      // Painting starts with a clear, which would take the sky away.
      const paint = index === 0 && !pass && canvas.isAllGround ? paintGround : drawGround;
      paint({ context, frame, canvas }, groundBatches(layers, frame));
      pass?.draw(frame, layers, scene);
    }
  }
}
