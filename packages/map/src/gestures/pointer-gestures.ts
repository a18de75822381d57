import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { Inertia, type Glide } from './inertia.ts';
import type { GestureKind, Steering } from './steering.ts';

export interface PointerOptions {
  dragPan: boolean;
  dragRotate: boolean;
  touchZoomRotate: boolean;
}

// MapLibre's speeds and thresholds, in degrees and CSS pixels.
const CLICK_TOLERANCE = 3;
const BEARING_PER_PIXEL = 0.8;
const PITCH_PER_PIXEL = -0.5;
/** Further than this above or below the centre, a rotating drag turns the map like a dial. */
const DIAL_RADIUS = 100;
/** Fingers go this far round each other before a pinch also twists. */
const TWIST_THRESHOLD = 25;

/** Pans, rotates and pinches with the pointers that are down. */
export class PointerGestures {
  readonly #steering: Steering;
  readonly #options: PointerOptions;
  readonly #pointers = new Map<number, Point>();
  /** The kinds that these pointers have started. */
  readonly #kinds = new Set<GestureKind>();
  #rotates = false;
  /** Of the ground that was grabbed. */
  #height = 0;
  #twist = 0;
  #inertia = new Inertia();

  constructor(steering: Steering, options: PointerOptions) {
    this.#steering = steering;
    this.#options = options;
  }

  has(event: PointerEvent): boolean {
    return this.#pointers.has(event.pointerId);
  }

  down(event: PointerEvent, point: Point): void {
    const rotates = event.button === 2 || (event.button === 0 && event.ctrlKey);
    if ((event.button !== 0 && !rotates) || this.#pointers.size === 2) return;
    this.#steering.stopAnimation();
    this.#pointers.set(event.pointerId, point);
    this.#rotates = rotates;
    this.#grab();
  }

  move(event: PointerEvent, to: Point): void {
    const from = this.#pointers.get(event.pointerId)!;
    // A release can be lost, to a native menu for one.
    if (event.pointerType === 'mouse' && !event.buttons) return this.up(event);
    if (from.dist(to) < (this.#kinds.size ? Number.MIN_VALUE : CLICK_TOLERANCE)) return;
    const other = this.#pointers.entries().find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, to);
    if (other) this.#pinch(event, from, to, other);
    else if (this.#rotates) this.#rotate(event, from, to);
    else if (this.#options.dragPan) {
      this.#inertia.record(to, event.timeStamp);
      this.#steering.move(this.#begin(['drag']), event, { from, to, height: this.#height });
    }
  }

  up(event: PointerEvent): void {
    const point = this.#pointers.get(event.pointerId)!;
    const glide = event.type === 'pointerup' && this.#inertia.release(event.timeStamp);
    this.#pointers.delete(event.pointerId);
    const keepsDragging = glide || this.#pointers.size > 0;
    const ended = [...this.#kinds].filter((kind) => kind !== 'drag' || !keepsDragging);
    for (const kind of ended) this.#kinds.delete(kind);
    this.#steering.end(ended, event);
    if (this.#pointers.size) return this.#grab();
    this.#kinds.clear();
    if (glide) this.#glide(event, point, glide);
  }

  #grab(): void {
    const [first, second = first] = this.#pointers.values();
    this.#height = this.#steering.heightUnder(first.add(second).div(2));
    this.#twist = 0;
    this.#inertia = new Inertia();
  }

  #begin(kinds: GestureKind[]): GestureKind[] {
    for (const kind of kinds) this.#kinds.add(kind);
    return kinds;
  }

  #rotate(event: Event, from: Point, to: Point): void {
    if (!this.#options.dragRotate) return;
    const { camera, centerPoint } = this.#steering.camera.view;
    const center = new Point(...centerPoint);
    const turn =
      Math.abs(from.y - center.y) > DIAL_RADIUS
        ? bearingChange(new Point(from.x, to.y).sub(center), to.sub(center))
        : (to.x - from.x) * (to.y < center.y ? -BEARING_PER_PIXEL : BEARING_PER_PIXEL);
    this.#steering.change(this.#begin(['rotate']), event, {
      bearing: camera.bearing + turn,
      pitch: camera.pitch + (to.y - from.y) * PITCH_PER_PIXEL,
    });
  }

  #pinch(event: Event, from: Point, to: Point, other: Point): void {
    const { dragPan, touchZoomRotate } = this.#options;
    const [before, after] = [from.sub(other), to.sub(other)];
    const kinds: GestureKind[] = dragPan ? ['drag'] : [];
    let [zoomBy, turnBy] = [0, 0];
    if (touchZoomRotate && before.mag() && after.mag()) {
      kinds.push('zoom');
      zoomBy = Math.log2(after.mag() / before.mag());
      const turn = bearingChange(before, after);
      this.#twist += (turn * RADIANS_PER_DEGREE * after.mag()) / 2;
      if (this.#kinds.has('rotate') || Math.abs(this.#twist) > TWIST_THRESHOLD) {
        kinds.push('rotate');
        turnBy = turn;
      }
    }
    if (!kinds.length) return;
    const middle = from.add(other).div(2);
    this.#steering.move(this.#begin(kinds), event, {
      from: middle,
      to: dragPan ? to.add(other).div(2) : middle,
      height: this.#height,
      zoomBy,
      turnBy,
    });
  }

  #glide(event: Event, from: Point, { offset, duration }: Glide): void {
    let left = 1;
    this.#steering.animate('drag', event, (elapsed) => {
      const before = left;
      left = Math.max(0, left - elapsed / duration);
      const to = from.add(offset.mult(before ** 3 - left ** 3));
      this.#steering.move(['drag'], event, { from, to, height: this.#height });
      return left > 0;
    });
  }
}

/** The change of bearing that turns one direction on the screen into another. */
function bearingChange(before: Point, after: Point): number {
  return after.angleWith(before) / RADIANS_PER_DEGREE;
}
