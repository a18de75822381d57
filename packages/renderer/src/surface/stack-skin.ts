import type { Uniforms } from '@alpenglow/gl';
import { wrapTile, type TileId } from '@alpenglow/projection';
import type { Context } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { Batch } from '../ground/batches.ts';
import { GroundCanvas } from '../ground/ground-canvas.ts';
import { drawGround, paintGround } from '../ground/paint-ground.ts';
import type { ScreenTarget } from '../screen-target.ts';
import { DrapeCache, type Page, type Painter } from './drape-cache.ts';
import { isDraped } from './is-draped.ts';
import { PatchMesh } from './patch-mesh.ts';
import type { Selection } from './patch-tree.ts';
import type { Patch } from './patch.ts';
import type { ShadeTextures } from './shade-textures.ts';
import { footprintOf } from './stacks.ts';

const paintOverlay: Painter = (job, batches) => {
  job.context.gpu.clear({ color: [0, 0, 0, 0] });
  drawGround(job, batches);
};

export interface SkinJob {
  frame: Frame;
  selection: Selection;
  shades: ShadeTextures;
  /** Takes the colours while nothing is draped. */
  screen: ScreenTarget;
}

/** One stack's unlit colours, and the patches that show them. */
export class StackSkin {
  readonly drapes: DrapeCache;
  readonly mesh: PatchMesh;
  readonly #context: Context;
  readonly #isOverlay: boolean;
  readonly #paint: Painter;

  constructor(context: Context, isOverlay: boolean) {
    this.#context = context;
    this.#isOverlay = isOverlay;
    this.#paint = isOverlay ? paintOverlay : paintGround;
    this.drapes = new DrapeCache(context, this.#paint);
    this.mesh = new PatchMesh(context.gpu);
  }

  /** Colours the ground in targets of its own. Gives the mesh's uniforms, if any of it shows. */
  prepare({ frame, selection, shades, screen }: SkinJob, batches: Batch[]): Uniforms | undefined {
    const idOf = ({ id }: Patch): TileId => (frame.view.curvature ? wrapTile(id) : id);
    const isDrawn = this.#isOverlay ? footprintOf(batches) : undefined;
    const drawn = (all: Patch[]): Patch[] => (isDrawn ? all.filter((p) => isDrawn(idOf(p))) : all);
    const patches = drawn(selection.patches);
    this.drapes.isUnfinished = false;
    if (patches.length === 0) return undefined;

    const pages = new Map<Patch, Page>();
    let ground: Uniforms[string];
    if (isDraped(frame)) {
      const squares = drawn(selection.pages);
      const baked = this.drapes.update(frame, squares.map(idOf), batches);
      for (const [index, square] of squares.entries()) pages.set(square, baked[index]);
      ground = this.drapes.texture;
    } else {
      const target = screen.bind();
      const canvas = GroundCanvas.ofScreen(frame.view, target, frame.worldCopies);
      this.#paint({ context: this.#context, frame, canvas }, batches);
      ground = target.color;
    }
    const mesh = this.mesh.update(frame, patches, {
      page: ({ page }) => pages.get(page!),
      shade: ({ shade }) => shade && shades.sheetOf(shade),
    });
    return { ...mesh, u_ground: ground };
  }
}
