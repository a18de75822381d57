import { LightSpace, lightAxes, type LightAxes, type Vec3 } from './light-space.ts';
import { sliceRadius, visitSliceCorners, type Range, type ShadowView } from './view-slice.ts';

export interface ShadowOptions {
  /** Texels along a page's side. */
  mapSize: number;
  /** The most pages that a view may use, from 1 to 4. */
  cascades: number;
  /** Where shadows end, in camera distances. */
  distance: number;
  /** The radius of the blur at a shadow's edge, in texels. */
  softness: number;
  /** Scales the slope bias of the casters. */
  bias: number;
  /** Texels by which a wall or roof looks itself up outside its own surface. */
  normalOffset: number;
}

export interface CascadeFrame {
  view: ShadowView;
  /** Towards the sun, in the local frame. */
  sunDirection: Readonly<Vec3>;
  /** The local z of every receiver and caster. */
  heightRange: Range;
  /** From the local frame to one that stays put as the camera moves. Nearly rigid. */
  toStable: Float64Array;
  /** Changes when the casters or the stable frame do. */
  revision: unknown;
  options: ShadowOptions;
}

/** A box in light space: a square on the lattice of its own texels, between two depths. */
export interface Page {
  centre: Vec3;
  half: Vec3;
}

export interface Cascade {
  /** Its layer of the shadow map. The farthest cascade has layer 0. */
  layer: number;
  /** The view depths that it serves. */
  depths: Range;
  page: Page;
  /** Whether the caller must draw the page now. */
  redraw: boolean;
}

export interface CascadeFit {
  light: LightSpace;
  /** Farthest first. Only those with something in view. */
  cascades: Cascade[];
}

/** The box in light space that a slice of the view needs. */
interface Need {
  min: Vec3;
  max: Vec3;
  radius: number;
}

/** The sine of 0.3°. A lower sun looks for casters no farther than one of this height. */
const MIN_SUN_HEIGHT = 0.005;

/** In camera distances: a view ending before the first has one page, past the second several. */
const SPLIT_DEPTHS = [1.3, 1.4];
/** In camera distances: about where the ground enters a steeply pitched view. */
const NEAREST_GROUND = 0.5;

/** A page is made this much wider than its slice's sphere, or up to one size more. */
const MIN_SLACK = 1.1;
const SIZES_PER_OCTAVE = 4;
/** A page this much wider than its sphere is made smaller, in a frame that draws no other. */
const MAX_SLACK = 1.65;
/** A page with less room than this share of its half width will soon have to move. */
const LITTLE_ROOM = 0.04;

/** In texels. A blur wider than one texel is taken everywhere, so it too must clear the surface. */
export function normalOffsetOf({ normalOffset, softness }: ShadowOptions): number {
  return normalOffset + (softness > 1 ? softness : 0);
}

/** Decides what each page of the shadow map covers, and when it must be drawn again. */
export class CascadeFitter {
  #pages: (Page | undefined)[] = [];
  #stale = new Set<number>();
  #axes: LightAxes | undefined;
  #settings: unknown[] = [];
  #isSplit = false;

  fit(frame: CascadeFrame): CascadeFit {
    const { mapSize, softness, bias } = frame.options;
    this.#axes = lightAxes(frame.toStable, frame.sunDirection, this.#axes);
    const settings = [frame.revision, this.#axes, mapSize, bias];
    if (settings.some((value, i) => !Object.is(value, this.#settings[i]))) {
      this.#stale = new Set(this.#pages.keys());
      this.#settings = settings;
    }
    const light = new LightSpace(frame.toStable, this.#axes);
    // Lookups stray by the blur, by the offset (of the next page, near a split) and by snapping.
    const margin = softness + 3 * normalOffsetOf(frame.options) + 3;
    const usable = Math.max(1 - (2 * margin) / mapSize, 0.25);

    const slices = this.#split(frame).flatMap((depths, layer) => {
      const need = needOf(frame, depths, light);
      if (!need) return [];
      const page = this.#pages[layer];
      const room = page && !this.#stale.has(layer) ? roomIn(page, need, usable) : -1;
      const isCoarse = !page || page.half[0] * usable > need.radius * MAX_SLACK;
      return { layer, depths, need, room, isCoarse };
    });

    // A frame that has to draw no page may draw one early, so that two seldom fall due together.
    let due = slices.filter(({ room }) => room < 0);
    if (!due.length) {
      const tight = slices.filter(({ room }) => room < LITTLE_ROOM).sort((a, b) => a.room - b.room);
      due = (tight.length > 1 ? tight : slices.filter(({ isCoarse }) => isCoarse)).slice(0, 1);
    }
    for (const { layer, need, isCoarse } of due) {
      const least = (need.radius * MIN_SLACK) / usable;
      const size = 2 ** (Math.ceil(Math.log2(least) * SIZES_PER_OCTAVE) / SIZES_PER_OCTAVE);
      // A page that keeps its size keeps its lattice, so that drawing it again changes no pixel.
      const half = isCoarse ? size : Math.max(size, this.#pages[layer]!.half[0]);
      this.#pages[layer] = pageAround(need, half, mapSize);
      this.#stale.delete(layer);
    }

    const cascades = slices.map((slice) => {
      const { layer, depths } = slice;
      return { layer, depths, page: this.#pages[layer]!, redraw: due.includes(slice) };
    });
    return { light, cascades };
  }

  /**
   * The view depths of each cascade, farthest first. The splits are in geometric progression, and
   * do not depend on where the view enters the height range, which one tall tower would decide.
   */
  #split({ view, heightRange, options }: CascadeFrame): Range[] {
    let end = 0;
    const whole: Range = [view.near, options.distance * view.distance];
    visitSliceCorners(view, whole, heightRange, (_, depth) => (end = Math.max(end, depth)));
    if (!end) return [];
    this.#isSplit = end > view.distance * SPLIT_DEPTHS[this.#isSplit ? 0 : 1];
    const count = this.#isSplit ? options.cascades : 1;
    const split = (i: number): number =>
      i < count ? end * ((NEAREST_GROUND * view.distance) / end) ** (i / count) : view.near;
    return Array.from({ length: count }, (_, i) => [split(i + 1), split(i)]);
  }
}

function needOf(frame: CascadeFrame, depths: Range, light: LightSpace): Need | undefined {
  const { view, heightRange } = frame;
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  const risePerDepth = Math.max(-light.measure([0, 0, 1])[2], MIN_SUN_HEIGHT);
  let start = Infinity;
  visitSliceCorners(view, depths, heightRange, (point, depth) => {
    start = Math.min(start, depth);
    for (let axis = 0; axis < 3; axis++) {
      const value = light.coordinate(point, axis);
      // Casters lie anywhere on the way to the sun, until it leaves the height range.
      const reach = axis < 2 ? 0 : (heightRange[1] - point[2]) / risePerDepth;
      min[axis] = Math.min(min[axis], value - reach);
      max[axis] = Math.max(max[axis], value);
    }
  });
  if (start === Infinity) return undefined;
  // The sphere holds the box, unless the frustum is off-centre or the stable frame is larger.
  const sphere = sliceRadius(view, [start, depths[1]]);
  return { min, max, radius: Math.max(sphere, (max[0] - min[0]) / 2, (max[1] - min[1]) / 2) };
}

/** How far the need is from leaving the page, in half widths. Negative once it has. */
function roomIn({ centre, half }: Page, { min, max }: Need, usable: number): number {
  const room = half.map((size, axis) => {
    const farthest = Math.max(max[axis] - centre[axis], centre[axis] - min[axis]);
    return size - farthest - half[0] * (1 - usable);
  });
  return Math.min(...room) / (half[0] * usable);
}

function pageAround({ min, max }: Need, half: number, mapSize: number): Page {
  const texel = (2 * half) / mapSize;
  const centre = min.map((low, axis) => Math.round((low + max[axis]) / 2 / texel) * texel) as Vec3;
  // Spare depth costs nothing but precision, of which 24 bits have plenty.
  return { centre, half: [half, half, (max[2] - min[2]) * 0.6 + half] };
}
