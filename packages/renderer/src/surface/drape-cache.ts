import { Target, Texture } from '@alpenglow/gl';
import { ancestorTile, tileKey, type TileId } from '@alpenglow/projection';
import type { Context } from '../context.ts';
import type { Frame } from '../frame.ts';
import type { Batch, GroundJob } from '../ground/batches.ts';
import { GroundCanvas } from '../ground/ground-canvas.ts';
import { pageContent } from '../ground/page-content.ts';
import { lineCurvature, widthScale } from '../layers/vector/draw-vectors.ts';

/** WebGL2's smallest limit on the layers of an array texture. */
export const MAX_PAGES = 256;
const MIP_LEVELS = 4;
const ANISOTROPY = 8;
/** Room for pages that have left the view, as a share of those in it. */
const SPARE = 0.5;
/** How many levels up a page may stand in for one that is not baked yet. */
const STAND_IN_LEVELS = 2;
/** Bakes in one frame, beyond those without which there would be a hole. */
const BUDGET = { moving: 2, loading: 8, resting: 96 };
/** Zoom levels by which a page's line widths may lag. */
const ZOOM_LAG = { moving: 0.3, loading: 0.6, resting: 0 };

/** Clears the bound target, and draws batches into it. */
export type Painter = (job: GroundJob, batches: readonly Batch[]) => void;

/** One baked square of the ground. */
export interface Page {
  id: TileId;
  layer: number;
  /** What it shows, and at which zoom and line scale. */
  content: number;
  zoom: number;
  widthZoom: number;
  usedIn: number;
}

/** On the plane, each copy of the world has its own pages: each has other tiles in view. */
function pageKey(id: TileId): number {
  return 8 * tileKey(id) + ((id.x >> id.z) & 7);
}

/** Fills, lines and rasters baked, unlit, into the pages of one array texture. */
export class DrapeCache {
  texture: Texture | undefined;
  /** Whether the last update left pages that a later frame will improve. */
  isUnfinished = false;
  readonly #context: Context;
  readonly #paint: Painter;
  readonly #pages = new Map<number, Page>();
  #scratch: Target | undefined;
  #round = 0;
  #isLit = false;

  constructor(context: Context, paint: Painter) {
    this.#context = context;
    this.#paint = paint;
  }

  /** Texels along a page's side. */
  static sideFor({ pixelRatio, view }: Frame): number {
    return view.width * view.height * pixelRatio ** 2 > 2.5e6 ? 1024 : 512;
  }

  /** Bakes what it must and what the budget allows, and gives the page that each square shows. */
  update(frame: Frame, squares: readonly TileId[], batches: Batch[]): Page[] {
    this.#allocate(frame, squares.length);
    const round = ++this.#round;
    const { zoom } = frame.view.camera;
    const widthZoom = zoom - Math.log2(widthScale(frame.view, lineCurvature(frame)));

    const jobs = squares.map((id) => {
      const page = this.#find(id);
      if (page) page.usedIn = round;
      const content = pageContent(batches, frame, id);
      let urgency = Infinity;
      if (page?.id.z === id.z) {
        const lag = Math.max(Math.abs(page.zoom - zoom), Math.abs(page.widthZoom - widthZoom));
        urgency = lag + (page.content === content ? 0 : 1);
      } else if (page) {
        urgency = 1 + id.z - page.id.z;
      }
      return { id, page, content, urgency };
    });

    let budget = BUDGET[frame.activity];
    this.isUnfinished = false;
    for (const job of jobs.toSorted((a, b) => b.urgency - a.urgency || 0)) {
      const { id, content, urgency } = job;
      if (urgency === Infinity || (budget > 0 && urgency > ZOOM_LAG[frame.activity])) {
        const layer = this.#pages.get(pageKey(id))?.layer ?? this.#freeLayer();
        job.page = { id, layer, content, zoom, widthZoom, usedIn: round };
        this.#pages.set(pageKey(id), job.page);
        this.#bake(frame, batches, job.page);
        budget--;
      } else if (urgency > 0) {
        this.isUnfinished = true;
      }
    }
    return jobs.map(({ page }) => page!);
  }

  /** The next update bakes every page anew, whatever the budget. */
  forget(): void {
    this.#pages.clear();
  }

  release(): void {
    this.texture?.destroy();
    this.#scratch?.destroy();
    this.texture = this.#scratch = undefined;
    this.#pages.clear();
    this.isUnfinished = false;
  }

  #find(id: TileId): Page | undefined {
    for (let z = id.z; z >= Math.max(id.z - STAND_IN_LEVELS, 0); z--) {
      const page = this.#pages.get(pageKey(ancestorTile(id, z)));
      if (page) return page;
    }
    return undefined;
  }

  #allocate(frame: Frame, needed: number): void {
    const side = DrapeCache.sideFor(frame);
    // Alpha means coverage in an unlit page and emissive share in a lit one.
    const isLit = Boolean(frame.environment.sun);
    if (isLit !== this.#isLit) this.#pages.clear();
    this.#isLit = isLit;
    if (this.texture?.width === side && this.texture.layers! > needed) return;
    this.release();
    const { gpu } = this.#context;
    const shape = { format: 'RGBA8', width: side, height: side, levels: MIP_LEVELS } as const;
    const layers = Math.min(Math.ceil(needed * (1 + SPARE)) + 4, MAX_PAGES);
    this.texture = new Texture(gpu, { ...shape, layers, filter: 'linear', anisotropy: ANISOTROPY });
    this.#scratch = new Target(gpu, { color: new Texture(gpu, { ...shape, filter: 'linear' }) });
  }

  #freeLayer(): number {
    if (this.#pages.size < this.texture!.layers!) return this.#pages.size;
    const oldest = this.#pages.values().reduce((a, b) => (b.usedIn < a.usedIn ? b : a));
    this.#pages.delete(pageKey(oldest.id));
    return oldest.layer;
  }

  #bake(frame: Frame, batches: Batch[], { id, layer }: Page): void {
    const scratch = this.#scratch!;
    scratch.bind();
    const canvas = GroundCanvas.ofPage(id, scratch.width);
    this.#paint({ context: this.#context, frame, canvas }, batches);
    scratch.copyToLayer(this.texture!, layer);
  }
}
