import { readNumber, readPlace } from '../camera/camera-options.ts';
import { toMercator, turnAboutEye, withEyeAt } from '../camera/eye.ts';
import type { Motion } from '../camera/motion.ts';
import type { LngLatLike } from '../geo/lng-lat.ts';
import { Handler } from './handlers.ts';
import { PIXELS_PER_INCH } from './roam.ts';
import type { Step } from './step.ts';

export interface FreeRoamOptions {
  /** In `look`, the default, a drag turns about the eye. In `first-person`, nothing orbits. */
  mode?: 'look' | 'first-person';
  /** Moves the eye over this place. */
  position?: LngLatLike;
  /** Keeps the eye this many metres above the ground. */
  eyeHeight?: number;
  /** Degrees for an inch of drag; 90 by default. */
  turnSpeed?: number;
}

/** A view that is pitched more than this has little ground to hold, so its gestures walk. */
const STEEPEST_ORBIT = 85;

/** Frees the camera from its centre: it looks around, up at the sky too, and walks. */
export class FreeRoamHandler extends Handler<FreeRoamOptions> {
  readonly #motion: Motion;

  constructor(motion: Motion) {
    super();
    this.#motion = motion;
  }

  /** Whether every gesture is about the eye. */
  get isWalking(): boolean {
    const { pitch } = this.#motion.view.camera;
    return this.isEnabled() && (this.options.mode === 'first-person' || pitch > STEEPEST_ORBIT);
  }

  override enable(options?: FreeRoamOptions | boolean): void {
    const { mode = 'look', position, eyeHeight } = typeof options === 'object' ? options : {};
    if (mode !== 'look' && mode !== 'first-person') {
      throw new Error(`freeRoam.mode is "look" or "first-person", not "${String(mode)}".`);
    }
    const place = position && readPlace('freeRoam.position', position);
    readNumber('freeRoam.eyeHeight', eyeHeight ?? 0);
    super.enable(options ?? true);
    const { camera } = this.#motion;
    this.#motion.stop();
    const { view } = camera;
    camera.roaming = { eyeHeight };
    this.#motion.jumpTo(
      place ? withEyeAt(view, toMercator([...place, view.eyeHeight])) : view.camera,
    );
  }

  /** The eye stays where it is, and looks down far enough to have a centre again. */
  override disable(): void {
    if (!this.isEnabled()) return;
    super.disable();
    const motion = this.#motion;
    motion.stop();
    const { view, limits } = motion.camera;
    const pitch = Math.min(view.camera.pitch, limits.maxPitch, STEEPEST_ORBIT);
    motion.camera.roaming = undefined;
    const lowered = turnAboutEye(view, { pitch });
    motion.change([], undefined, (camera) => camera.steer(lowered));
    motion.stop();
  }

  /** The turn for a drag, which takes the scenery along. */
  look({ x, y }: { x: number; y: number }): Step {
    const perPixel = (this.options.turnSpeed ?? 90) / PIXELS_PER_INCH;
    return { bearing: -x * perPixel, pitch: y * perPixel };
  }
}
