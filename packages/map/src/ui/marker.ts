import Point from '@mapbox/point-geometry';
import type { PointLike } from '../camera/camera-options.ts';
import type { LngLatLike } from '../geo/lng-lat.ts';
import { ARROWS } from '../gestures/press-key.ts';
import type { Map } from '../map.ts';
import { listener, mark } from './dom.ts';
import { label } from './locale.ts';
import { followDrags } from './marker-drag.ts';
import { TIP, createPin, offsetsAroundPin } from './marker-pin.ts';
import { Pinned, type PinOptions, type PositionAnchor } from './pinned.ts';
import type { Popup } from './popup.ts';

export type Alignment = 'map' | 'viewport' | 'auto';
type Opacity = string | number;

export interface MarkerOptions extends PinOptions {
  /** A pin by default, which takes `color` and `scale`. */
  element?: HTMLElement | null;
  color?: string;
  scale?: number;
  anchor?: PositionAnchor;
  offset?: PointLike;
  draggable?: boolean;
  clickTolerance?: number;
  /** Clockwise, in degrees. */
  rotation?: number;
  rotationAlignment?: Alignment;
  pitchAlignment?: Alignment;
  opacity?: Opacity;
  /** Behind terrain or the globe; 0.2 by default. */
  opacityWhenCovered?: Opacity;
}

type Events = Record<'dragstart' | 'drag' | 'dragend', object> & {
  click: { originalEvent: MouseEvent };
};

/** Until the map is idle, a marker looks for what hides it once in this many milliseconds. */
const COVER_INTERVAL = 150;
/** Or this many for each marker of the page, so that looking takes a small share of any frame. */
const COVER_INTERVAL_EACH = 2;

let markersOnMaps = 0;

/** An element that stays on a place. */
export class Marker extends Pinned<Events> {
  protected readonly kind = 'marker';
  readonly #element: HTMLElement;
  readonly #options: MarkerOptions;
  #popup: Popup | undefined;
  #coverTime = -Infinity;
  /** Whether the app has set the element's tab order itself. */
  readonly #hasTabIndex: boolean;

  constructor(options: MarkerOptions = {}) {
    super(options);
    const { element, color, scale = 1, className = '' } = options;
    this.#options = { ...options, offset: options.offset ?? [0, element ? 0 : -TIP * scale] };
    this.#element = element ?? createPin(color, scale);
    this.#hasTabIndex = this.#element.hasAttribute('tabindex');
    this.addClassName(`maplibregl-marker ${className}`).#describe();
    const on = listener();
    on(this.#element, 'dragstart', (event) => event.preventDefault());
    on(this.#element, 'click', (originalEvent) => this.fire('click', { originalEvent }));
    on(this.#element, 'keydown', (event) => event.target === this.#element && this.#onKey(event));
  }

  addTo(map: Map): this {
    if (this._map === map) return this;
    this.attach(map, map.getCanvasContainer());
    const element = this.#element;
    if (!this.#options.element && !element.ariaLabel) label(map, element, 'Marker.Title');
    markersOnMaps++;
    this.subscriptions.push(
      { unsubscribe: () => markersOnMaps-- },
      followDrags(this, map, this.#options.clickTolerance || 3),
      map.on('idle', () => this.update()),
      map.on(
        'click',
        ({ originalEvent }) => element.contains(originalEvent.target as Node) && this.togglePopup(),
      ),
    );
    return this.update();
  }

  override remove(): this {
    this.#popup?.remove();
    return super.remove();
  }

  getElement(): HTMLElement {
    return this.#element;
  }

  override setLngLat(lngLat: LngLatLike): this {
    super.setLngLat(lngLat);
    return this.#placePopup();
  }

  override setAltitude(altitude: number, reference?: PinOptions['altitudeReference']): this {
    super.setAltitude(altitude, reference);
    return this.#placePopup();
  }

  getPopup(): Popup | undefined {
    return this.#popup;
  }

  /** A click on the marker, or Enter, opens and closes it. */
  setPopup(popup?: Popup | null): this {
    this.#popup?.remove();
    this.#popup = popup ?? undefined;
    const { element, scale } = this.#options;
    if (popup && !element && popup.options.offset == null) popup.setOffset(offsetsAroundPin(scale));
    return this.#placePopup().#describe();
  }

  togglePopup(): this {
    const popup = this.#popup;
    if (popup?.isOpen()) popup.remove();
    else if (this._map) popup?.addTo(this._map);
    return this;
  }

  getOffset(): Point {
    return Point.convert(this.#options.offset!);
  }

  setOffset(offset: PointLike): this {
    return this.#set({ offset });
  }

  isDraggable(): boolean {
    return Boolean(this.#options.draggable);
  }

  setDraggable(draggable?: boolean): this {
    return this.#set({ draggable }).#describe();
  }

  getRotation(): number {
    return this.#options.rotation ?? 0;
  }

  setRotation(rotation?: number): this {
    return this.#set({ rotation });
  }

  getRotationAlignment(): Alignment {
    return this.#options.rotationAlignment ?? 'auto';
  }

  setRotationAlignment(rotationAlignment?: Alignment): this {
    return this.#set({ rotationAlignment });
  }

  getPitchAlignment(): Alignment {
    const { pitchAlignment = 'auto' } = this.#options;
    return pitchAlignment === 'auto' ? this.getRotationAlignment() : pitchAlignment;
  }

  setPitchAlignment(pitchAlignment?: Alignment): this {
    return this.#set({ pitchAlignment });
  }

  /** One that is left out stays as it is. Without either, both go back to their defaults. */
  setOpacity(opacity?: Opacity, opacityWhenCovered?: Opacity): this {
    const kept = opacity == null && opacityWhenCovered == null ? {} : this.#options;
    return this.#set({
      opacity: opacity ?? kept.opacity,
      opacityWhenCovered: opacityWhenCovered ?? kept.opacityWhenCovered,
    });
  }

  protected update(isRoutine = false): this {
    const map = this._map;
    if (!map || !this.lngLat) return this;
    const { anchor = 'center', opacity = 1, opacityWhenCovered = 0.2 } = this.#options;
    const { point, place } = this.locate(map);
    const pitch = this.getPitchAlignment() === 'map' ? map.getPitch() : 0;
    const turn =
      this.getRotation() - (this.getRotationAlignment() === 'map' ? map.getBearing() : 0);
    const turns = pitch || turn ? ` rotateX(${pitch}deg) rotateZ(${turn}deg)` : '';
    this.moveTo(point.add(this.getOffset()), anchor, turns);
    const interval = Math.max(COVER_INTERVAL, COVER_INTERVAL_EACH * markersOnMaps);
    if (isRoutine && performance.now() - this.#coverTime < interval) return this;
    // Spread out, so that many markers do not all look in one frame.
    this.#coverTime = performance.now() - (Math.random() * interval) / 2;
    const isCovered = map.queryOccluder(place, this.lift(map));
    mark(this.#element, { 'marker-covered': isCovered });
    this.#element.style.opacity = String(isCovered ? opacityWhenCovered : opacity);
    return this;
  }

  #set(options: MarkerOptions): this {
    Object.assign(this.#options, options);
    return this.update();
  }

  #placePopup(): this {
    if (this.#popup && this.lngLat) this.copyAltitudeTo(this.#popup.setLngLat(this.lngLat));
    return this;
  }

  #describe(): this {
    const element = this.#element;
    const isPin = !this.#options.element;
    const isButton = Boolean(this.#popup) || (isPin && this.isDraggable());
    mark(element, { 'marker-draggable': this.isDraggable() });
    if (isPin) element.role = isButton ? 'button' : 'img';
    if (this.#hasTabIndex) return this;
    if (isButton) element.tabIndex = 0;
    else element.removeAttribute('tabindex');
    return this;
  }

  #onKey(event: KeyboardEvent): void {
    const [map, arrow] = [this._map, ARROWS[event.key]];
    if (map && arrow && this.isDraggable() && !this.#options.element) {
      const step = new Point(...arrow).mult(event.shiftKey ? 10 : 1);
      this.setLngLat(map.unproject(map.project(this.getLngLat()).add(step)));
      this.fire('dragstart').fire('drag').fire('dragend');
    } else if (this.#popup && [' ', 'Enter'].includes(event.key)) this.togglePopup();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
