import type Point from '@mapbox/point-geometry';
import type { CameraOptions } from '../camera/camera-options.ts';
import type { CameraState } from '../camera/camera-state.ts';
import { moveAbout, type Move } from './move-about.ts';

export type GestureKind = 'drag' | 'zoom' | 'rotate';

export interface GestureHooks {
  onStart(kind: GestureKind, event: Event): void;
  onChange(kind: GestureKind, event: Event): void;
  onEnd(kind: GestureKind, event: Event): void;
}

/** What gestures share: which kinds are under way, and the one animation that may outlast them. */
export class Steering {
  readonly camera: CameraState;
  readonly #hooks: GestureHooks;
  /** With the latest event of each. */
  readonly #active = new Map<GestureKind, Event>();
  #animation: { frame: number; kind: GestureKind } | undefined;

  constructor(camera: CameraState, hooks: GestureHooks) {
    this.camera = camera;
    this.#hooks = hooks;
  }

  /** The kind that is being animated. */
  get animating(): GestureKind | undefined {
    return this.#animation?.kind;
  }

  heightUnder({ x, y }: Point): number {
    return this.camera.groundUnder(x, y)[2];
  }

  start(kind: GestureKind, event: Event): void {
    const isNew = !this.#active.has(kind);
    this.#active.set(kind, event);
    if (isNew) this.#hooks.onStart(kind, event);
  }

  change(kinds: GestureKind[], event: Event, options: CameraOptions): void {
    for (const kind of kinds) this.start(kind, event);
    this.camera.steer(options);
    for (const kind of kinds) this.#hooks.onChange(kind, event);
  }

  move(kinds: GestureKind[], event: Event, move: Move): void {
    const { view } = this.camera;
    const { zoom } = view.camera;
    // Zoom that the limits refuse would still slide the map towards the pointer.
    const zoomBy = move.zoomBy ? this.camera.allowedZoom(zoom + move.zoomBy) - zoom : 0;
    this.change(kinds, event, moveAbout(view, { ...move, zoomBy }));
  }

  /** Ends those of `kinds` that are under way. The last to end settles the camera. */
  end(kinds: GestureKind[], event?: Event): void {
    for (const kind of kinds) {
      const latest = this.#active.get(kind);
      if (!latest) continue;
      this.#active.delete(kind);
      if (kind === this.animating) this.#cancel();
      if (this.#active.size === 0) {
        const { view } = this.camera;
        this.camera.settle();
        if (this.camera.view !== view) this.#hooks.onChange(kind, event ?? latest);
      }
      this.#hooks.onEnd(kind, event ?? latest);
    }
  }

  /**
   * Calls `step` each frame with the milliseconds since the last, until it returns false or the
   * app moves the camera, then ends `kind`.
   */
  animate(kind: GestureKind, event: Event, step: (elapsed: number) => boolean): void {
    this.stopAnimation();
    this.start(kind, event);
    this.camera.steer({});
    let last = performance.now();
    const tick = (): void => {
      // Asked for first, it runs before the redraw that a hook asks for.
      this.#animation = { frame: requestAnimationFrame(tick), kind };
      const now = performance.now();
      if (!this.camera.isSteered || !step(now - last)) this.end([kind]);
      last = now;
    };
    this.#animation = { frame: requestAnimationFrame(tick), kind };
  }

  stopAnimation(): void {
    if (this.animating) this.end([this.animating]);
  }

  #cancel(): void {
    cancelAnimationFrame(this.#animation!.frame);
    this.#animation = undefined;
  }
}
