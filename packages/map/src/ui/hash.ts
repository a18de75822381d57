import type { CameraApi } from '../api/camera-api.ts';
import type { CameraOptions } from '../camera/camera-options.ts';

/** Browsers refuse more than about three changes of the address a second. */
const INTERVAL = 300;

/** Reads `zoom/lat/lng[/bearing[/pitch]]`. Anything else gives nothing. */
export function parseView(text: string): CameraOptions | undefined {
  const parts = text.split('/');
  const numbers = parts.map((part) => (part.trim() ? Number(part) : NaN));
  const [zoom, lat, lng, bearing = 0, pitch = 0] = numbers;
  const isView = parts.length >= 3 && numbers.every(Number.isFinite) && Math.abs(lat) <= 90;
  return isView ? { center: [lng, lat], zoom, bearing, pitch } : undefined;
}

/** Keeps a map's view in the address, alone or as one named parameter among others. */
export class Hash {
  readonly #prefix: string;
  #map: CameraApi | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isStale = false;

  constructor(name?: string | null) {
    this.#prefix = name ? `${encodeURIComponent(name)}=` : '';
  }

  addTo(map: CameraApi): this {
    this.#map = map;
    addEventListener('hashchange', this.#read);
    map.on('moveend', this.#write);
    this.#read();
    this.#write();
    return this;
  }

  /** Takes the view out of the address. */
  remove(): this {
    removeEventListener('hashchange', this.#read);
    this.#map?.off('moveend', this.#write);
    this.#map = undefined;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#replace();
    return this;
  }

  getHashString(): string {
    const parts = this.#prefix ? location.hash.slice(1).split('&').filter(Boolean) : [];
    const index = parts.findIndex((part) => part.startsWith(this.#prefix));
    const own = this.#map ? [this.#prefix + describe(this.#map)] : [];
    parts.splice(index < 0 ? parts.length : index, 1, ...own);
    return parts.length ? `#${parts.join('&')}` : '';
  }

  readonly #read = (): void => {
    const own = location.hash
      .slice(1)
      .split('&')
      .find((part) => part.startsWith(this.#prefix));
    const view = parseView(own?.slice(this.#prefix.length).replace(/%2f/gi, '/') ?? '');
    if (view) this.#map?.jumpTo(view);
  };

  readonly #write = (): void => {
    this.#isStale = Boolean(this.#timer);
    if (this.#isStale) return;
    this.#replace();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#isStale) this.#write();
    }, INTERVAL);
  };

  #replace(): void {
    history.replaceState(
      history.state,
      '',
      location.href.replace(/#.*|$/, () => this.getHashString()),
    );
  }
}

function describe(map: CameraApi): string {
  const round = (value: number, digits: number): number => Number(value.toFixed(digits));
  const { lng, lat } = map.getCenter();
  const zoom = round(map.getZoom(), 2);
  // Enough for half a pixel.
  const digits = Math.max(0, Math.ceil(Math.log10((1024 * 2 ** zoom) / 360)));
  const [bearing, pitch] = [round(map.getBearing(), 1), round(map.getPitch(), 0)];
  const parts = [zoom, round(lat, digits), round(lng, digits), bearing, pitch];
  return parts.slice(0, pitch ? 5 : bearing ? 4 : 3).join('/');
}
