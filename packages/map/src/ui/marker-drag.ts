import type Point from '@mapbox/point-geometry';
import type { Subscription } from '../api/evented.ts';
import type { MapMouseEvent, MapTouchEvent } from '../api/pointer-events.ts';
import type { Map } from '../map.ts';
import { listener, pointIn } from './dom.ts';
import type { Marker } from './marker.ts';

/** Lets the mouse or a finger carry a marker, in place of the map, while it is draggable. */
export function followDrags(marker: Marker, map: Map, tolerance: number): Subscription {
  let dragging: AbortController | undefined;

  function grab(event: MapMouseEvent | MapTouchEvent): void {
    const { originalEvent: press } = event;
    const isPrimary = 'button' in press ? press.button === 0 : press.touches.length === 1;
    if (!marker.isDraggable() || !isPrimary || !marker.getElement().contains(press.target as Node))
      return;
    event.preventDefault();
    dragging?.abort();
    dragging = new AbortController();
    const on = listener(dragging.signal);
    const surface = map.getCanvasContainer();
    const { lng, lat } = marker.getLngLat();
    const copies = map.getRenderWorldCopies() ? Math.round((event.lngLat.lng - lng) / 360) : 0;
    const toFoot = map.project([lng + 360 * copies, lat]).sub(event.point);
    let hasMoved = false;

    function move(point: Point): void {
      if (!hasMoved && point.dist(event.point) < tolerance) return;
      marker.setLngLat(map.unproject(point.add(toFoot)));
      if (!hasMoved) marker.fire('dragstart');
      hasMoved = true;
      // The release then makes no click on the marker.
      marker.getElement().style.pointerEvents = 'none';
      marker.fire('drag');
    }
    dragging.signal.addEventListener('abort', () => {
      if (!hasMoved) return;
      marker.getElement().style.pointerEvents = '';
      marker.fire('dragend');
    });
    const page = surface.ownerDocument;
    on(page, 'mousemove', (moved) => move(pointIn(surface, moved)));
    on(page, 'touchmove', (moved) => move(pointIn(surface, moved.touches[0])));
    for (const type of ['mouseup', 'touchend', 'touchcancel'] as const)
      on(page, type, () => dragging?.abort());
  }

  const presses = [map.on('mousedown', grab), map.on('touchstart', grab)];
  return {
    unsubscribe() {
      for (const press of presses) press.unsubscribe();
      dragging?.abort();
    },
  };
}
