import type Point from '@mapbox/point-geometry';
import { stepZoom } from '../camera/limits.ts';
import type { Motion } from '../camera/motion.ts';
import { EASE } from '../camera/easing.ts';
import { FreeRoamHandler, type FreeRoamOptions } from './free-roam.ts';
import { Grip, STEP_DURATION, type Pivot } from './grip.ts';
import {
  Handler,
  ScrollZoomHandler,
  TurningHandler,
  TwoFingersTouchZoomRotateHandler,
} from './handlers.ts';
import type {
  AroundCenterOptions,
  BoxZoomOptions,
  DragPanOptions,
  DragRotateOptions,
} from './handlers.ts';

/** A gesture is on unless it is false. */
export interface GestureOptions<Target = unknown> {
  /** False turns every gesture off. */
  interactive?: boolean;
  dragPan?: boolean | DragPanOptions;
  dragRotate?: boolean | DragRotateOptions;
  scrollZoom?: boolean | AroundCenterOptions;
  boxZoom?: boolean | BoxZoomOptions<Target>;
  doubleClickZoom?: boolean;
  keyboard?: boolean;
  touchZoomRotate?: boolean | AroundCenterOptions;
  touchPitch?: boolean | AroundCenterOptions;
  /** Leaves the plain wheel and one finger to the page. Off by default. */
  cooperativeGestures?: boolean | object;
  /** Off by default. */
  freeRoam?: boolean | FreeRoamOptions;
  /** A press that moves less than this many pixels is a click; 3 by default. */
  clickTolerance?: number;
  /** In degrees; 7 by default. */
  bearingSnap?: number;
  pitchWithRotate?: boolean;
  /** Whether Ctrl and the right button roll the camera. */
  rollEnabled?: boolean;
  /** Degrees for a pixel of drag; 0.8 and -0.5 by default. */
  rotateSpeed?: number;
  pitchSpeed?: number;
  /** False is the same as a `dragRotate` whose movement is linear. */
  aroundCenter?: boolean;
}

const ON_BY_DEFAULT = [
  'dragPan',
  'dragRotate',
  'scrollZoom',
  'boxZoom',
  'doubleClickZoom',
  'keyboard',
  'touchZoomRotate',
  'touchPitch',
] as const;

/** What all gestures share: their switches and settings, and the move that they steer. */
export class Switchboard {
  readonly motion: Motion;
  readonly options: GestureOptions;
  readonly clickTolerance: number;
  readonly bearingSnap: number;
  readonly dragPan: Handler<DragPanOptions>;
  readonly dragRotate: Handler<DragRotateOptions> = new Handler();
  readonly scrollZoom: ScrollZoomHandler = new ScrollZoomHandler();
  readonly boxZoom: Handler<BoxZoomOptions<unknown>> = new Handler();
  readonly doubleClickZoom: Handler = new Handler();
  readonly keyboard: TurningHandler = new TurningHandler();
  readonly touchZoomRotate: TwoFingersTouchZoomRotateHandler;
  readonly touchPitch: Handler<AroundCenterOptions> = new Handler();
  readonly cooperativeGestures: Handler;
  readonly freeRoam: FreeRoamHandler;

  /** The classes tell the browser which touch gestures it may keep. */
  constructor(motion: Motion, classes: DOMTokenList, options: GestureOptions) {
    this.motion = motion;
    this.options = options;
    this.clickTolerance = options.clickTolerance ?? 3;
    this.bearingSnap = options.bearingSnap ?? 7;
    const marks = (name: string) => (isOn: boolean) =>
      void classes.toggle(`maplibregl-${name}`, isOn);
    this.dragPan = new Handler(marks('touch-drag-pan'));
    this.touchZoomRotate = new TwoFingersTouchZoomRotateHandler(marks('touch-zoom-rotate'));
    this.cooperativeGestures = new Handler(marks('cooperative-gestures'));
    this.freeRoam = new FreeRoamHandler(motion);
    if (!(options.interactive ?? true)) return;
    marks('interactive')(true);
    for (const name of ON_BY_DEFAULT) {
      const given = options[name] ?? true;
      if (given) (this[name] as Handler).enable(given);
    }
    if (options.cooperativeGestures) this.cooperativeGestures.enable();
  }

  pivot(point: Point, around?: string): Pivot {
    return this.freeRoam.isWalking ? 'eye' : around === 'center' ? around : point;
  }

  /** MapLibre turns and pitches about the centre. On terrain that may be far behind a slope. */
  orbitPivot(point: Point, around?: string): Pivot {
    return this.pivot(point, around ?? (this.motion.camera.isFlat ? 'center' : 'pointer'));
  }

  release(grip: Grip, event: Event): void {
    const bearingSnap = this.freeRoam.isEnabled() ? 0 : this.bearingSnap;
    grip.release(event, { pan: this.dragPan.options, bearingSnap });
  }

  /** For a double click or a tap. */
  zoomStep(steps: number, point: Point, event: Event): void {
    const { motion } = this;
    motion.stop();
    const { zoom } = motion.view.camera;
    const step = { zoom: stepZoom(zoom, steps, motion.camera.limits) - zoom };
    new Grip(motion, this.pivot(point)).glide(step, STEP_DURATION, event, EASE);
  }
}
