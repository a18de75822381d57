import type Point from '@mapbox/point-geometry';
import { middleOf } from './screen-points.ts';

// In milliseconds and CSS pixels.
const LONGEST_TAP = 500;
const FARTHEST_TAP = 30;
const TAP_SLIP = 10;

interface Press {
  time: number;
  point: Point;
  fingers: number;
}

/** Recognises double taps, and taps with two fingers. */
export class Taps {
  #press: Press | undefined;
  #previous: Press | undefined;

  /** Whether the finger that is down came right after a tap, in the same place. */
  get followsTap(): boolean {
    const [press, previous] = [this.#press, this.#previous];
    if (!press || !previous || press.fingers > 1) return false;
    return (
      press.time - previous.time < LONGEST_TAP && press.point.dist(previous.point) < FARTHEST_TAP
    );
  }

  down(time: number, points: Point[]): void {
    if (points.length > 1 && !this.#press) return;
    const start = points.length > 1 ? this.#press!.time : time;
    this.#press = { time: start, point: middleOf(points), fingers: points.length };
  }

  move(points: Point[]): void {
    const press = this.#press;
    if (press?.fingers === points.length && middleOf(points).dist(press.point) > TAP_SLIP)
      this.forget();
  }

  forget(): void {
    this.#press = this.#previous = undefined;
  }

  /** Call when the last finger lifts. Gives the zoom that the taps ask for. */
  up(time: number): { steps: number; point: Point } | undefined {
    const [press, isDouble] = [this.#press, this.followsTap];
    this.forget();
    if (!press || time - press.time > LONGEST_TAP || press.fingers > 2) return undefined;
    if (isDouble || press.fingers === 2) return { steps: isDouble ? 1 : -1, point: press.point };
    this.#previous = { ...press, time };
    return undefined;
  }
}
