import Point from '@mapbox/point-geometry';
import { Grip } from './grip.ts';
import { bearingChange } from './screen-points.ts';
import type { Step } from './step.ts';
import type { Switchboard } from './switchboard.ts';

// MapLibre's, in degrees and CSS pixels.
const BEARING_PER_PIXEL = 0.8;
const PITCH_PER_PIXEL = -0.5;
const ROLL_PER_PIXEL = 0.3;
/** Further than this above or below the centre, a rotating drag turns the map like a dial. */
const DIAL_RADIUS = 100;

interface Drag {
  mode: 'pan' | 'look' | 'rotate' | 'roll';
  grip: Grip;
  button: number;
  last: Point;
  isDial: boolean;
}

/** Pans with the left button, and rotates and pitches with the right one or with Ctrl. */
export class MouseDrag {
  readonly #board: Switchboard;
  #drag: Drag | undefined;

  constructor(board: Switchboard) {
    this.#board = board;
    board.dragPan.isActive = () => board.motion.has('drag');
    board.dragRotate.isActive = () => this.isActive && this.#drag!.mode !== 'pan';
  }

  get isActive(): boolean {
    return Boolean(this.#drag?.grip.isActive);
  }

  down({ button, ctrlKey }: MouseEvent, point: Point): void {
    if (this.isActive || (button !== 0 && button !== 2)) return;
    const board = this.#board;
    const { dragRotate, freeRoam, options } = board;
    let mode: Drag['mode'] = freeRoam.isEnabled() ? 'look' : 'pan';
    if (button === 2 && freeRoam.isWalking) mode = 'pan';
    else if (button === 2 && ctrlKey && options.rollEnabled) mode = 'roll';
    else if (button === 2 || ctrlKey) mode = 'rotate';
    if (!this.#isAllowed(mode)) return;
    board.motion.stop();
    const { around, movement = options.aroundCenter === false ? 'linear' : 'circular' } =
      dragRotate.options;
    const orbit = board.orbitPivot(point, mode === 'roll' ? 'center' : around);
    const pivot = mode === 'look' ? 'eye' : mode === 'pan' ? board.pivot(point) : orbit;
    const isDial = pivot === 'center' && movement === 'circular';
    this.#drag = { mode, button, isDial, grip: new Grip(board.motion, pivot), last: point };
  }

  move(event: MouseEvent, pointOf: () => Point): void {
    const drag = this.#drag;
    if (!drag) return;
    // A release can be lost, to a native menu for one.
    if (!event.buttons || !this.#isAllowed(drag.mode)) return this.cancel(event);
    const [from, to] = [drag.last, pointOf()];
    if (!drag.grip.isActive && from.dist(to) < this.#board.clickTolerance) return;
    drag.last = to;
    drag.grip.move(this.#stepOf(drag, from, to), event);
  }

  up(event: MouseEvent): void {
    const drag = this.#drag;
    // Firefox on a Mac presses the right button for Ctrl and the left, and releases the left.
    if (!drag || (event.button !== drag.button && event.buttons)) return;
    this.#drag = undefined;
    this.#board.release(drag.grip, event);
  }

  cancel(event?: Event): void {
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.grip.end(event);
  }

  #isAllowed(mode: Drag['mode']): boolean {
    const { dragPan, dragRotate } = this.#board;
    return mode === 'look' || (mode === 'pan' ? dragPan : dragRotate).isEnabled();
  }

  #stepOf({ mode, isDial }: Drag, from: Point, to: Point): Step {
    const { options, freeRoam, motion } = this.#board;
    const { x, y } = to.sub(from);
    if (mode === 'pan') return { x, y };
    if (mode === 'look') return freeRoam.look({ x, y });
    const center = new Point(...motion.view.centerPoint);
    const side = to.y < center.y ? -1 : 1;
    if (mode === 'roll') return { roll: x * side * ROLL_PER_PIXEL };
    const { rotateSpeed = BEARING_PER_PIXEL, pitchSpeed = PITCH_PER_PIXEL } = options;
    const bearing =
      isDial && Math.abs(from.y - center.y) > DIAL_RADIUS
        ? bearingChange(new Point(from.x, to.y).sub(center), to.sub(center))
        : x * rotateSpeed * (isDial ? side : 1);
    return { bearing, pitch: options.pitchWithRotate === false ? 0 : y * pitchSpeed };
  }
}
