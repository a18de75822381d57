import {
  DEGREE,
  EARTH_RADIUS,
  SUN_RADIUS,
  lowestRise,
  rayRise,
  seaHorizonDistance,
} from './earth.ts';
import { clamp } from './raster.ts';
import type { Lookout } from './walk-terrain.ts';

/** Past these altitudes the shade is total or absent, and its depth would overflow a half float. */
const LOWEST_SUN = -7;
const HIGHEST_SUN = 85;
/** The reciprocal of a deeper penumbra is a subnormal half float, which a GPU may read as 0. */
const DEEPEST = 16000;
const HALF_FLOAT_MAX = 65504;

/** High ground towards the sun. Its fields start as NaN so that engines store them as doubles. */
class Crest {
  height = NaN;
  distance = NaN;
  /** Of the rays from one limb of the sun. */
  readonly slope: number;

  constructor(slope: number) {
    this.slope = slope;
  }

  /** The height below which it hides that limb. */
  get shade(): number {
    return this.height - rayRise(this.slope, this.distance);
  }

  consider(distance: number, height: number): void {
    if (height - rayRise(this.slope, distance) <= this.shade) return;
    this.height = height;
    this.distance = distance;
  }
}

/**
 * The shade along one line of ground, followed away from the sun: fill `heights` and `steps`,
 * `start`, walk towards the sun with this as the lookout, and `sweep`.
 *
 * Only crests cast: points where the ground ahead falls faster than the light. So a shadow carries
 * on below sunlit ground, and its depth passes smoothly through 0, which puts its edge between
 * texels. Two crests are kept: the one that hides the sun's lower limb highest up, and the one that
 * does so for its upper limb. They differ where a near ridge stands in a far one's penumbra.
 */
export class SunLine implements Lookout {
  readonly heights: Float64Array;
  /** Metres from the point before. */
  readonly steps: Float64Array;
  /** Metres by which the top of the shade lies above the ground. */
  readonly depths: Float64Array;
  /** One over the metres from there down to full shade. */
  readonly sharpnesses: Float64Array;
  readonly #slope: number;
  readonly #far: Crest;
  readonly #near: Crest;
  /** The ground last seen towards the sun. */
  #seenHeight = NaN;
  #seenDistance = NaN;
  /** How steeply the ground rises from the line's start towards the sun. */
  #startSlope = NaN;

  constructor(altitude: number, length: number) {
    const slopeAt = (offset: number): number =>
      Math.tan((clamp(altitude, LOWEST_SUN, HIGHEST_SUN) + offset) * DEGREE);
    this.#slope = slopeAt(0);
    this.#far = new Crest(slopeAt(-SUN_RADIUS));
    this.#near = new Crest(slopeAt(SUN_RADIUS));
    this.heights = new Float64Array(length);
    this.steps = new Float64Array(length);
    this.depths = new Float64Array(length);
    this.sharpnesses = new Float64Array(length);
  }

  /** Metres from the line's start to its highest caster, once the walk is done. */
  get casterDistance(): number {
    return this.#far.distance;
  }

  start(first: number): void {
    this.#seenHeight = this.heights[first];
    this.#far.height = this.#near.height = this.#seenHeight + 1.01 * this.#floor(this.steps[first]);
    this.#far.distance = this.#near.distance = this.#seenDistance = 0;
    this.#startSlope = -Infinity;
  }

  threshold(from: number, to: number): number {
    return Math.min(
      this.#far.shade + lowestRise(this.#far.slope, from, to),
      this.#near.shade + lowestRise(this.#near.slope, from, to),
    );
  }

  see(distance: number, height: number): void {
    if (this.#seenDistance === 0) this.#startSlope = (height - this.#seenHeight) / distance;
    if (height - this.#seenHeight > this.#slope * (distance - this.#seenDistance)) {
      this.#consider(distance, height);
    }
    this.#seenHeight = height;
    this.#seenDistance = distance;
  }

  guess(distance: number, height: number): void {
    // Ground that hides the whole sun is a crest, or lies under one. Lower ground need be neither.
    if (height - this.#seenHeight > rayRise(this.#near.slope, distance)) {
      this.#consider(distance, height);
    }
  }

  #consider(distance: number, height: number): void {
    this.#far.consider(distance, height);
    this.#near.consider(distance, height);
  }

  /** Fills `depths` and `sharpnesses`, from `first` to before `end`. */
  sweep(first: number, end: number): void {
    const { heights, steps, depths, sharpnesses } = this;
    const far = this.#far;
    const near = this.#near;
    const slope = this.#slope;
    const spread = near.slope - far.slope;
    // A shadow shallower than a texel can resolve fades out, so that rough ground does not speckle.
    const blurPerStep = 0.15 + 0.5 * Math.abs(slope);
    for (let i = first; i < end; i++) {
      const height = heights[i];
      const step = steps[i];
      const floor = this.#floor(step);
      // Metres by which the ground fell more than the light did.
      let fall = (this.#startSlope - slope) * step;
      if (i > first) {
        fall = heights[i - 1] - height - slope * step;
        far.distance += step;
        near.distance += step;
        if (fall > 0) this.#consider(step, heights[i - 1]);
      }
      const blur = step * blurPerStep;
      const depth = far.shade - height;
      // Away from any shadow, the depth rises to 0 as the ground nears its own terminator.
      const isNearShade = depth > floor;
      const penumbra = isNearShade ? far.distance * spread : 0;
      depths[i] = isNearShade ? Math.min(depth, HALF_FLOAT_MAX) : clamp(fall, floor, 0);
      sharpnesses[i] = 1 / clamp(penumbra, blur, DEEPEST);
      if (depth > 0 && depth < DEEPEST && near.distance !== far.distance) {
        const nearPenumbra = near.distance * spread;
        this.#overlay(i, near.shade + nearPenumbra - height, Math.max(nearPenumbra, blur));
      }
      if (far.slope < 0) {
        // The sea's horizon is a caster too. From low ground it is where the upper limb sets.
        const sea = Math.max(seaHorizonDistance(height), -near.slope * EARTH_RADIUS, 1000);
        const seaDepth = -rayRise(far.slope, sea) - Math.max(height, 0);
        this.#overlay(i, seaDepth, Math.min(sea * spread, DEEPEST));
      }
    }
  }

  /** Joins a second shadow to a point's: the higher top, and on the ground the darker of the two. */
  #overlay(i: number, depth: number, penumbra: number): void {
    const { depths, sharpnesses } = this;
    let under = depth;
    let underPenumbra = penumbra;
    if (depth > depths[i]) {
      under = depths[i];
      underPenumbra = 1 / sharpnesses[i];
      depths[i] = depth;
      sharpnesses[i] = 1 / penumbra;
    }
    if (under <= 0) return;
    // The lower shadow's edge shows in the sharpness alone, which needs a texel to ramp over.
    const gap = depths[i] - under;
    const ramp = Math.max(underPenumbra, Math.min(gap, this.steps[i]));
    const sharpness = under > ramp ? 1 / (gap + ramp) : under / (ramp * depths[i]);
    if (sharpness > sharpnesses[i]) sharpnesses[i] = sharpness;
  }

  /** Sunlit depths stop here, at more than a shadow's depth changes by from texel to texel. */
  #floor(step: number): number {
    return -Math.min(2 * step * (1 + Math.abs(this.#slope)), DEEPEST);
  }
}
