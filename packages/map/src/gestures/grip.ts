import Point from '@mapbox/point-geometry';
import type { FullCamera } from '../camera/camera-options.ts';
import { GLIDE, type Easing } from '../camera/easing.ts';
import type { Motion, MoveKind } from '../camera/motion.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import type { DragPanOptions } from './handlers.ts';
import { Inertia } from './inertia.ts';
import { moveAbout, orbitAbout } from './move-about.ts';
import { roam } from './roam.ts';
import { kindsOf, partsOf, scaleStep, type Step } from './step.ts';

/** The ground under a pixel, the map's centre, or the eye. */
export type Pivot = Point | 'center' | 'eye';

export interface Release {
  pan: DragPanOptions;
  /** A turn that ends within this many degrees of north goes on to it. */
  bearingSnap: number;
}

/** In milliseconds. */
export const STEP_DURATION = 300;

/** What a gesture has hold of. It moves the camera about that, and glides on when let go. */
export class Grip {
  readonly #motion: Motion;
  readonly #inertia = new Inertia();
  /** Those that this gesture has started. */
  readonly #kinds = new Set<MoveKind>();
  #pivot!: Pivot;
  /** Of the ground that was grabbed, and the terrain's scale then. */
  #held = { height: 0, scale: 0 };
  #hasTurned = false;

  constructor(motion: Motion, pivot: Pivot) {
    this.#motion = motion;
    this.grab(pivot);
  }

  get isActive(): boolean {
    return this.#kinds.size > 0;
  }

  has(kind: MoveKind): boolean {
    return this.#kinds.has(kind);
  }

  grab(pivot: Pivot): void {
    const { camera } = this.#motion;
    this.#pivot = pivot;
    const height = typeof pivot === 'string' ? 0 : camera.groundUnder(pivot.x, pivot.y)[2];
    this.#held = { height, scale: camera.ground.heightScale() };
  }

  /** The pivot goes along with a pan. */
  move(step: Step, originalEvent: Event): void {
    const kinds = kindsOf(step);
    if (!kinds.length) return;
    for (const kind of kinds) this.#kinds.add(kind);
    this.#hasTurned ||= Boolean(step.bearing);
    this.#inertia.record(step, originalEvent.timeStamp);
    this.apply(step, kinds, originalEvent);
    if (typeof this.#pivot !== 'string') this.#pivot = this.#pivot.add(panOf(step));
  }

  apply(step: Step, kinds: MoveKind[], originalEvent: Event): void {
    this.#motion.change(kinds, { originalEvent }, (camera) => camera.steer(this.#after(step)));
  }

  /** Ends every kind of move but those that are `kept`. */
  end(originalEvent?: Event, kept: MoveKind[] = []): void {
    const ended = [...this.#kinds].filter((kind) => !kept.includes(kind));
    for (const kind of ended) this.#kinds.delete(kind);
    if (ended.length) this.#motion.end(ended, originalEvent && { originalEvent });
  }

  release(event: Event, { pan, bearingSnap }: Release): void {
    const motion = this.#motion;
    const glide = this.#inertia.release(motion.isReduced ? Infinity : event.timeStamp, pan);
    const { bearing } = motion.view.camera;
    const last = wrapDegrees(bearing + (glide.step.bearing ?? 0));
    if (this.#hasTurned && last && Math.abs(last) < bearingSnap) {
      glide.step.bearing = (glide.step.bearing ?? 0) - last;
      glide.duration = Math.max(glide.duration, STEP_DURATION);
    }
    if (!this.isActive || !partsOf(glide.step).length) return this.end(event);
    this.glide(glide.step, glide.duration, event, pan.easing);
    this.end(event, kindsOf({ ...glide.step, x: 0, y: 0 }));
    this.#kinds.clear();
  }

  /** Spreads a step over some milliseconds. */
  glide(step: Step, duration: number, originalEvent: Event, easing: Easing = GLIDE): void {
    const kinds = kindsOf({ ...step, x: 0, y: 0 });
    const length = this.#motion.isReduced ? 0 : duration;
    let done = 0;
    const advance = (elapsed: number): boolean => {
      const share = elapsed < length ? easing(elapsed / length) : 1;
      this.apply(scaleStep(step, share - done), kinds, originalEvent);
      done = share;
      return elapsed < length;
    };
    this.#motion.animate({ kinds, data: { originalEvent }, step: advance });
  }

  #after(step: Step): FullCamera {
    const { camera: state } = this.#motion;
    let { view } = this.#motion;
    const { zoom = 0, bearing = 0, pitch = 0, roll = 0 } = step;
    const pivot = this.#pivot;
    if (this.#held.scale !== state.ground.heightScale()) this.grab(pivot);
    const before = view.camera;
    const allowed = state.constrain({
      ...before,
      zoom: before.zoom + zoom,
      bearing: tidy(before.bearing + bearing),
      pitch: tidy(before.pitch + pitch),
      roll: before.roll + roll,
    });
    const turned = {
      ...before,
      bearing: allowed.bearing,
      pitch: allowed.pitch,
      roll: allowed.roll,
    };
    if (pivot === 'eye') return roam(view, step, turned);

    const isCentered = pivot === 'center';
    const from = isCentered ? new Point(...view.centerPoint) : pivot;
    const height = isCentered ? before.elevation : this.#held.height;
    const isOrbit = !step.x && !step.y && !zoom;
    if (isOrbit && isCentered) return turned;
    if (pitch || roll) {
      const orbited = isCentered ? turned : orbitAbout(view, from, height, turned);
      if (isOrbit) return orbited;
      view = state.viewOf(orbited);
    }
    const turnBy = wrapDegrees(turned.bearing - view.camera.bearing);
    // Zoom that the limits refuse would still slide the map towards the pointer.
    const zoomBy = zoom && allowed.zoom - before.zoom;
    return moveAbout(view, { from, to: from.add(panOf(step)), height, zoomBy, turnBy });
  }
}

function panOf({ x = 0, y = 0 }: Step): Point {
  return new Point(x, y);
}

/** Many steps that end on north, or straight down, must end there exactly. */
function tidy(degrees: number): number {
  return Math.abs(degrees) < 1e-9 ? 0 : degrees;
}
