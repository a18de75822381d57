import type { HeightField } from '@alpenglow/elevation';
import {
  areaBox,
  isBeyondHorizon,
  metresPerWorld,
  tileContains,
  wrapTile,
  type TileId,
} from '@alpenglow/projection';
import type { Frame, FrameTerrain } from '../frame.ts';
import { MeshTolerance } from './mesh-tolerance.ts';
import { PATCH_CELLS, Patch } from './patch.ts';
import { Skyline } from './skyline.ts';

/** On the sphere, a patch's box is a fair picture of it from this zoom on. */
const FIRST_BOXY_ZOOM = 9;
/** Device pixels by which the sphere's curve may be missed. Its outline shows every corner. */
const MAX_SAG = 0.6;
const MAX_ZOOM = 24;
const COPIES_EACH_SIDE = 3;
/** A patch's edge can skip nodes to meet a neighbour at most this many levels coarser. */
const MAX_LEVEL_STEP = Math.log2(PATCH_CELLS);
/** Selections after which the children of a patch that is no longer split are let go. */
const MEMORY = 120;

export interface Selection {
  /** Roughly nearest first. */
  patches: Patch[];
  /** The squares that want a drape page each, roughly nearest first. */
  pages: Patch[];
}

function isInGap(id: TileId, { gaps, field }: FrameTerrain): boolean {
  const isBare = !field.tileAt(id) && !field.hasFinerThan(id);
  return isBare && gaps.some((gap) => tileContains(gap, wrapTile(id)));
}

/** Chooses the patches that draw the ground: no more than its error on screen asks for. */
export class PatchTree {
  readonly tolerance: MeshTolerance = new MeshTolerance();
  readonly #roots = new Map<number, Patch>();
  readonly #box = new Float64Array(6);
  readonly #skyline = new Skyline();
  #field: HeightField | undefined;
  #round = 0;
  #isOccluding = false;
  #frame!: Frame;
  #pagePixels = 0;
  #selection: Selection = { patches: [], pages: [] };

  /** Call in every frame, whether or not it selects. */
  follow(frame: Frame): void {
    const { terrain } = frame;
    this.tolerance.follow(frame);
    const { field, changed = [] } = terrain ?? {};
    if (field !== this.#field) this.#roots.clear();
    this.#field = field;
    for (const root of this.#roots.values()) for (const id of changed) root.forget(id, field!);
  }

  /** A page covers at most `pagePixels` device pixels a side. */
  select(frame: Frame, pagePixels: number): Selection {
    const { view, worldCopies } = frame;
    this.#frame = frame;
    this.#pagePixels = pagePixels;
    this.#round++;
    this.#skyline.reset(view);
    this.#isOccluding =
      Boolean(frame.terrain) && (!view.curvature || view.camera.zoom >= FIRST_BOXY_ZOOM);
    this.#selection = { patches: [], pages: [] };

    const isSphere = view.curvature > 0;
    const copies = worldCopies && !isSphere ? COPIES_EACH_SIDE : 0;
    const home = worldCopies || isSphere ? Math.floor(view.surface.x) : 0;
    // The sphere's two halves are drawn from whichever copies lie on either side of the origin.
    const reach = isSphere ? 1 : copies;
    const roots = Array.from({ length: 2 * reach + 1 }, (_, index) => {
      const x = home + index - reach;
      if (!this.#roots.has(x)) this.#roots.set(x, new Patch({ z: 0, x, y: 0 }));
      return this.#roots.get(x)!;
    });
    const fromEye = ({ x0 }: Patch): number => Math.abs(x0 + 0.5 - view.eyeMercator[0]);
    for (const root of roots.toSorted((a, b) => fromEye(a) - fromEye(b)))
      this.#visit(root, undefined, false);
    // Stitching splits patches out of order.
    this.#isOccluding = false;

    for (const [i, { neighbours }] of roots.entries()) {
      neighbours[0] = roots[i - 1];
      neighbours[2] = roots[i + 1];
    }
    do this.#selection.patches.length = 0;
    while (!roots.every((root) => this.#stitch(root)));
    return this.#selection;
  }

  #visit(patch: Patch, parent: Patch | undefined, isInside: boolean): void {
    const { view, pixelRatio, terrain } = this.#frame;
    const { surface, eye } = view;
    const box = this.#box;
    if (this.#round - patch.splitIn > MEMORY) patch.children = undefined;
    if (terrain?.gaps.length && isInGap(patch.id, terrain)) return;
    if (terrain) patch.measure(terrain.field, terrain.exaggeration);

    const size = patch.x1 - patch.x0;
    const isSphere = surface.curvature > 0;
    const east = patch.x0 + size / 2 - surface.x;
    const isOtherCopy = Math.abs(east + 1e-9) > 0.5 + (patch.id.z < 2 ? size / 2 : 0);
    if (isSphere && ((patch.id.z <= 2 && isOtherCopy) || isBeyondHorizon(view, patch))) return;
    areaBox(box, surface, patch);
    if (!isInside) {
      const side = view.frustum.classifyBox(box[0], box[1], box[2], box[3], box[4], box[5]);
      if (side < 0) return;
      isInside = side > 0;
    }
    if (this.#isOccluding && this.#skyline.hides(box)) return;
    patch.seenIn = this.#round;

    const dx = Math.max(box[0] - eye[0], eye[0] - box[3], 0);
    const dy = Math.max(box[1] - eye[1], eye[1] - box[4], 0);
    const dz = Math.max(box[2] - eye[2], eye[2] - box[5], 0);
    const distance = Math.max(Math.sqrt(dx * dx + dy * dy + dz * dz), view.near);
    const pixelsPerMetre = (view.focalLength * pixelRatio) / distance;
    const widestY = Math.min(Math.max(0.5, patch.y0), patch.y1);
    const metres =
      size * (surface.curvature === 1 ? metresPerWorld(widestY) : surface.metresPerWorld);

    patch.page = parent?.page;
    const isPage = metres * pixelsPerMetre <= this.#pagePixels && !(isSphere && patch.id.z < 2);
    if (!patch.page && (isPage || patch.id.z === MAX_ZOOM)) {
      patch.page = patch;
      this.#selection.pages.push(patch);
    }
    const shade = terrain?.shade.tiles.length ? terrain.shade : undefined;
    const hasOwnShade = !parent || parent.holdsFinerShade;
    patch.shade = (hasOwnShade && shade?.get(patch.id)) || parent?.shade;
    patch.holdsFinerShade = hasOwnShade && Boolean(shade?.hasFinerThan(patch.id));

    // A cell's diagonal cuts under the sphere by its length squared over eight radii.
    const sag = isSphere ? (metres / PATCH_CELLS) ** 2 / (4 * surface.radius) : 0;
    // A miss in height shows only as far as the ground is seen from the side.
    const reach = Math.sqrt(dx * dx + dy * dy) + 1.5 * metres;
    const sideways = isSphere && patch.id.z < 8 ? 1 : Math.min(reach / distance, 1);
    const miss = (patch.error * sideways) / this.tolerance.pixels + sag / MAX_SAG;
    const isCoarse = miss * pixelsPerMetre > 1;
    if (patch.id.z < MAX_ZOOM && (!patch.page || isCoarse || patch.holdsFinerShade)) {
      this.#split(patch, isInside);
    } else if (this.#isOccluding && (!isSphere || patch.id.z >= FIRST_BOXY_ZOOM)) {
      this.#skyline.raise(box);
    }
  }

  #split(patch: Patch, isInside: boolean): void {
    patch.splitIn = this.#round;
    const children = patch.split();
    const nearest = this.#nearestChild(patch);
    for (let i = 0; i < 4; i++) this.#visit(children[i ^ nearest], patch, isInside);
  }

  #nearestChild({ x0, y0, x1, y1 }: Patch): number {
    const [x, y] = this.#frame.view.eyeMercator;
    return (2 * x > x0 + x1 ? 1 : 0) + (2 * y > y0 + y1 ? 2 : 0);
  }

  /**
   * Collects the leaves and sets their edge steps, given each patch's neighbours of its own level
   * or coarser. False if a neighbour was too coarse and had to be split, which needs a new pass.
   */
  #stitch(patch: Patch): boolean {
    const round = this.#round;
    const { neighbours } = patch;
    if (patch.seenIn !== round) return true;
    if (patch.splitIn !== round) {
      for (let edge = 0; edge < 4; edge++) {
        const neighbour = neighbours[edge];
        const levels = neighbour?.seenIn === round ? patch.id.z - neighbour.id.z : 0;
        if (levels > MAX_LEVEL_STEP) {
          if (neighbour!.splitIn !== round) this.#split(neighbour!, false);
          return false;
        }
        patch.steps[edge] = 1 << levels;
      }
      this.#selection.patches.push(patch);
      return true;
    }
    const children = patch.children!;
    const nearest = this.#nearestChild(patch);
    let isWhole = true;
    for (let i = 0; i < 4; i++) {
      const index = i ^ nearest;
      const child = children[index];
      for (let edge = 0; edge < 4; edge++) {
        const bit = 1 << (edge & 1);
        const isInner = (index & bit ? 0 : 1) === edge >> 1;
        const outside = isInner ? patch : neighbours[edge];
        const isPeer = outside?.splitIn === round && outside.id.z === patch.id.z;
        child.neighbours[edge] = isPeer ? outside.children![index ^ bit] : outside;
      }
      isWhole = this.#stitch(child) && isWhole;
    }
    return isWhole;
  }
}
