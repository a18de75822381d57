import type { View } from '@alpenglow/projection';
import { readNumber } from './camera-options.ts';

/** A threshold of 0 turns its test off. */
export interface AutoFlattenOptions {
  /** Flattens when relief shifts nothing on screen by this many pixels; 2 by default. */
  parallax?: number;
  /** Flattens at this pitch or less; 2 by default. */
  pitch?: number;
}

/** In milliseconds. */
export const FLATTEN_DURATION = 300;

// The terrain comes back only well past a threshold, so that it does not flutter on one.
const PARALLAX_FACTOR = 1.5;
const PITCH_GAP = 2;

/** The switch between 3D and 2D. The app and the automatic rule set the same state. */
export class Flattening {
  isFlattened = false;
  /** 0 is the full relief and 1 is flat. */
  ratio = 0;
  isReduced: () => boolean = () => false;
  #rule: Required<AutoFlattenOptions> | undefined;
  /** The rule acts when this changes, and so leaves the app's choice alone until then. */
  #verdict: boolean | undefined;
  #ramp = { from: 0, start: 0, duration: 0 };

  get isRamping(): boolean {
    return this.ratio !== Number(this.isFlattened);
  }

  setRule(rule: AutoFlattenOptions | boolean): void {
    if (!rule && this.#verdict) this.set(false, FLATTEN_DURATION);
    const { parallax = 2, pitch = 2 } = typeof rule === 'object' ? rule : {};
    this.#rule = rule
      ? { parallax: readNumber('parallax', parallax), pitch: readNumber('pitch', pitch) }
      : undefined;
    this.#verdict = undefined;
  }

  set(isFlattened: boolean, duration: number): void {
    if (isFlattened === this.isFlattened && duration) return;
    this.isFlattened = isFlattened;
    this.#ramp = {
      from: this.ratio,
      start: performance.now(),
      duration: this.isReduced() ? 0 : duration,
    };
  }

  /** Call once a frame, with the full relief of the terrain at hand in metres. */
  advance(view: View, relief: number): void {
    if (this.#rule && relief > 0) {
      const { parallax, pitch } = this.#rule;
      const shift = (Math.hypot(view.width, view.height) * relief) / (2 * view.distance);
      const wasFlat = this.#verdict;
      const isFlat =
        shift < parallax * (wasFlat ? PARALLAX_FACTOR : 1) ||
        (pitch > 0 && view.camera.pitch <= pitch + (wasFlat ? PITCH_GAP : 0));
      if (isFlat !== Boolean(wasFlat)) this.set(isFlat, FLATTEN_DURATION);
      this.#verdict = isFlat;
    }
    const { from, start, duration } = this.#ramp;
    const time = duration > 0 ? Math.min(1, (performance.now() - start) / duration) : 1;
    const goal = Number(this.isFlattened);
    this.ratio = goal + (from - goal) * (1 - time * time * (3 - 2 * time));
  }
}
