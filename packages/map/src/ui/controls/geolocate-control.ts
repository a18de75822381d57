import { Control } from './control.ts';
import type { GeolocateControlOptions, GeolocateEvents, Locator } from './locator.ts';

export type { GeolocateControlOptions };

const SIGHT = [
  'M14.5 9a5.5 5.5 0 1 0 .01 0V6m0 14v3M6 14.5h3m11 0h3',
  'M14.5 13a1.5 1.5 0 1 0 .01 0',
];

/** Moves the map to the user, and shows where that is. */
export class GeolocateControl extends Control<GeolocateEvents> {
  readonly options: GeolocateControlOptions;
  #locator!: Promise<Locator | undefined>;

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

  /** Does what a click on the button does. False if the control is on no map. */
  trigger(): boolean {
    if (this.isAdded) void this.#locator.then((locator) => this.isAdded && locator?.trigger());
    return this.isAdded;
  }

  protected build(): void {
    const { map, signal } = this;
    const button = this.addButton('geolocate', 'GeolocateControl.FindMyLocation', SIGHT, () =>
      this.trigger(),
    );
    this.#locator = import('./locator.ts').then(
      ({ Locator }) => (signal.aborted ? undefined : new Locator(this, map, button, signal)),
      (error: Error) => void map.fire('error', { error }),
    );
  }
}
