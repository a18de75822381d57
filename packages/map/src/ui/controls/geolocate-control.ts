import type { FitBoundsOptions } from '../../api/camera-api.ts';
import { LngLatBounds } from '../../geo/lng-lat-bounds.ts';
import { LngLat } from '../../geo/lng-lat.ts';
import { create, mark } from '../dom.ts';
import { label } from '../locale.ts';
import { Marker } from '../marker.ts';
import { Control } from './control.ts';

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
type Events = Record<'geolocate' | 'outofmaxbounds', Position> &
  Record<`trackuserlocation${'start' | 'end'}` | `userlocation${'' | 'lost'}focus`, object> & {
    error: Pick<GeolocationPositionError, 'code' | 'message'>;
  };

const SIGHT = [
  'M14.5 9a5.5 5.5 0 1 0 .01 0V6m0 14v3M6 14.5h3m11 0h3',
  'M14.5 13a1.5 1.5 0 1 0 .01 0',
];

/** Moves the map to the user, and shows where that is. */
export class GeolocateControl extends Control<Events> {
  readonly options: GeolocateControlOptions;
  #button!: HTMLButtonElement;
  #dot!: Marker;
  #circle!: Marker;
  /** The camera follows the user while active, and only the dot does in the background. */
  #mode: 'off' | 'active' | 'background' = 'off';
  #status: 'found' | 'waiting' | 'error' = 'found';
  #coords: GeolocationCoordinates | undefined;
  #watch: number | undefined;

  constructor(options?: GeolocateControlOptions) {
    super();
    this.options = {
      positionOptions: { enableHighAccuracy: false, maximumAge: 0, timeout: 6000 },
      fitBoundsOptions: { maxZoom: 15 },
      showUserLocation: true,
      showAccuracyCircle: true,
      zoomToUserAccuracy: true,
      ...options,
    };
  }

  /** Does what a click on the button does. False if the control is on no map, or is barred. */
  trigger(): boolean {
    if (!this.isAdded || this.#button.disabled) return false;
    const { positionOptions, trackUserLocation } = this.options;
    const callbacks = [this.#onPosition, this.#onError, positionOptions] as const;
    if (!trackUserLocation) {
      this.#show('off', 'waiting');
      navigator.geolocation.getCurrentPosition(...callbacks);
    } else if (this.#mode === 'off') {
      this.#show('active', 'waiting');
      this.#watch = navigator.geolocation.watchPosition(...callbacks);
      this.fire('trackuserlocationstart');
    } else if (this.#mode === 'background' && this.#status === 'found') {
      this.#show('active');
      this.#moveCamera(this.options.zoomToUserAccuracy);
      this.fire('trackuserlocationstart').fire('userlocationfocus');
    } else {
      this.#turnOff();
      this.fire('trackuserlocationend');
    }
    return true;
  }

  protected build(): void {
    this.#button = this.addButton('geolocate', 'GeolocateControl.FindMyLocation', SIGHT, () =>
      this.trigger(),
    );
    this.#dot = new Marker({ element: create('div', 'user-location-dot') });
    const element = create('div', 'user-location-accuracy-circle');
    this.#circle = new Marker({ element, pitchAlignment: 'map' });
    this.#turnOff();
    if (!navigator.geolocation) this.#bar();
    this.watch('move', () => this.#sizeCircle());
    let isResize = false;
    this.watch('resize', () => (isResize = true));
    this.watch('movestart', (event) => {
      isResize = false;
      // A resize begins like a move, and tells itself apart just after.
      queueMicrotask(() => {
        if (this.#mode !== 'active' || 'geolocateSource' in event || isResize) return;
        if (this.#status === 'waiting' || this.map.isZooming()) return;
        this.#show('background');
        this.fire('trackuserlocationend').fire('userlocationlostfocus');
      });
    });
    this.signal.addEventListener('abort', () => this.#turnOff());
  }

  readonly #onPosition = ({ coords, timestamp }: GeolocationPosition): void => {
    if (!this.isAdded) return;
    const { map, options } = this;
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
    this.fire(isInside ? 'geolocate' : 'outofmaxbounds', { coords, timestamp });
  };

  readonly #onError = ({ code, message, PERMISSION_DENIED }: GeolocationPositionError): void => {
    if (!this.isAdded) return;
    if (code === PERMISSION_DENIED) this.#bar();
    else this.#show(this.#mode, 'error');
    this.fire('error', { code, message });
  };

  #moveCamera(zooms: boolean | undefined): void {
    const { map } = this;
    const { longitude, latitude, accuracy } = this.#coords!;
    const place = new LngLat(longitude, latitude);
    const options = { bearing: map.getBearing(), ...this.options.fitBoundsOptions };
    const data = { geolocateSource: true };
    if (zooms) map.fitBounds(LngLatBounds.fromLngLat(place, accuracy), options, data);
    else map.panTo(place, {}, data);
  }

  #sizeCircle(): void {
    if (!this.#coords) return;
    const { style } = this.#circle.getElement();
    style.width = style.height = `${(2 * this.#coords.accuracy) / this.map.getMetersPerPixel()}px`;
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
    label(this.map, this.#button, 'GeolocateControl.LocationNotAvailable');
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
    if (this.options.trackUserLocation) this.#button.ariaPressed = String(mode !== 'off');
  }
}
