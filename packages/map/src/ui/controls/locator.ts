import type { Evented } from '../../api/evented.ts';
import type { FitBoundsOptions } from '../../api/camera-api.ts';
import { LngLatBounds } from '../../geo/lng-lat-bounds.ts';
import { LngLat } from '../../geo/lng-lat.ts';
import type { Map } from '../../map.ts';
import { create, mark } from '../dom.ts';
import { label } from '../locale.ts';
import { Marker } from '../marker.ts';

export interface GeolocateControlOptions {
  positionOptions?: PositionOptions;
  fitBoundsOptions?: FitBoundsOptions;
  /** The button then switches between following the user and not. */
  trackUserLocation?: boolean;
  showUserLocation?: boolean;
  showAccuracyCircle?: boolean;
  /** Whether positions after the first set the zoom too. */
  zoomToUserAccuracy?: boolean;
}

type Position = Pick<GeolocationPosition, 'coords' | 'timestamp'>;
export type GeolocateEvents = Record<'geolocate' | 'outofmaxbounds', Position> &
  Record<`trackuserlocation${'start' | 'end'}` | `userlocation${'' | 'lost'}focus`, object> & {
    error: Pick<GeolocationPositionError, 'code' | 'message'>;
  };

type Owner = Evented<GeolocateEvents> & { options: GeolocateControlOptions };

/** What a geolocate control does: it asks for positions, and moves the dot and the camera. */
export class Locator {
  readonly #control: Evented<GeolocateEvents>;
  readonly #options: GeolocateControlOptions;
  readonly #map: Map;
  readonly #button: HTMLButtonElement;
  readonly #signal: AbortSignal;
  readonly #dot = new Marker({ element: create('div', 'user-location-dot') });
  readonly #circle = new Marker({
    element: create('div', 'user-location-accuracy-circle'),
    pitchAlignment: 'map',
  });
  /** The camera follows the user while active, and only the dot does in the background. */
  #mode: 'off' | 'active' | 'background' = 'off';
  #status: 'found' | 'waiting' | 'error' = 'found';
  #coords: GeolocationCoordinates | undefined;
  #watch: number | undefined;

  constructor(control: Owner, map: Map, button: HTMLButtonElement, signal: AbortSignal) {
    this.#control = control;
    this.#options = control.options;
    this.#map = map;
    this.#button = button;
    this.#signal = signal;
    this.#turnOff();
    if (!navigator.geolocation) this.#bar();
    let isResize = false;
    const subscriptions = [
      map.on('move', () => this.#sizeCircle()),
      map.on('resize', () => (isResize = true)),
      map.on('movestart', (event) => {
        isResize = false;
        // A resize begins like a move, and tells itself apart just after.
        queueMicrotask(() => isResize || 'geolocateSource' in event || this.#loseFocus());
      }),
    ];
    signal.addEventListener('abort', () => {
      for (const subscription of subscriptions) subscription.unsubscribe();
      this.#turnOff();
    });
  }

  trigger(): void {
    if (this.#button.disabled) return;
    const { positionOptions, trackUserLocation } = this.#options;
    const callbacks = [this.#onPosition, this.#onError, positionOptions] as const;
    if (!trackUserLocation) {
      this.#show('off', 'waiting');
      navigator.geolocation.getCurrentPosition(...callbacks);
    } else if (this.#mode === 'off') {
      this.#show('active', 'waiting');
      this.#watch = navigator.geolocation.watchPosition(...callbacks);
      this.#control.fire('trackuserlocationstart');
    } else if (this.#mode === 'background' && this.#status === 'found') {
      this.#show('active');
      this.#moveCamera(this.#options.zoomToUserAccuracy);
      this.#control.fire('trackuserlocationstart').fire('userlocationfocus');
    } else {
      this.#turnOff();
      this.#control.fire('trackuserlocationend');
    }
  }

  #loseFocus(): void {
    if (this.#mode !== 'active' || this.#status === 'waiting' || this.#map.isZooming()) return;
    this.#show('background');
    this.#control.fire('trackuserlocationend').fire('userlocationlostfocus');
  }

  readonly #onPosition = ({ coords, timestamp }: GeolocationPosition): void => {
    if (this.#signal.aborted) return;
    const [map, options] = [this.#map, this.#options];
    const place = new LngLat(coords.longitude, coords.latitude);
    const isInside = map.getMaxBounds()?.contains(place) ?? true;
    const isFirst = this.#status === 'waiting';
    this.#show(this.#mode, isInside ? 'found' : 'error');
    if (isInside) {
      this.#coords = coords;
      if (this.#mode !== 'background') this.#moveCamera(isFirst || options.zoomToUserAccuracy);
      if (options.showUserLocation) {
        if (options.showAccuracyCircle) this.#circle.setLngLat(place).addTo(map);
        this.#dot.setLngLat(place).addTo(map);
        this.#sizeCircle();
      }
    }
    this.#control.fire(isInside ? 'geolocate' : 'outofmaxbounds', { coords, timestamp });
  };

  readonly #onError = ({ code, message, PERMISSION_DENIED }: GeolocationPositionError): void => {
    if (this.#signal.aborted) return;
    if (code === PERMISSION_DENIED) this.#bar();
    else this.#show(this.#mode, 'error');
    this.#control.fire('error', { code, message });
  };

  #moveCamera(zooms: boolean | undefined): void {
    const map = this.#map;
    const { longitude, latitude, accuracy } = this.#coords!;
    const place = new LngLat(longitude, latitude);
    const options = { bearing: map.getBearing(), ...this.#options.fitBoundsOptions };
    const data = { geolocateSource: true };
    if (zooms) map.fitBounds(LngLatBounds.fromLngLat(place, accuracy), options, data);
    else map.panTo(place, {}, data);
  }

  #sizeCircle(): void {
    if (!this.#coords) return;
    const { style } = this.#circle.getElement();
    style.width = style.height = `${(2 * this.#coords.accuracy) / this.#map.getMetersPerPixel()}px`;
  }

  #turnOff(): void {
    if (this.#watch !== undefined) navigator.geolocation.clearWatch(this.#watch);
    this.#watch = this.#coords = undefined;
    this.#dot.remove();
    this.#circle.remove();
    this.#show('off', 'found');
  }

  #bar(): void {
    this.#turnOff();
    this.#button.disabled = true;
    label(this.#map, this.#button, 'GeolocateControl.LocationNotAvailable');
  }

  #show(mode: 'off' | 'active' | 'background', status = this.#status): void {
    [this.#mode, this.#status] = [mode, status];
    const state =
      mode === 'off'
        ? ''
        : ` maplibregl-ctrl-geolocate-${mode}${status === 'error' ? '-error' : ''}`;
    this.#button.className = `maplibregl-ctrl-geolocate${state}`;
    mark(this.#button, { 'ctrl-geolocate-waiting': status === 'waiting' });
    mark(this.#dot.getElement(), { 'user-location-dot-stale': status === 'error' });
    if (this.#options.trackUserLocation) this.#button.ariaPressed = String(mode !== 'off');
  }
}
