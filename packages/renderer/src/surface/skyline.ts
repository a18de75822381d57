import type { Vec3, View } from '@alpenglow/projection';

const COLUMNS = 256;
/** The tangent of the widest angle from straight ahead that the columns span. */
const WIDEST = 1.5;

/**
 * How steeply a ray from the eye must rise, in each direction, to clear the ground seen so far.
 * Given boxes nearest first, it finds those behind ridges, which then need no mesh and no bake.
 */
export class Skyline {
  readonly #slopes = new Float32Array(COLUMNS);
  #eye: Vec3 = [0, 0, 0];
  #aheadX = 0;
  #aheadY = 1;
  /** The last box's columns, as fractions, and its nearest and furthest level distance. */
  #first = 0;
  #last = 0;
  #near = 0;
  #far = 0;

  reset({ eye, forward }: View): void {
    const length = Math.hypot(forward[0], forward[1]);
    this.#eye = eye;
    this.#aheadX = length > 0 ? forward[0] / length : 0;
    this.#aheadY = length > 0 ? forward[1] / length : 1;
    this.#slopes.fill(-Infinity);
  }

  /** `box` is min x, y, z and max x, y, z in the local frame. */
  hides(box: Float64Array): boolean {
    if (!this.#locate(box) || this.#first < 0 || this.#last >= COLUMNS) return false;
    const rise = box[5] - this.#eye[2];
    const steepest = rise / (rise > 0 ? this.#near : this.#far);
    for (let column = Math.floor(this.#first); column <= this.#last; column++) {
      if (this.#slopes[column] <= steepest) return false;
    }
    return true;
  }

  /** Takes the ground in `box` to be solid up to the box's floor. */
  raise(box: Float64Array): void {
    if (!this.#locate(box)) return;
    const rise = box[2] - this.#eye[2];
    const slope = rise / (rise > 0 ? this.#far : this.#near);
    const end = Math.min(Math.floor(this.#last), COLUMNS);
    for (let column = Math.max(Math.ceil(this.#first), 0); column < end; column++) {
      if (this.#slopes[column] < slope) this.#slopes[column] = slope;
    }
  }

  /** False unless all of the box lies ahead of the eye. */
  #locate(box: Float64Array): boolean {
    const eye = this.#eye;
    let left = Infinity;
    let right = -Infinity;
    let furthest = 0;
    for (let corner = 0; corner < 4; corner++) {
      const x = box[corner & 1 ? 3 : 0] - eye[0];
      const y = box[corner & 2 ? 4 : 1] - eye[1];
      const ahead = x * this.#aheadX + y * this.#aheadY;
      if (ahead <= 0) return false;
      const tangent = (x * this.#aheadY - y * this.#aheadX) / ahead;
      left = Math.min(left, tangent);
      right = Math.max(right, tangent);
      furthest = Math.max(furthest, x * x + y * y);
    }
    const x = Math.max(box[0] - eye[0], eye[0] - box[3], 0);
    const y = Math.max(box[1] - eye[1], eye[1] - box[4], 0);
    this.#first = ((left / WIDEST + 1) * COLUMNS) / 2;
    this.#last = ((right / WIDEST + 1) * COLUMNS) / 2;
    this.#near = Math.sqrt(x * x + y * y);
    this.#far = Math.sqrt(furthest);
    return true;
  }
}
