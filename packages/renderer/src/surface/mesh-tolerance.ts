import { RADIANS_PER_DEGREE, clamp, type View } from '@alpenglow/projection';
import type { Frame } from '../frame.ts';

/** Device pixels by which a patch's worst point, seen from its nearest, may miss the ground. */
const AT_REST = 0.9;
const IN_FAST_MOTION = 3;
/** An error this small beside a frame's own motion cannot be seen. */
const SHARE_OF_MOTION = 0.25;

/** Roughly how many CSS pixels the picture moves between two views. */
function motionBetween(from: View, to: View): number {
  const [a, b] = [from.camera, to.camera];
  const east = to.surface.x - from.surface.x;
  const travel = Math.hypot(east - Math.round(east), to.surface.y - from.surface.y);
  const turn = Math.abs(Math.sin((b.bearing - a.bearing) * RADIANS_PER_DEGREE));
  const tilt = Math.abs(b.pitch - a.pitch) * RADIANS_PER_DEGREE;
  const growth = Math.abs(b.zoom - a.zoom) * Math.LN2;
  const pan = (travel * to.surface.metresPerWorld) / to.metresPerPixel;
  return pan + ((turn + tilt + growth) * to.width) / 2;
}

/** How closely the ground's mesh follows the heights: under a pixel, unless the view moves fast. */
export class MeshTolerance {
  pixels: number = AT_REST;
  #view: View | undefined;

  get isLoose(): boolean {
    return this.pixels > AT_REST;
  }

  follow({ view, pixelRatio, activity, terrain }: Frame): void {
    if (!terrain || activity === 'resting') {
      this.pixels = AT_REST;
    } else if (view !== this.#view) {
      const motion = this.#view ? motionBetween(this.#view, view) * pixelRatio : Infinity;
      this.pixels = clamp(SHARE_OF_MOTION * motion, AT_REST, IN_FAST_MOTION);
    }
    this.#view = view;
  }
}
