import type { Uniforms } from '@alpenglow/gl';
import type { Context } from '../context.ts';
import type { Frame } from '../frame.ts';
import { groundBatches } from '../ground/batches.ts';
import { GroundCanvas } from '../ground/ground-canvas.ts';
import { paintGround } from '../ground/paint-ground.ts';
import type { Scene } from '../scene-glsl.ts';
import { ScreenTarget } from '../screen-target.ts';
import { windowIn } from '../tile-window.ts';
import { DrapeCache, MAX_PAGES, type Page } from './drape-cache.ts';
import { PatchMesh } from './patch-mesh.ts';
import { PatchTree } from './patch-tree.ts';
import type { Patch } from './patch.ts';
import type { ShadeTextures } from './shade-textures.ts';
import { SURFACE_PROGRAM } from './surface-program.ts';
import { WideLight } from './wide-light.ts';

/** Device pixels that a page's texel may cover, at the page's nearest point. */
const MAX_TEXEL = 1.2;
/** With no drape, patches are only as small as fog between their vertices needs. */
const UNDRAPED_PATCH_PIXELS = 300;
const NO_PAGE = [0, 0, 0, 0];

/** Whether the ground has a shape that fills and lines cannot be drawn straight onto. */
export function isDraped({ terrain, view }: Frame): boolean {
  return terrain !== undefined || view.curvature > 0;
}

/** The ground as a mesh: coloured first, unlit, then drawn once with light, shadow and fog. */
export class SurfacePass {
  readonly #context: Context;
  readonly #tree = new PatchTree();
  readonly #drapes: DrapeCache;
  readonly #flatGround: ScreenTarget;
  readonly #wideLight: WideLight;
  #mesh: PatchMesh | undefined;
  #uniforms: Uniforms = {};

  constructor(context: Context) {
    this.#context = context;
    this.#drapes = new DrapeCache(context);
    this.#flatGround = new ScreenTarget(context.gpu, { depth: false });
    this.#wideLight = new WideLight(context.gpu);
  }

  get isUnfinished(): boolean {
    return this.#drapes.isUnfinished;
  }

  /** Call in every frame, whether or not it draws the surface. */
  follow(frame: Frame): void {
    this.#tree.follow(frame);
    if (!isDraped(frame)) this.#drapes.release();
  }

  /** Colours the ground, in targets of its own. */
  prepare(frame: Frame, shades: ShadeTextures): void {
    const { patches, pages, ground } = isDraped(frame) ? this.#bake(frame) : this.#paintFlat(frame);
    this.#mesh ??= new PatchMesh(this.#context.gpu);
    const mesh = this.#mesh.update(frame, patches, {
      page: ({ page, id }) => {
        const baked = pages.get(page!);
        if (!baked) return NO_PAGE;
        const window = windowIn(baked.id, id);
        return [window[0], window[1], window[2], baked.layer];
      },
      shade: ({ shade, id }) => shades.windowOf(shade, id),
    });
    this.#uniforms = { ...mesh, u_ground: ground };
  }

  draw(frame: Frame, scene: Scene): void {
    const context = this.#context;
    context.gpu.setState({ depth: 'write', cull: 'back' });
    const wide = this.#wideLight.uniforms(frame);
    const defines = { ...scene.defines, DRAPED: isDraped(frame), WIDE: Boolean(wide) };
    context.program(SURFACE_PROGRAM, defines).use(scene.uniforms, this.#uniforms, wide ?? {});
    this.#mesh!.draw();
  }

  #bake(frame: Frame): Coloured {
    let pagePixels = DrapeCache.sideFor(frame) * MAX_TEXEL;
    let selection = this.#tree.select(frame, pagePixels);
    while (selection.pages.length >= MAX_PAGES) {
      selection = this.#tree.select(frame, (pagePixels *= 1.25));
    }
    const squares = selection.pages;
    const baked = this.#drapes.update(
      frame,
      squares.map(({ id }) => id),
    );
    const pages = new Map(squares.map((square, index) => [square, baked[index]]));
    return { patches: selection.patches, pages, ground: this.#drapes.texture };
  }

  #paintFlat(frame: Frame): Coloured {
    const target = this.#flatGround.bind();
    const canvas = GroundCanvas.ofScreen(frame.view, target, frame.worldCopies);
    paintGround({ context: this.#context, frame, canvas }, groundBatches(frame.layers, frame));
    const { patches } = this.#tree.select(frame, UNDRAPED_PATCH_PIXELS * frame.pixelRatio);
    return { patches, pages: new Map(), ground: target.color };
  }
}

interface Coloured {
  patches: Patch[];
  pages: Map<Patch, Page>;
  ground: Uniforms[string];
}
