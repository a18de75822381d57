import type { Point } from '../frame.ts';
import { ramp } from '../math.ts';
import { createNoise, type Noise } from '../noise.ts';
import { erode, type ErodedLand } from './erode.ts';
import { floorHeight } from './valley.ts';

/** The mountains start to sink this far from the origin, and are gone at `RANGE_RADIUS`. */
const FOOTHILLS = 90_000;
export const RANGE_RADIUS = 170_000;

/** The ground, anywhere on earth, in the frame of `Point`. */
export class Terrain {
  readonly noise: Noise;
  readonly land: ErodedLand;

  constructor(seed: number) {
    this.noise = createNoise(seed);
    this.land = erode(this.noise, seed);
  }

  /** Metres above sea level. */
  heightAt(x: number, y: number): number {
    const distance = Math.sqrt(x * x + y * y);
    if (distance >= RANGE_RADIUS) return 0;
    const height = floorHeight(x) + this.reliefAt(x, y);
    if (distance <= FOOTHILLS) return height;
    const lobes = 1.15 + 0.15 * this.noise(x / 45_000, y / 45_000);
    return height * ramp(RANGE_RADIUS, FOOTHILLS * 1.3, distance * lobes);
  }

  /** Metres above the valley floor. */
  reliefAt(x: number, y: number): number {
    const { noise } = this;
    // Away from the main valley a broad warp hides that the torus repeats.
    const warp = 11_000 * ramp(21_000, 60_000, Math.abs(y));
    const u = warp ? x + 1.5 * warp * noise(x / 70_000, y / 50_000) : x;
    const v = warp ? y + warp * noise(x / 45_000 + 9, y / 70_000) : y;
    const relief = Math.max(0, this.land.relief.sample(u, v));
    const rockiness = ramp(800, 1700, relief);
    if (rockiness === 0) return relief;
    const crags = 17 * Math.abs(noise(x / 170, y / 170)) + 6 * Math.abs(noise(y / 61, x / 61));
    return relief + rockiness * (8 - crags);
  }

  /** Rise per metre east and north, over a span that passes over single crags. */
  gradientAt(x: number, y: number): Point {
    const span = 30;
    return [
      (this.reliefAt(x + span, y) - this.reliefAt(x - span, y)) / (2 * span),
      (this.reliefAt(x, y + span) - this.reliefAt(x, y - span)) / (2 * span),
    ];
  }
}
