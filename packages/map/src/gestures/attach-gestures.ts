import Point from '@mapbox/point-geometry';
import type { CameraState } from '../camera/camera-state.ts';
import { PointerGestures } from './pointer-gestures.ts';
import { SmoothZoom } from './smooth-zoom.ts';
import { Steering, type GestureHooks } from './steering.ts';

export type { GestureHooks, GestureKind } from './steering.ts';

/** Each is on unless it is false. */
export interface GestureOptions {
  dragPan?: boolean;
  dragRotate?: boolean;
  scrollZoom?: boolean;
  doubleClickZoom?: boolean;
  touchZoomRotate?: boolean;
}

/** Steers `camera` from an element as wide as its view. Returns the function that detaches. */
export function attachGestures(
  element: HTMLElement,
  camera: CameraState,
  hooks: GestureHooks,
  options: GestureOptions = {},
): () => void {
  const { dragPan = true, dragRotate = true, touchZoomRotate = true } = options;
  const { scrollZoom = true, doubleClickZoom = true } = options;
  const steering = new Steering(camera, hooks);
  const pointers = new PointerGestures(steering, { dragPan, dragRotate, touchZoomRotate });
  const zoom = new SmoothZoom(steering);
  const listeners = new AbortController();

  function on<Type extends keyof HTMLElementEventMap>(
    target: EventTarget,
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    const { signal } = listeners;
    target.addEventListener(type, listener as EventListener, { signal, passive: false });
  }

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width } = element.getBoundingClientRect();
    // The two widths differ under a CSS transform.
    return new Point(clientX - left, clientY - top).mult(width ? camera.view.width / width : 1);
  }

  // The document follows a drag outside the element. Capturing would take clicks from its children.
  const page = element.ownerDocument;
  on(element, 'pointerdown', (event) => pointers.down(event, pointOf(event)));
  on(page, 'pointermove', (event) => pointers.has(event) && pointers.move(event, pointOf(event)));
  on(page, 'pointerup', (event) => pointers.has(event) && pointers.up(event));
  on(page, 'pointercancel', (event) => pointers.has(event) && pointers.up(event));
  if (dragRotate) on(element, 'contextmenu', (event) => event.preventDefault());
  if (scrollZoom) {
    on(element, 'wheel', (event) => {
      event.preventDefault();
      zoom.wheel(event, pointOf(event));
    });
  }
  if (doubleClickZoom) {
    on(element, 'dblclick', (event) => {
      event.preventDefault();
      zoom.add(event, pointOf(event), event.shiftKey ? -1 : 1);
    });
  }

  // The browser keeps the touch gestures that the map does not use.
  const { touchAction } = element.style;
  if (dragPan) element.style.touchAction = touchZoomRotate ? 'none' : 'pinch-zoom';
  else if (touchZoomRotate) element.style.touchAction = 'pan-x pan-y';

  return () => {
    listeners.abort();
    element.style.touchAction = touchAction;
    steering.end(['drag', 'zoom', 'rotate']);
  };
}
