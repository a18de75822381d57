import type { Context } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { Scene } from '../scene-glsl.ts';
import { ScreenTarget } from '../screen-target.ts';
import { DrapeCache, MAX_PAGES } from './drape-cache.ts';
import { isDraped } from './is-draped.ts';
import { PatchTree, type Selection } from './patch-tree.ts';
import type { ShadeTextures } from './shade-textures.ts';
import { StackSkin, type SkinJob } from './stack-skin.ts';
import type { Stack } from './stacks.ts';
import { SurfaceHook } from './surface-hook.ts';
import { surfaceProgram } from './surface-program.ts';

/** Device pixels that a page's texel may cover, at the page's nearest point. */
const MAX_TEXEL = 1.2;
/** With no drape, patches are only as small as fog between their vertices needs. */
const UNDRAPED_PATCH_PIXELS = 300;

const SURFACE_PROGRAM = surfaceProgram('surface');

/** The ground as a mesh: coloured first, unlit, then drawn once with light, shadow and fog. */
export class SurfacePass {
  /** Takes the ground's colours while nothing is draped. */
  readonly screen: ScreenTarget;
  readonly #context: Context;
  readonly #shades: ShadeTextures;
  readonly #tree = new PatchTree();
  readonly #hook: SurfaceHook;
  readonly #skins: StackSkin[] = [];
  #stacks: Stack[] = [];
  #job!: SkinJob;

  constructor(context: Context, shades: ShadeTextures) {
    this.#context = context;
    this.#shades = shades;
    this.#hook = new SurfaceHook(context);
    this.screen = new ScreenTarget(context.gpu, { depth: false });
  }

  get isUnfinished(): boolean {
    return this.#tree.tolerance.isLoose || this.#skins.some(({ drapes }) => drapes.isUnfinished);
  }

  /** Call in every frame, whether or not it draws the surface. */
  follow(frame: Frame): void {
    this.#tree.follow(frame);
    if (!isDraped(frame)) for (const { drapes } of this.#skins) drapes.release();
  }

  /** Chooses the patches on which `prepare` then lays each stack. */
  begin(frame: Frame, stacks: Stack[]): void {
    // Layers have moved between stacks, so old pages would lack some and repeat others.
    if (stacks.length !== this.#stacks.length) {
      for (const [index, { drapes }] of this.#skins.entries()) {
        if (index < stacks.length) drapes.forget();
        else drapes.release();
      }
    }
    this.#stacks = stacks;
    const selection = this.#select(frame);
    this.#job = { frame, selection, shades: this.#shades, screen: this.screen };
  }

  /** Colours a stack in targets of its own. What it gives draws that stack to the bound target. */
  prepare(index: number, scene: Scene): () => void {
    const context = this.#context;
    const { frame } = this.#job;
    const { batches, emissive } = this.#stacks[index];
    const isOverlay = index > 0;
    const skin = (this.#skins[index] ??= new StackSkin(context, isOverlay));
    const uniforms = skin.prepare(this.#job, batches);
    return () => {
      if (!uniforms) return;
      const wide = this.#context.wideLight.uniforms(frame);
      const hooked = isOverlay ? undefined : this.#hook.sourceFor(frame);
      const program = context.program(hooked ?? SURFACE_PROGRAM, {
        ...scene.defines,
        DRAPED: isDraped(frame),
        WIDE: Boolean(wide),
        HOOK: Boolean(hooked),
        OVERLAY: isOverlay && scene.defines.LIT,
      });
      context.gpu.setState(
        isOverlay
          ? { depth: 'test', cull: 'back', blend: 'over' }
          : { depth: 'write', cull: 'back' },
      );
      program.use(scene.uniforms, uniforms, { ...wide, u_emissive: emissive });
      if (hooked) program.set({ u_shadeMaps: this.#shades.texture, u_hookEye: frame.view.eye });
      skin.mesh.draw();
    };
  }

  #select(frame: Frame): Selection {
    if (!isDraped(frame)) return this.#tree.select(frame, UNDRAPED_PATCH_PIXELS * frame.pixelRatio);
    for (let pixels = DrapeCache.sideFor(frame) * MAX_TEXEL; ; pixels *= 1.25) {
      const selection = this.#tree.select(frame, pixels);
      if (selection.pages.length < MAX_PAGES) return selection;
    }
  }
}
