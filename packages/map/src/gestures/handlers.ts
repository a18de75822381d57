import type Point from '@mapbox/point-geometry';
import type { Easing } from '../camera/easing.ts';
import type { InertiaOptions } from './inertia.ts';

export interface AroundCenterOptions {
  around?: 'center';
}

export interface DragPanOptions extends InertiaOptions {
  easing?: Easing;
}

export interface DragRotateOptions {
  /** The pointer on terrain, and the centre without, by default. */
  around?: 'center' | 'pointer';
  /** About the centre, a circular drag turns the map like a dial. */
  movement?: 'circular' | 'linear';
}

export interface BoxZoomOptions<Target> {
  /** Called in place of the zoom. */
  boxZoomEnd?(map: Target, start: Point, end: Point, event: MouseEvent): void;
}

/** The switch of one gesture. */
export class Handler<Options extends object = object> {
  options: Partial<Options> = {};
  /** Set by the gesture. */
  isActive: () => boolean = () => false;
  #isEnabled = false;
  readonly #onToggle: ((isEnabled: boolean) => void) | undefined;

  constructor(onToggle?: (isEnabled: boolean) => void) {
    this.#onToggle = onToggle;
  }

  /** Without options, it keeps those that it had. */
  enable(options?: Options | boolean | null): void {
    if (options) this.options = options === true ? {} : options;
    this.#isEnabled = true;
    this.#onToggle?.(true);
  }

  disable(): void {
    this.#isEnabled = false;
    this.#onToggle?.(false);
  }

  isEnabled(): boolean {
    return this.#isEnabled;
  }
}

/** A gesture whose turning can be switched off alone. */
export class TurningHandler<Options extends object = object> extends Handler<Options> {
  rotates = true;

  disableRotation(): void {
    this.rotates = false;
  }

  enableRotation(): void {
    this.rotates = true;
  }
}

/** Its speeds are MapLibre's, per pixel of scroll. */
export class ScrollZoomHandler extends Handler<AroundCenterOptions> {
  trackpadRate: number = 1 / 100;
  wheelRate: number = 1 / 450;

  setZoomRate(rate: number): void {
    this.trackpadRate = rate;
  }

  setWheelZoomRate(rate: number): void {
    this.wheelRate = rate;
  }

  isZooming(): boolean {
    return this.isActive();
  }
}

export class TwoFingersTouchZoomRotateHandler extends TurningHandler<AroundCenterOptions> {
  zoomRate = 1;
  /** A pinch begins once it amounts to this many levels. */
  zoomThreshold = 0.1;

  setZoomRate(rate = 1): void {
    this.zoomRate = rate;
  }

  setZoomThreshold(threshold = 0.1): void {
    this.zoomThreshold = threshold;
  }
}
