import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type Point from '@mapbox/point-geometry';
import { Grip } from './grip.ts';
import { bearingChange, middleOf } from './screen-points.ts';
import type { Step } from './step.ts';
import type { Switchboard } from './switchboard.ts';

// MapLibre's, in degrees and CSS pixels.
const PITCH_PER_PIXEL = -0.5;
/** Fingers go this far round each other before a pinch also twists. */
const TWIST_THRESHOLD = 25;
/** A drag that follows a tap zooms a level in this many pixels. */
const PIXELS_PER_LEVEL = 128;
/** One finger may go this far before the other has to follow, for the two to pitch. */
const PITCH_LEAD = 12;

type Mode = 'undecided' | 'move' | 'pitch' | 'zoom';

/** Pans, pinches, twists and pitches with the fingers that are down. */
export class TouchDrag {
  readonly #board: Switchboard;
  #grip: Grip | undefined;
  #mode: Mode = 'undecided';
  #last: Point[] = [];
  /** What the fingers have done so far that was too little to count. */
  #slack = { zoom: 0, twist: 0 };

  constructor(board: Switchboard) {
    this.#board = board;
    board.touchPitch.isActive = () => this.#mode === 'pitch' && this.isActive;
    board.touchZoomRotate.isActive = () =>
      Boolean(this.#grip?.has('zoom') || this.#grip?.has('rotate'));
  }

  get isActive(): boolean {
    return Boolean(this.#grip?.isActive);
  }

  /** Call whenever a finger lands, or lifts and leaves others. */
  regrip(event: Event, points: Point[], followsTap = false): void {
    const board = this.#board;
    const { freeRoam, touchZoomRotate } = board;
    const zooms = followsTap && touchZoomRotate.isEnabled();
    const looks = points.length === 1 && freeRoam.isEnabled();
    const around = zooms
      ? 'center'
      : points.length > 1
        ? touchZoomRotate.options.around
        : undefined;
    if (!this.#grip && (board.dragPan.isEnabled() || touchZoomRotate.isEnabled()))
      board.motion.stop();
    const pivot = looks && !zooms ? 'eye' : board.pivot(middleOf(points), around);
    // The move goes on while a finger is down, so that a pinch can glide.
    if (this.#grip?.has('drag')) this.#grip.end(event, ['drag']);
    (this.#grip ??= new Grip(board.motion, pivot)).grab(pivot);
    this.#mode = zooms ? 'zoom' : 'undecided';
    this.#last = points;
    this.#slack = { zoom: 0, twist: 0 };
  }

  /** Tells whether the map took the movement. */
  move(event: Event, points: Point[]): boolean {
    const [grip, last] = [this.#grip, this.#last];
    if (!grip || points.length !== last.length) return false;
    const moves = points.map((point, i) => point.sub(last[i]));
    const isStill = moves.every((move) => move.mag() < this.#board.clickTolerance);
    if (isStill && (!grip.isActive || (this.#mode === 'undecided' && points.length > 1)))
      return false;
    if (this.#mode === 'undecided') this.#mode = this.#decide(points, moves);
    if (this.#mode === 'undecided') return true;
    this.#last = points;
    grip.move(this.#stepOf(last, points, middleOf(moves)), event);
    return grip.isActive;
  }

  release(event: Event): void {
    const grip = this.#grip;
    this.#grip = undefined;
    if (grip) this.#board.release(grip, event);
  }

  cancel(event?: Event): void {
    const grip = this.#grip;
    this.#grip = undefined;
    grip?.end(event);
  }

  /** Fingers that are side by side, and go up or down together, pitch. */
  #decide(points: Point[], moves: Point[]): Mode {
    const board = this.#board;
    const needed = board.cooperativeGestures.isEnabled() ? 3 : 2;
    if (points.length < needed || !board.touchPitch.isEnabled() || board.freeRoam.isWalking)
      return 'move';
    const isUpright = ({ x, y }: Point): boolean => Math.abs(y) > Math.abs(x);
    if (isUpright(points[1].sub(points[0]))) return 'move';
    const lengths = moves.map((move) => move.mag());
    if (Math.min(...lengths) < 2) return Math.max(...lengths) < PITCH_LEAD ? 'undecided' : 'move';
    if (!moves.every((move) => isUpright(move) && move.y * moves[0].y > 0)) return 'move';
    this.#grip!.grab(board.orbitPivot(middleOf(this.#last), board.touchPitch.options.around));
    return 'pitch';
  }

  #stepOf(before: Point[], after: Point[], { x, y }: Point): Step {
    const { dragPan, freeRoam, cooperativeGestures, touchZoomRotate: pinch } = this.#board;
    if (this.#mode === 'pitch') return { pitch: y * PITCH_PER_PIXEL };
    if (this.#mode === 'zoom') return { zoom: (y / PIXELS_PER_LEVEL) * pinch.zoomRate };
    const step: Step = dragPan.isEnabled() ? { x, y } : {};
    if (after.length === 1) {
      if (cooperativeGestures.isEnabled()) return {};
      return freeRoam.isEnabled() ? freeRoam.look({ x, y }) : step;
    }
    const [from, to] = [before, after].map(([first, second]) => second.sub(first));
    if (!pinch.isEnabled() || !from.mag() || !to.mag()) return step;
    const slack = this.#slack;
    slack.zoom += Math.log2(to.mag() / from.mag());
    if (this.#grip!.has('zoom') || Math.abs(slack.zoom) >= pinch.zoomThreshold) {
      // With the slack, the ground is back under the fingers.
      step.zoom = slack.zoom * pinch.zoomRate;
      slack.zoom = 0;
    }
    const turn = bearingChange(from, to);
    slack.twist += (turn * RADIANS_PER_DEGREE * to.mag()) / 2;
    const twists = this.#grip!.has('rotate') || Math.abs(slack.twist) > TWIST_THRESHOLD;
    if (twists && pinch.rotates) step.bearing = turn;
    return step;
  }
}
