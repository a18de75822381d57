import type Point from '@mapbox/point-geometry';
import type { LngLat } from '../geo/lng-lat.ts';
import { middleOf } from '../gestures/screen-points.ts';

export type MouseEventType =
  | `mouse${'down' | 'up' | 'move' | 'over' | 'out' | 'enter' | 'leave'}`
  | 'click'
  | 'dblclick'
  | 'contextmenu';
export type TouchEventType = `touch${'start' | 'move' | 'end' | 'cancel'}`;

interface Unprojector {
  unproject(point: Point): LngLat;
}

class MapInputEvent<Type, Original> {
  type: Type;
  originalEvent: Original;
  defaultPrevented = false;

  constructor(type: Type, originalEvent: Original) {
    this.type = type;
    this.originalEvent = originalEvent;
  }

  /** Keeps the map from starting a gesture with this event. */
  preventDefault(): void {
    this.defaultPrevented = true;
  }
}

export class MapWheelEvent extends MapInputEvent<'wheel', WheelEvent> {
  constructor(originalEvent: WheelEvent) {
    super('wheel', originalEvent);
  }
}

export class MapMouseEvent extends MapInputEvent<MouseEventType, MouseEvent> {
  point: Point;
  lngLat: LngLat;

  constructor(type: MouseEventType, map: Unprojector, originalEvent: MouseEvent, point: Point) {
    super(type, originalEvent);
    this.point = point;
    this.lngLat = map.unproject(point);
  }
}

export class MapTouchEvent extends MapInputEvent<TouchEventType, TouchEvent> {
  points: Point[];
  lngLats: LngLat[];
  /** The middle of the fingers. */
  point: Point;
  lngLat: LngLat;

  constructor(type: TouchEventType, map: Unprojector, originalEvent: TouchEvent, points: Point[]) {
    super(type, originalEvent);
    this.points = points;
    this.lngLats = points.map((point) => map.unproject(point));
    this.point = middleOf(points);
    this.lngLat = map.unproject(this.point);
  }
}
