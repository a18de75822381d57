import type Point from '@mapbox/point-geometry';
import type { CameraApi } from '../api/camera-api.ts';
import { MapMouseEvent, MapTouchEvent, MapWheelEvent } from '../api/pointer-events.ts';
import { listener, pointIn } from '../ui/dom.ts';
import { BoxZoom } from './box-zoom.ts';
import { MouseDrag } from './mouse-drag.ts';
import { pressKey } from './press-key.ts';
import type { Switchboard } from './switchboard.ts';
import { Taps } from './taps.ts';
import { TouchDrag } from './touch-drag.ts';
import { WheelZoom } from './wheel-zoom.ts';

export interface Listening {
  map: CameraApi;
  board: Switchboard;
  /** Holds the canvas and the markers. */
  element: HTMLElement;
  signal: AbortSignal;
}

/** Turns an element's events into those of a map, and then into gestures unless those are prevented. */
export function listen(listening: Listening): void {
  const { map, board, element, signal } = listening;
  const on = listener(signal);
  const wheel = new WheelZoom(board);
  listenToMouse(listening);
  listenToTouch(listening);
  on(element, 'keydown', (event) => {
    // The arrows belong to a field inside a marker.
    if (!(event.target as Element).matches?.('input,textarea,select,[contenteditable]')) {
      pressKey(board, event);
    }
  });
  on(element, 'wheel', (originalEvent) => {
    const event = new MapWheelEvent(originalEvent);
    map.fire(event);
    if (event.defaultPrevented || !board.scrollZoom.isEnabled()) return;
    if (board.cooperativeGestures.isEnabled() && !originalEvent.ctrlKey && !originalEvent.metaKey) {
      map.fire('cooperativegestureprevented', { gestureType: 'wheel_zoom', originalEvent });
      return;
    }
    originalEvent.preventDefault();
    wheel.wheel(originalEvent, pointIn(element, originalEvent));
  });
}

function listenToMouse({ map, board, element, signal }: Listening): void {
  const on = listener(signal);
  const drag = new MouseDrag(board);
  const box = new BoxZoom(board, map, element.parentElement!);
  let pressed: Point | undefined;
  let isDown = false;
  let menu: MouseEvent | undefined;

  /** Tells whether the map's own reaction may follow. */
  function relay(original: MouseEvent): boolean {
    if (!map.listens(original.type as 'click')) return true;
    const event = new MapMouseEvent(
      original.type as 'click',
      map,
      original,
      pointIn(element, original),
    );
    map.fire(event);
    return !event.defaultPrevented;
  }
  const isClick = (event: MouseEvent): boolean =>
    !pressed || pressed.dist(pointIn(element, event)) < board.clickTolerance;

  on(element, 'mousedown', (event) => {
    pressed = pointIn(element, event);
    isDown = true;
    if (relay(event) && !box.down(event, pressed)) drag.down(event, pressed);
  });
  for (const type of ['mouseup', 'mouseover', 'mouseout'] as const) on(element, type, relay);
  on(element, 'mousemove', (event) => drag.isActive || relay(event));
  on(element, 'click', (event) => isClick(event) && relay(event));
  on(element, 'dblclick', (event) => {
    if (!relay(event) || !board.doubleClickZoom.isEnabled()) return;
    event.preventDefault();
    board.zoomStep(event.shiftKey ? -1 : 1, pointIn(element, event), event);
  });
  on(element, 'contextmenu', (event) => {
    if (board.dragRotate.isEnabled() || map.listens('contextmenu')) event.preventDefault();
    // Some systems send it on the press, before it is known not to be a drag.
    if (isDown) menu = event;
    else if (event.button !== 2 || isClick(event)) relay(event);
  });

  // The document follows a drag outside the element.
  const page = element.ownerDocument;
  const capture = listener(signal, { capture: true });
  capture(page, 'mousemove', (event) => {
    for (const gesture of [drag, box]) gesture.move(event, () => pointIn(element, event));
  });
  on(page, 'mouseup', (event) => {
    drag.up(event);
    box.up(event, () => pointIn(element, event));
    if (menu && isClick(event)) relay(menu);
    menu = undefined;
    isDown = false;
  });
  on(page, 'keydown', (event) => event.key === 'Escape' && box.cancel(event));
  const cancel = (): void => [drag, box].forEach((gesture) => gesture.cancel());
  on(page.defaultView!, 'blur', cancel);
  signal.addEventListener('abort', cancel);
}

function listenToTouch({ map, board, element, signal }: Listening): void {
  const on = listener(signal);
  const drag = new TouchDrag(board);
  const taps = new Taps();
  const pointsOf = (touches: TouchList): Point[] =>
    Array.from(touches)
      .filter(({ target }) => element.contains(target as Node))
      .map((touch) => pointIn(element, touch));

  function relay(original: TouchEvent, touches: TouchList): boolean {
    const points = pointsOf(touches);
    if (!points.length || !map.listens(original.type as 'touchend')) return true;
    const event = new MapTouchEvent(original.type as 'touchend', map, original, points);
    map.fire(event);
    return !event.defaultPrevented;
  }

  on(element, 'touchstart', (event) => {
    const points = pointsOf(event.touches);
    if (!relay(event, event.touches) || !points.length) {
      taps.forget();
      return drag.cancel(event);
    }
    taps.down(event.timeStamp, points);
    drag.regrip(event, points, taps.followsTap);
  });
  on(element, 'touchmove', (originalEvent) => {
    const points = pointsOf(originalEvent.touches);
    relay(originalEvent, originalEvent.touches);
    taps.move(points);
    if (drag.move(originalEvent, points)) {
      if (originalEvent.cancelable) originalEvent.preventDefault();
      if (board.touchZoomRotate.isActive()) taps.forget();
    } else if (points.length === 1 && board.cooperativeGestures.isEnabled()) {
      map.fire('cooperativegestureprevented', { gestureType: 'touch_pan', originalEvent });
    }
  });
  on(element, 'touchend', (event) => {
    relay(event, event.changedTouches);
    const points = pointsOf(event.touches);
    if (points.length) return drag.regrip(event, points);
    const zoom = taps.up(event.timeStamp);
    drag.release(event);
    if (!zoom || !board.doubleClickZoom.isEnabled()) return;
    // Or the browser would go on to send a double click.
    if (event.cancelable) event.preventDefault();
    board.zoomStep(zoom.steps, zoom.point, event);
  });
  on(element, 'touchcancel', (event) => {
    relay(event, event.changedTouches);
    taps.forget();
    drag.cancel(event);
  });
}
