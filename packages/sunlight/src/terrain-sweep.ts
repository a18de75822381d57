import { lowestRise, rayRise, walkTerrain, type Lookout } from '@alpenglow/elevation';
import { RADIANS } from '@alpenglow/lighting';
import { EARTH_RADIUS } from '@alpenglow/projection';
import type { GroundGrid } from './ground-grid.ts';
import type { SunStep } from './sun-path.ts';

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
  /** By node: the times at which it lost the sun, less those at which it got it. */
  readonly #changes: Float32Array;
  #time = 0;
  readonly #grid: GroundGrid;
  /** The grid's heights column by column, so that a sweep along x reads them in order too. */
  readonly #columns: Float32Array;
  readonly #summit: number;
  /** The shade's top on each line, in the row being swept. */
  readonly #tops: Float64Array;
  readonly #lookout = new ShadeTop();

  constructor(grid: GroundGrid) {
    this.#grid = grid;
    this.#summit = grid.landscape.field.range({ z: 0, x: 0, y: 0 })[1];
    this.sunlit = new Uint8Array(grid.heights.length);
    this.#changes = new Float32Array(grid.heights.length);
    const side = grid.cells + 1;
    this.#columns = new Float32Array(side * side);
    for (let row = 0, at = 0; row < side; row++) {
      for (let column = 0; column < side; column++)
        this.#columns[column * side + row] = grid.heights[at++];
    }
    this.#tops = new Float64Array(2 * grid.cells + 4);
  }

  /** The hours for which each node has been sunlit so far. */
  get hours(): Float32Array {
    return this.#changes.map((sum, at) => sum + this.sunlit[at] * this.#time);
  }

  /** Takes the day's next step: fills `sunlit`, and tells whether any node is. */
  sweep({ azimuth, altitude, hours }: SunStep): boolean {
    const { cells, metres, highest } = this.#grid;
    const { sunlit } = this;
    const changes = this.#changes;
    const time = this.#time;
    const tops = this.#tops;
    const slope = Math.tan(Math.min(altitude, 89) * RADIANS);
    // Under the level, the sea hides the sun from all that is lower than this.
    const seaShade = slope < 0 ? (EARTH_RADIUS * slope * slope) / 2 : -Infinity;
    if (seaShade >= highest) return false;
    this.#time += hours;

    // Rows lie across the axis that is nearer to the light's direction.
    const east = -Math.sin(azimuth * RADIANS);
    const south = Math.cos(azimuth * RADIANS);
    const alongX = Math.abs(east) > Math.abs(south);
    const isForward = (alongX ? east : south) > 0;
    const shear = alongX ? south / Math.abs(east) : east / Math.abs(south);
    const [rowStride, stride] = alongX ? [1, cells + 1] : [cells + 1, 1];
    const heights = alongX ? this.#columns : this.#grid.heights;
    const fall = (slope * Math.hypot(1, shear) * metres) / cells;
    const spare = shear > 0 ? cells + 2 : 1;
    this.#lookout.slope = slope;

    let litCount = 0;
    let lastWhole = NaN;
    for (let step = 0; step <= cells; step++) {
      const row = isForward ? step : cells - step;
      const first = row * (cells + 1);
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
      const outside = ground + (ground - heights[first + 1]) * (1 - share);
      tops[line - 1] = Math.max(before, outside) - fall;
      for (let i = 0, at = row * rowStride; i <= cells; i++, at += stride) {
        const after = tops[line + i];
        const isLit = ground > after + (before - after) * share ? 1 : 0;
        if (isLit !== sunlit[at]) {
          sunlit[at] = isLit;
          changes[at] += isLit ? -time : time;
        }
        litCount += isLit;
        const next = i < cells ? heights[first + i + 1] : 2 * ground - heights[first + i - 1];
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
    const { azimuth } = light;
    const hint = lookout.distance;
    walkTerrain(field, { x, y, azimuth, exaggeration, summit: this.#summit, hint }, lookout);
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
