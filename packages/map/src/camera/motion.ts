import type { Padding, View } from '@alpenglow/projection';
import { LngLat } from '../geo/lng-lat.ts';
import type { CameraOptions, FullCamera } from './camera-options.ts';
import type { CameraState } from './camera-state.ts';

export type MoveKind = 'zoom' | 'rotate' | 'pitch' | 'roll' | 'drag';
export type MoveEventType = `${'move' | MoveKind}${'' | 'start' | 'end'}`;

/** Sees each camera that a move proposes, and gives the values that overrule it. */
export type CameraUpdateTransformFunction = (
  next: Omit<FullCamera, 'center'> & { center: LngLat; padding: Padding },
) => CameraOptions;

export interface MotionHooks {
  fire(type: MoveEventType, data?: object): void;
  repaint(): void;
}

export interface Animation {
  kinds: MoveKind[];
  data?: object;
  /** Takes the milliseconds since it began, and tells whether it goes on. */
  step(elapsed: number): boolean;
}

const KEYS = { zoom: 'zoom', rotate: 'bearing', pitch: 'pitch', roll: 'roll' } as const;

/** The kinds of move, but for a drag, that lead from one camera to another. */
export function kindsBetween(from: FullCamera, to: FullCamera): MoveKind[] {
  const kinds = Object.keys(KEYS) as (keyof typeof KEYS)[];
  return kinds.filter((kind) => from[KEYS[kind]] !== to[KEYS[kind]]);
}

/** The move that is under way, and its events. Gestures and an animation can share one move. */
export class Motion {
  readonly camera: CameraState;
  transformUpdate: CameraUpdateTransformFunction | null = null;
  /** Overrides the device's setting. */
  reduceMotion: boolean | undefined;
  readonly #hooks: MotionHooks;
  #move: { kinds: Set<MoveKind>; data?: object } | undefined;
  #animation: (Animation & { start: number }) | undefined;
  #proposed: View | undefined;

  constructor(camera: CameraState, hooks: MotionHooks) {
    this.camera = camera;
    this.#hooks = hooks;
  }

  /** What a gesture moves on from. An app that overrules it may be a step behind. */
  get view(): View {
    return this.#proposed ?? this.camera.view;
  }

  get isMoving(): boolean {
    return Boolean(this.#move);
  }

  get animation(): Animation | undefined {
    return this.#animation;
  }

  get isReduced(): boolean {
    const setting = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
    return this.reduceMotion ?? Boolean(setting?.matches);
  }

  has(kind: MoveKind): boolean {
    return Boolean(this.#move?.kinds.has(kind));
  }

  jumpTo(options: CameraOptions, data?: object): void {
    // A bad option must throw before a move is stopped.
    this.camera.resolve(options);
    this.stop();
    const before = this.camera.view.camera;
    this.camera.jumpTo(options);
    this.#overrule();
    this.announce(before, data);
  }

  /** Fires the events of a change that took no time. */
  announce(before: FullCamera, data?: object): void {
    const kinds = kindsBetween(before, this.camera.view.camera);
    if (this.#move) return this.#report([], data);
    this.#hooks.fire('movestart', data);
    this.#report([], data);
    for (const kind of kinds) {
      for (const phase of ['start', '', 'end'] as const) this.#hooks.fire(`${kind}${phase}`, data);
    }
    this.#hooks.fire('moveend', data);
  }

  /** Makes one step of a move, which it starts if need be. */
  change(kinds: MoveKind[], data: object | undefined, apply: (camera: CameraState) => void): void {
    if (!this.#begin(kinds, data)) return;
    apply(this.camera);
    this.#overrule();
    this.#report(kinds, data);
  }

  /** Ends those of `kinds` that are under way. The last thing to end settles the camera. */
  end(kinds: Iterable<MoveKind>, data = this.#move?.data): void {
    const move = this.#move;
    if (!move) return;
    const ended = [...kinds].filter((kind) => move.kinds.delete(kind));
    const isOver = move.kinds.size === 0 && !this.#animation;
    if (isOver) this.#settle(data);
    for (const kind of ended) this.#hooks.fire(`${kind}end`, data);
    if (isOver) this.#hooks.fire('moveend', data);
  }

  /** Replaces any animation, within the same move. */
  animate(animation: Animation): void {
    const dropped = this.#animation?.kinds.filter((kind) => !animation.kinds.includes(kind));
    this.#animation = { ...animation, start: performance.now() };
    if (dropped) this.end(dropped);
    this.#hooks.repaint();
    this.#begin(animation.kinds, animation.data);
  }

  /** Call at the start of each frame. */
  advance(): void {
    const animation = this.#animation;
    if (!animation) return;
    let goesOn = false;
    try {
      goesOn = animation.step(performance.now() - animation.start);
    } finally {
      // A listener may have begun another.
      if (!goesOn && this.#animation === animation) {
        this.#animation = undefined;
        this.end(animation.kinds, this.#move?.data);
      }
    }
  }

  stop(): void {
    this.#animation = undefined;
    this.end(this.#move?.kinds ?? []);
  }

  /** Tells whether the move has outlived its listeners. */
  #begin(kinds: MoveKind[], data?: object): boolean {
    const isNew = !this.#move;
    const move = (this.#move ??= { kinds: new Set() });
    move.data = data;
    if (isNew) this.#hooks.fire('movestart', data);
    for (const kind of kinds) {
      if (this.#move !== move || move.kinds.has(kind)) continue;
      move.kinds.add(kind);
      this.#hooks.fire(`${kind}start`, data);
    }
    return this.#move === move;
  }

  #report(kinds: MoveKind[], data?: object): void {
    this.#hooks.repaint();
    for (const type of ['move', ...kinds] as const) this.#hooks.fire(type, data);
  }

  #settle(data?: object): void {
    const { camera, view } = this;
    if (this.#proposed) camera.steer(view.camera);
    camera.settle();
    const isMoved = String(camera.view.camera.center) !== String(view.camera.center);
    if (this.#proposed) this.#overrule();
    this.#move = undefined;
    this.#hooks.repaint();
    if (isMoved) this.#report([], data);
  }

  #overrule(): void {
    const { camera, transformUpdate } = this;
    const { view } = camera;
    this.#proposed = transformUpdate && camera.isSteered ? view : undefined;
    const changes = transformUpdate?.({
      ...view.camera,
      center: new LngLat(...view.camera.center),
    });
    if (changes) camera.amend(changes);
  }
}
