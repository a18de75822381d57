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

/** Past these the shade is total or absent, and its depth would overflow a half float. */
const LOWEST_SUN = -7;
const HIGHEST_SUN = 85;

/**
 * The shade along one line of ground, followed away from the sun.
 *
 * Only crests cast: points where the ground ahead falls faster than the light. So a shadow carries
 * on below sunlit ground, and its depth passes smoothly through 0, which puts its edge between
 * texels. Two crests are kept, by height and distance: the one that hides the sun's lower limb
 * highest up, and the one that does so for its upper limb. They differ where a near ridge stands
 * in the wide penumbra of a far one.
 */
export class SunLine implements Lookout {
  /** Metres by which the top of the shade lies above the ground. */
  depth = 0.5;
  /** Metres from there down to full shade. */
  penumbra = 0.5;
  readonly #slope: number;
  readonly #lowerSlope: number;
  readonly #upperSlope: number;
  #farHeight = 0.5;
  #farDistance = 0.5;
  #nearHeight = 0.5;
  #nearDistance = 0.5;
  /** The ground last stepped on, or last seen towards the sun. */
  #height = 0.5;
  #distance = 0.5;

  constructor(altitude: number) {
    const slopeAt = (offset: number): number =>
      Math.tan((clamp(altitude, LOWEST_SUN, HIGHEST_SUN) + offset) * DEGREE);
    this.#slope = slopeAt(0);
    this.#lowerSlope = slopeAt(-SUN_RADIUS);
    this.#upperSlope = slopeAt(SUN_RADIUS);
  }

  /** Starts a line on ground of `height`, with no caster. Walk towards the sun next. */
  start(height: number, step: number): void {
    this.#farHeight = this.#nearHeight = height + this.#floor(step);
    this.#farDistance = this.#nearDistance = this.#distance = 0;
    this.#height = height;
  }

  threshold(near: number, far: number): number {
    const lower = this.#lowerSlope;
    const upper = this.#upperSlope;
    return Math.min(
      this.#farHeight - rayRise(lower, this.#farDistance) + lowestRise(lower, near, far),
      this.#nearHeight - rayRise(upper, this.#nearDistance) + lowestRise(upper, near, far),
    );
  }

  see(distance: number, height: number): void {
    if (height - this.#height > this.#slope * (distance - this.#distance)) {
      this.#offerCrest(distance, height);
    }
    this.#height = height;
    this.#distance = distance;
  }

  /** Moves `step` metres away from the sun, from ground of one height to another. */
  advance(step: number, from: number, to: number): void {
    this.#farDistance += step;
    this.#nearDistance += step;
    if (from - to > this.#slope * step) this.#offerCrest(step, from);
  }

  /** Sets `depth` and `penumbra` for the ground here, from the caster that hides most of the sun. */
  measure(height: number, step: number): void {
    const slope = this.#slope;
    let distance = this.#farDistance;
    let depth = this.#farHeight - rayRise(slope, distance) - height;
    if (this.#nearDistance !== distance) {
      const nearDepth = this.#nearHeight - rayRise(slope, this.#nearDistance) - height;
      if (nearDepth * distance > depth * this.#nearDistance) {
        depth = nearDepth;
        distance = this.#nearDistance;
      }
    }
    if (this.#lowerSlope < 0) {
      const sea = Math.max(seaHorizonDistance(height), -this.#upperSlope * EARTH_RADIUS, 1000);
      const seaDepth = -rayRise(slope, sea) - Math.max(height, 0);
      if (seaDepth * distance >= depth * sea) {
        depth = seaDepth;
        distance = sea;
      }
    }
    const penumbra = distance * (this.#upperSlope - this.#lowerSlope);
    this.penumbra = Math.min(penumbra, 30000);
    this.depth = Math.max(depth + penumbra / 2, this.#floor(step));
  }

  /** Sunlit depths stop here, at more than a shadow's depth changes by from texel to texel. */
  #floor(step: number): number {
    return -Math.min(2 * step * (1 + Math.abs(this.#slope)), 30000);
  }

  #offerCrest(distance: number, height: number): void {
    const lower = this.#lowerSlope;
    const upper = this.#upperSlope;
    if (height - rayRise(lower, distance) > this.#farHeight - rayRise(lower, this.#farDistance)) {
      this.#farHeight = height;
      this.#farDistance = distance;
    }
    if (height - rayRise(upper, distance) > this.#nearHeight - rayRise(upper, this.#nearDistance)) {
      this.#nearHeight = height;
      this.#nearDistance = distance;
    }
  }
}
