import type Point from '@mapbox/point-geometry';
import type { CameraApi } from '../api/camera-api.ts';
import { MapMouseEvent, MapWheelEvent } from '../api/pointer-events.ts';
import { listener, pointIn } from '../ui/dom.ts';
import { BoxZoom } from './box-zoom.ts';
import { MouseDrag } from './mouse-drag.ts';
import { pressKey } from './press-key.ts';
import type { Switchboard } from './switchboard.ts';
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

/** A device with no touch screen is spared this code. Touches that come before it are kept for it. */
function listenToTouch(listening: Listening): void {
  const { map, element, signal } = listening;
  const early: TouchEvent[] = [];
  let handle: ((event: TouchEvent) => void) | undefined;
  let loading: Promise<unknown> | undefined;
  const load = (): unknown =>
    (loading ??= import('./touch-input.ts').then(
      ({ touchInput }) => {
        handle = touchInput(listening);
        if (!signal.aborted) early.splice(0).forEach(handle);
      },
      (error: Error) => map.fire('error', { error }),
    ));
  if (navigator.maxTouchPoints > 0) load();
  for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel'] as const) {
    listener(signal)(element, type, (event) =>
      handle ? handle(event) : early.push(event) && load(),
    );
  }
}
