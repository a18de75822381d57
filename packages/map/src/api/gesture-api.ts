import type { Switchboard } from '../gestures/switchboard.ts';
import { LayerEventApi } from './layer-event-api.ts';

/** The part of `Map` that turns gestures on and off. */
export abstract class GestureApi extends LayerEventApi {
  protected abstract readonly gestures: Switchboard;

  get dragPan(): Switchboard['dragPan'] {
    return this.gestures.dragPan;
  }

  get dragRotate(): Switchboard['dragRotate'] {
    return this.gestures.dragRotate;
  }

  get scrollZoom(): Switchboard['scrollZoom'] {
    return this.gestures.scrollZoom;
  }

  get boxZoom(): Switchboard['boxZoom'] {
    return this.gestures.boxZoom;
  }

  get doubleClickZoom(): Switchboard['doubleClickZoom'] {
    return this.gestures.doubleClickZoom;
  }

  get keyboard(): Switchboard['keyboard'] {
    return this.gestures.keyboard;
  }

  get touchZoomRotate(): Switchboard['touchZoomRotate'] {
    return this.gestures.touchZoomRotate;
  }

  get touchPitch(): Switchboard['touchPitch'] {
    return this.gestures.touchPitch;
  }

  get cooperativeGestures(): Switchboard['cooperativeGestures'] {
    return this.gestures.cooperativeGestures;
  }

  get freeRoam(): Switchboard['freeRoam'] {
    return this.gestures.freeRoam;
  }

  protected get bearingSnap(): number {
    return this.gestures.bearingSnap;
  }
}
