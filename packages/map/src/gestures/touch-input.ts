import type Point from '@mapbox/point-geometry';
import type { CameraApi } from '../api/camera-api.ts';
import { MapTouchEvent, type TouchEventType } from '../api/pointer-events.ts';
import { pointIn } from '../ui/dom.ts';
import type { Switchboard } from './switchboard.ts';
import { Taps } from './taps.ts';
import { TouchDrag } from './touch-drag.ts';

interface Touched {
  map: CameraApi;
  board: Switchboard;
  element: HTMLElement;
}

/** Gives the function that turns an element's touch events into a map's, and into gestures. */
export function touchInput({ map, board, element }: Touched): (event: TouchEvent) => void {
  const drag = new TouchDrag(board);
  const taps = new Taps();
  const pointsOf = (touches: TouchList): Point[] =>
    Array.from(touches)
      .filter(({ target }) => element.contains(target as Node))
      .map((touch) => pointIn(element, touch));

  /** Tells whether the map's own reaction may follow. */
  function relay(original: TouchEvent, points: Point[]): boolean {
    const type = original.type as TouchEventType;
    if (!points.length || !map.listens(type)) return true;
    const event = new MapTouchEvent(type, map, original, points);
    map.fire(event);
    return !event.defaultPrevented;
  }

  function cancel(event: TouchEvent): void {
    taps.forget();
    drag.cancel(event);
  }

  const handlers: Record<string, (event: TouchEvent, points: Point[]) => void> = {
    touchstart(event, points) {
      if (!relay(event, points) || !points.length) return cancel(event);
      taps.down(event.timeStamp, points);
      drag.regrip(event, points, taps.followsTap);
    },
    touchmove(originalEvent, points) {
      relay(originalEvent, points);
      taps.move(points);
      if (drag.move(originalEvent, points)) {
        if (originalEvent.cancelable) originalEvent.preventDefault();
        if (board.touchZoomRotate.isActive()) taps.forget();
      } else if (points.length === 1 && board.cooperativeGestures.isEnabled()) {
        map.fire('cooperativegestureprevented', { gestureType: 'touch_pan', originalEvent });
      }
    },
    touchend(event, points) {
      relay(event, pointsOf(event.changedTouches));
      if (points.length) return drag.regrip(event, points);
      const zoom = taps.up(event.timeStamp);
      drag.release(event);
      if (!zoom || !board.doubleClickZoom.isEnabled()) return;
      // Or the browser would go on to send a double click.
      if (event.cancelable) event.preventDefault();
      board.zoomStep(zoom.steps, zoom.point, event);
    },
    touchcancel(event) {
      relay(event, pointsOf(event.changedTouches));
      cancel(event);
    },
  };
  return (event) => handlers[event.type](event, pointsOf(event.touches));
}
