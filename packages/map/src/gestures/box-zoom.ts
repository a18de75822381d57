import type Point from '@mapbox/point-geometry';
import type { CameraApi } from '../api/camera-api.ts';
import { create } from '../ui/dom.ts';
import type { Switchboard } from './switchboard.ts';

/** Zooms to the box that is dragged with Shift held. */
export class BoxZoom {
  readonly #board: Switchboard;
  readonly #map: CameraApi;
  readonly #container: HTMLElement;
  #start: Point | undefined;
  #box: HTMLElement | undefined;

  constructor(board: Switchboard, map: CameraApi, container: HTMLElement) {
    this.#board = board;
    this.#map = map;
    this.#container = container;
    board.boxZoom.isActive = () => Boolean(this.#start);
  }

  /** Tells whether a box has begun. */
  down(event: MouseEvent, point: Point): boolean {
    if (!this.#board.boxZoom.isEnabled() || !event.shiftKey || event.button !== 0) return false;
    // Shift and a drag would select the page's text.
    event.preventDefault();
    this.#start = point;
    return true;
  }

  move(originalEvent: MouseEvent, pointOf: () => Point): void {
    const start = this.#start;
    if (!start) return;
    const { x, y } = pointOf();
    if (!this.#box) {
      if (start.dist(pointOf()) < this.#board.clickTolerance) return;
      this.#box = create('div', 'boxzoom', this.#container);
      this.#container.classList.add('maplibregl-crosshair');
      this.#map.fire('boxzoomstart', { originalEvent });
    }
    Object.assign(this.#box?.style ?? {}, {
      translate: `${Math.min(x, start.x)}px ${Math.min(y, start.y)}px`,
      width: `${Math.abs(x - start.x)}px`,
      height: `${Math.abs(y - start.y)}px`,
    });
  }

  up(originalEvent: MouseEvent, pointOf: () => Point): void {
    const start = this.#start;
    if (!start || originalEvent.button !== 0 || !this.#reset()) return;
    const map = this.#map;
    const { options } = this.#board.boxZoom;
    map.fire('boxzoomend', { originalEvent });
    if (options.boxZoomEnd) return options.boxZoomEnd(map, start, pointOf(), originalEvent);
    map.fitScreenCoordinates(
      start,
      pointOf(),
      map.getBearing(),
      { linear: true },
      { originalEvent },
    );
  }

  cancel(originalEvent?: Event): void {
    if (this.#reset()) this.#map.fire('boxzoomcancel', { originalEvent });
  }

  /** Tells whether a box was showing. */
  #reset(): boolean {
    const box = this.#box;
    this.#start = this.#box = undefined;
    if (box) this.#container.classList.remove('maplibregl-crosshair');
    box?.remove();
    return Boolean(box);
  }
}
