import type Point from '@mapbox/point-geometry';
import type { Steering } from './steering.ts';

/** What is left of a zoom falls by a factor of e in this many milliseconds. */
const EASING_TIME = 60;
const NEGLIGIBLE_ZOOM = 0.002;

/** Wheel events closer together than this many milliseconds are one gesture. */
const PAUSE = 200;

// MapLibre's speeds, per pixel of scroll. Only a trackpad sends steps finer than a notch.
const WHEEL_RATE = 1 / 450;
const TRACKPAD_RATE = 1 / 100;
const LEAST_NOTCH = 4;

/** Pixels in each `deltaMode`: a pixel, a line and a page. */
const DELTA_PIXELS = [1, 40, 800];

/** Eases the zoom that wheels and double clicks ask for, about the ground under the pointer. */
export class SmoothZoom {
  readonly #steering: Steering;
  #goal!: { event: Event; point: Point; height: number };
  #pending = 0;
  #sinceInput = 0;
  #isTrackpad = false;

  constructor(steering: Steering) {
    this.#steering = steering;
  }

  wheel(event: WheelEvent, point: Point): void {
    const pixels = Math.abs(event.deltaY) * DELTA_PIXELS[event.deltaMode];
    if (!pixels) return;
    const wasTrackpad = this.#isTrackpad && this.#steering.animating === 'zoom';
    this.#isTrackpad = wasTrackpad || pixels < LEAST_NOTCH;
    const rate = (this.#isTrackpad ? TRACKPAD_RATE : WHEEL_RATE) / (event.shiftKey ? 4 : 1);
    // A logistic curve, so that no one event zooms by more than a level.
    const levels = 1 - Math.log2(1 + Math.exp(-pixels * rate));
    this.add(event, point, event.deltaY < 0 ? levels : -levels);
  }

  add(event: Event, point: Point, levels: number): void {
    if (this.#steering.animating !== 'zoom') {
      this.#pending = 0;
      this.#steering.animate('zoom', event, (elapsed) => this.#step(elapsed));
    }
    this.#goal = { event, point, height: this.#steering.heightUnder(point) };
    this.#pending += levels;
    this.#sinceInput = 0;
  }

  #step(elapsed: number): boolean {
    const { event, point, height } = this.#goal;
    const left = this.#pending * Math.exp(-elapsed / EASING_TIME);
    const zoomBy = this.#pending - (Math.abs(left) < NEGLIGIBLE_ZOOM ? 0 : left);
    this.#pending -= zoomBy;
    this.#sinceInput += elapsed;
    if (zoomBy) this.#steering.move(['zoom'], event, { from: point, to: point, height, zoomBy });
    return this.#pending !== 0 || this.#sinceInput < PAUSE;
  }
}
