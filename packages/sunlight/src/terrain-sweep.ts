import { lowestRise, rayRise, walkTerrain, type Lookout } from '@alpenglow/elevation';
import { RADIANS, type Sun } from '@alpenglow/lighting';
import { EARTH_RADIUS } from '@alpenglow/projection';
import type { GroundGrid } from './ground-grid.ts';

/** Finds the height below which the ground towards the sun puts a point in shade. */
class ShadeTop implements Lookout {
  slope = NaN;
  height = NaN;
  /** A shade this high covers the whole line behind the point, so a higher one changes nothing. */
  enough = NaN;
  /** Metres to the caster. */
  distance = NaN;

  threshold(near: number, far: number): number {
    return this.height > this.enough ? Infinity : this.height + lowestRise(this.slope, near, far);
  }

  see(distance: number, ground: number): void {
    const height = ground - rayRise(this.slope, distance);
    if (height <= this.height) return;
    this.height = height;
    this.distance = distance;
  }

  guess(distance: number, ground: number): void {
    this.see(distance, ground);
  }
}

/**
 * Which nodes of a grid the terrain lets one sun reach. Parallel lines, a cell apart, carry the top
 * of the shade away from the sun, and each node reads the two that pass it. A line gets its first
 * shade from a walk over all the terrain towards the sun, as the drawn shade does.
 */
export class TerrainSweep {
  /** 1 for each sunlit node. */
  readonly sunlit: Uint8Array;
  readonly #grid: GroundGrid;
  readonly #summit: number;
  /** The shade's top on each line, in the row being swept. */
  readonly #tops: Float64Array;
  readonly #lookout = new ShadeTop();

  constructor(grid: GroundGrid) {
    this.#grid = grid;
    this.#summit = grid.landscape.field.range({ z: 0, x: 0, y: 0 })[1];
    this.sunlit = new Uint8Array(grid.heights.length);
    this.#tops = new Float64Array(2 * grid.cells + 4);
  }

  /** Fills `sunlit`, and tells whether any node is. */
  sweep({ azimuth, altitude }: Sun): boolean {
    const { cells, heights, metres, highest } = this.#grid;
    const { sunlit } = this;
    const tops = this.#tops;
    const slope = Math.tan(Math.min(altitude, 89) * RADIANS);
    // Under the level, the sea hides the sun from all that is lower than this.
    const seaShade = slope < 0 ? (EARTH_RADIUS * slope * slope) / 2 : -Infinity;
    if (seaShade >= highest) return false;

    // Rows lie across the axis that is nearer to the light's direction.
    const east = -Math.sin(azimuth * RADIANS);
    const south = Math.cos(azimuth * RADIANS);
    const alongX = Math.abs(east) > Math.abs(south);
    const isForward = (alongX ? east : south) > 0;
    const shear = alongX ? south / Math.abs(east) : east / Math.abs(south);
    const [rowStride, stride] = alongX ? [1, cells + 1] : [cells + 1, 1];
    const fall = (slope * Math.hypot(1, shear) * metres) / cells;
    const spare = shear > 0 ? cells + 2 : 1;
    this.#lookout.slope = slope;

    let litCount = 0;
    let lastWhole = NaN;
    for (let step = 0; step <= cells; step++) {
      const row = isForward ? step : cells - step;
      const first = row * rowStride;
      const whole = Math.floor(step * shear);
      const share = step * shear - whole;
      // The line just past node i is number `line + i`.
      const line = spare - whole;
      const enter = (i: number): void => {
        const [u, v] = alongX ? [row, i + share] : [i + share, row];
        const enough = highest + Math.max(fall, 0) * (cells - step);
        tops[line + i] = this.#shadeAt(u / cells, v / cells, { azimuth, fall, seaShade, enough });
      };
      if (step === 0) for (let i = -1; i <= cells; i++) enter(i);
      else if (whole !== lastWhole) enter(whole > lastWhole ? -1 : cells);
      lastWhole = whole;

      let ground = heights[first];
      let before = tops[line - 1];
      // The lines outside the first and last nodes carry on their slope.
      const outside = ground + (ground - heights[first + stride]) * (1 - share);
      tops[line - 1] = Math.max(before, outside) - fall;
      for (let i = 0, at = first; i <= cells; i++, at += stride) {
        const after = tops[line + i];
        const isLit = ground > after + (before - after) * share ? 1 : 0;
        sunlit[at] = isLit;
        litCount += isLit;
        const next = i < cells ? heights[at + stride] : 2 * ground - heights[at - stride];
        const under = ground + (next - ground) * share;
        tops[line + i] = (after > under ? after : under) - fall;
        before = after;
        ground = next;
      }
    }
    return litCount > 0;
  }

  #shadeAt(u: number, v: number, light: LineLight): number {
    const grid = this.#grid;
    const { field, exaggeration } = grid.landscape;
    const lookout = this.#lookout;
    const [x, y] = [grid.left + u * grid.width, grid.top + v * grid.width];
    // Shade that is well under the ground here is of no interest.
    const floor = grid.heightAt(u, v) - Math.abs(light.fall) - grid.metres / grid.cells;
    lookout.height = Math.max(floor, light.seaShade);
    lookout.enough = light.enough;
    const walk = { x, y, azimuth: light.azimuth, exaggeration, summit: this.#summit };
    walkTerrain(field, { ...walk, hint: lookout.distance }, lookout);
    return lookout.height;
  }
}

interface LineLight {
  azimuth: number;
  /** Metres that the light falls from row to row. */
  fall: number;
  seaShade: number;
  enough: number;
}
