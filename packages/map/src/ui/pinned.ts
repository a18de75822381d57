import Point from '@mapbox/point-geometry';
import { Evented, type Subscription } from '../api/evented.ts';
import { readNumber } from '../camera/camera-options.ts';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import type { Map } from '../map.ts';

export type PositionAnchor =
  | 'center'
  | 'top'
  | 'bottom'
  | 'left'
  | 'right'
  | `${'top' | 'bottom'}-${'left' | 'right'}`;

export interface PinOptions {
  className?: string;
  /** Leaves the element between pixels at rest too. */
  subpixelPositioning?: boolean;
  /** In metres. */
  altitude?: number;
  /** What the altitude is measured from; the ground by default. */
  altitudeReference?: 'ground' | 'sea';
}

/** Below this zoom, several copies of the world may be in view. */
const COPIES_ZOOM = 4;

/** -1, 0 or 1 on each axis, from an element's middle towards its anchor. */
export function directionOf(anchor: PositionAnchor): Point {
  const has = (side: string): number => Number(anchor.includes(side));
  return new Point(has('right') - has('left'), has('bottom') - has('top'));
}

/** What a marker and a popup share: an element that stays on a place of a map. */
export abstract class Pinned<Events> extends Evented<Events> {
  /** Plugins read this name. */
  _map: Map | undefined;
  protected lngLat: LngLat | undefined;
  /** Undone by `remove`. */
  protected readonly subscriptions: Subscription[] = [];
  protected abstract readonly kind: 'marker' | 'popup';
  readonly #options: PinOptions;
  #last: Point | undefined;
  #shown: { anchor?: PositionAnchor; transform?: string } = {};

  constructor({ subpixelPositioning, altitude = 0, altitudeReference }: PinOptions) {
    super();
    this.#options = {
      subpixelPositioning,
      altitudeReference,
      altitude: readNumber('altitude', altitude),
    };
  }

  abstract getElement(): HTMLElement;

  getLngLat(): LngLat {
    return this.lngLat!;
  }

  setLngLat(lngLat: LngLatLike): this {
    this.lngLat = LngLat.convert(lngLat);
    this.#last = undefined;
    return this.update();
  }

  getAltitude(): number {
    return this.#options.altitude!;
  }

  setAltitude(altitude: number, reference = this.#options.altitudeReference): this {
    this.#options.altitude = readNumber('altitude', altitude);
    this.#options.altitudeReference = reference;
    return this.update();
  }

  setSubpixelPositioning(isOn: boolean): this {
    this.#options.subpixelPositioning = isOn;
    return this.update();
  }

  addClassName(names: string): this {
    this.getElement().classList.add(...(names.match(/\S+/g) ?? []));
    return this;
  }

  removeClassName(name: string): this {
    this.getElement().classList.remove(name);
    return this;
  }

  toggleClassName(name: string): boolean {
    return this.getElement().classList.toggle(name);
  }

  remove(): this {
    for (const subscription of this.subscriptions.splice(0)) subscription.unsubscribe();
    this.getElement().remove();
    this._map = undefined;
    return this;
  }

  /** Places the element. It is routine when the map, and not the app, asks for it. */
  protected abstract update(isRoutine?: boolean): this;

  /** It moves with each frame that is drawn, so that it never runs ahead of the picture. */
  protected attach(map: Map, parent: HTMLElement): void {
    if (this._map) this.remove();
    this._map = map;
    parent.append(this.getElement());
    const update = (): unknown => this.update(true);
    this.subscriptions.push(
      map.on('render', update),
      map.on('moveend', update),
      map.on('remove', () => this.remove()),
    );
  }

  protected copyAltitudeTo(other: {
    setAltitude(altitude: number, reference: PinOptions['altitudeReference']): unknown;
  }): void {
    other.setAltitude(this.getAltitude(), this.#options.altitudeReference ?? 'ground');
  }

  /** Metres above the ground. A height above the sea is exaggerated as the terrain is. */
  protected lift(map: Map): number {
    const { altitude = 0, altitudeReference } = this.#options;
    const ground = altitudeReference === 'sea' ? map.queryTerrainElevation(this.lngLat!) : null;
    return ground === null ? altitude : altitude * (map.getTerrain()?.exaggeration ?? 1) - ground;
  }

  /** In the copy of the world where it was while that is in view, or else in the nearest. */
  protected locate(map: Map): { point: Point; place: LngLatLike } {
    const { lng, lat } = this.lngLat!;
    const lift = this.lift(map);
    const at = (copy: number) => ({
      point: map.project([copy, lat], lift),
      place: { lng: copy, lat },
    });
    const center = map.getCenter().lng;
    const repeats = map.getRenderWorldCopies();
    let best = at(repeats ? center + wrapDegrees(lng - center) : lng);
    const last = this.#last;
    if (repeats && last && map.getZoom() < COPIES_ZOOM) {
      const width = parseFloat(map.getCanvas().style.width);
      for (const other of [-360, 360].map((turn) => at(best.place.lng + turn))) {
        const isInView = other.point.x > 0 && other.point.x < width;
        if (isInView && other.point.dist(last) < best.point.dist(last)) best = other;
      }
    }
    this.#last = best.point;
    return best;
  }

  /** Text is sharp on whole pixels, and motion is smooth between them. */
  protected moveTo(point: Point, anchor: PositionAnchor, turns = ''): void {
    const element = this.getElement();
    const { x, y } =
      this.#options.subpixelPositioning || this._map!.isMoving() ? point : point.round();
    const side = directionOf(anchor);
    const transform = `translate(${-50 - 50 * side.x}%, ${-50 - 50 * side.y}%) translate(${x}px, ${y}px)${turns}`;
    if (transform !== this.#shown.transform) element.style.transform = transform;
    if (anchor !== this.#shown.anchor) {
      element.classList.remove(`maplibregl-${this.kind}-anchor-${this.#shown.anchor}`);
      element.classList.add(`maplibregl-${this.kind}-anchor-${anchor}`);
    }
    this.#shown = { anchor, transform };
  }
}
