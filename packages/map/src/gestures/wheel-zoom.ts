import type Point from '@mapbox/point-geometry';
import { snapZoom } from '../camera/limits.ts';
import { Grip } from './grip.ts';
import type { Switchboard } from './switchboard.ts';

/** What is left of a zoom falls by a factor of e in this many milliseconds. */
const EASING_TIME = 60;
const NEGLIGIBLE_ZOOM = 0.002;

/** Wheel events closer together than this many milliseconds are one gesture. */
const PAUSE = 200;

/** Only a trackpad scrolls by fewer pixels. */
const LEAST_NOTCH = 4;

/** Pixels in each `deltaMode`: a pixel, a line and a page. */
const DELTA_PIXELS = [1, 40, 800];

/** Eases the zoom that a wheel asks for, about the ground under the pointer. */
export class WheelZoom {
  readonly #board: Switchboard;
  #goal!: { event: Event; grip: Grip };
  #pending = 0;
  #elapsed = 0;
  #sinceInput = 0;
  #isTrackpad = false;

  constructor(board: Switchboard) {
    this.#board = board;
    board.scrollZoom.isActive = () => board.motion.animation?.step === this.#step;
  }

  wheel(event: WheelEvent, point: Point): void {
    const board = this.#board;
    const { motion, scrollZoom } = board;
    const pixels = Math.abs(event.deltaY) * DELTA_PIXELS[event.deltaMode];
    if (!pixels) return;
    const isNew = !scrollZoom.isActive();
    if (isNew && !motion.has('drag')) motion.stop();
    if (isNew) this.#pending = this.#elapsed = 0;
    this.#isTrackpad = (this.#isTrackpad && !isNew) || pixels < LEAST_NOTCH;
    const rate = this.#isTrackpad ? scrollZoom.trackpadRate : scrollZoom.wheelRate;
    // A logistic curve, so that no one event zooms by more than a level.
    const levels = 1 - Math.log2(1 + Math.exp((-pixels * rate) / (event.shiftKey ? 4 : 1)));
    const sign = -Math.sign(event.deltaY);
    const { limits } = motion.camera;
    const { zoom } = motion.view.camera;
    const goal = zoom + this.#pending;
    if (limits.zoomSnap > 0 && !this.#isTrackpad) {
      this.#pending = snapZoom(goal + sign * Math.max(levels, limits.zoomSnap), limits) - zoom;
    } else this.#pending += sign * levels;
    this.#goal = { event, grip: new Grip(motion, board.pivot(point, scrollZoom.options.around)) };
    this.#sinceInput = 0;
    if (isNew)
      motion.animate({ kinds: ['zoom'], data: { originalEvent: event }, step: this.#step });
  }

  readonly #step = (elapsed: number): boolean => {
    const interval = elapsed - this.#elapsed;
    this.#elapsed = elapsed;
    this.#sinceInput += interval;
    const left = this.#board.motion.isReduced
      ? 0
      : this.#pending * Math.exp(-interval / EASING_TIME);
    const zoom = this.#pending - (Math.abs(left) < NEGLIGIBLE_ZOOM ? 0 : left);
    this.#pending -= zoom;
    if (zoom) this.#goal.grip.apply({ zoom }, ['zoom'], this.#goal.event);
    return this.#pending !== 0 || this.#sinceInput < PAUSE;
  };
}
