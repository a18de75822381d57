import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import { LngLat, type LngLatLike } from './lng-lat.ts';

type Edges = [west: number, south: number, east: number, north: number];

export type LngLatBoundsLike = LngLatBounds | [LngLatLike, LngLatLike] | Edges;

/** Along the WGS 84 equator, which MapLibre uses here in place of the mean sphere. */
const METRES_PER_DEGREE = 40075017 / 360;

/** A box of longitudes and latitudes. With west above east, it crosses the antimeridian. */
export class LngLatBounds {
  /** Unset while the bounds are empty. Plugins read these names. */
  declare _sw: LngLat;
  declare _ne: LngLat;

  constructor(sw?: LngLatLike | Edges | [LngLatLike, LngLatLike], ne?: LngLatLike) {
    if (sw && ne) this.setSouthWest(sw as LngLatLike).setNorthEast(ne);
    else if (Array.isArray(sw) && sw.length === 4) {
      this.setSouthWest([sw[0], sw[1]]).setNorthEast([sw[2], sw[3]]);
    } else if (Array.isArray(sw)) {
      this.setSouthWest(sw[0] as LngLatLike).setNorthEast(sw[1] as LngLatLike);
    }
  }

  static convert(input: LngLatBoundsLike): LngLatBounds {
    return !input || input instanceof LngLatBounds ? input : new LngLatBounds(input);
  }

  /** The box that reaches `radius` metres from `center` on each side. */
  static fromLngLat({ lng, lat }: LngLat, radius = 0): LngLatBounds {
    const north = radius / METRES_PER_DEGREE;
    const east = north / Math.cos(lat * RADIANS_PER_DEGREE);
    return new LngLatBounds([lng - east, lat - north, lng + east, lat + north]);
  }

  setSouthWest(sw: LngLatLike): this {
    this._sw = new LngLat(...LngLat.convert(sw).toArray());
    return this;
  }

  setNorthEast(ne: LngLatLike): this {
    this._ne = new LngLat(...LngLat.convert(ne).toArray());
    return this;
  }

  /** Grows to hold a point or other bounds. */
  extend(other: LngLatLike | LngLatBoundsLike): this {
    if (!other) return this;
    const added = isBounds(other) ? LngLatBounds.convert(other) : new LngLatBounds(other, other);
    if (added.isEmpty()) return this;
    const { _sw: sw, _ne: ne } = this.isEmpty() ? added : this;
    this.setSouthWest([Math.min(sw.lng, added.getWest()), Math.min(sw.lat, added.getSouth())]);
    this.setNorthEast([Math.max(ne.lng, added.getEast()), Math.max(ne.lat, added.getNorth())]);
    return this;
  }

  getCenter(): LngLat {
    return new LngLat((this._sw.lng + this._ne.lng) / 2, (this._sw.lat + this._ne.lat) / 2);
  }

  getSouthWest(): LngLat {
    return this._sw;
  }

  getNorthEast(): LngLat {
    return this._ne;
  }

  getNorthWest(): LngLat {
    return new LngLat(this._sw.lng, this._ne.lat);
  }

  getSouthEast(): LngLat {
    return new LngLat(this._ne.lng, this._sw.lat);
  }

  getWest(): number {
    return this._sw.lng;
  }

  getSouth(): number {
    return this._sw.lat;
  }

  getEast(): number {
    return this._ne.lng;
  }

  getNorth(): number {
    return this._ne.lat;
  }

  toArray(): [[number, number], [number, number]] {
    return [this._sw.toArray(), this._ne.toArray()];
  }

  toString(): string {
    return `LngLatBounds(${this._sw.toString()}, ${this._ne.toString()})`;
  }

  isEmpty(): boolean {
    return !this._sw || !this._ne;
  }

  contains(point: LngLatLike): boolean {
    const { lng, lat } = LngLat.convert(point);
    const { _sw: sw, _ne: ne } = this;
    if (lat < sw.lat || lat > ne.lat) return false;
    return sw.lng > ne.lng ? lng >= sw.lng || lng <= ne.lng : lng >= sw.lng && lng <= ne.lng;
  }

  /** Whether the two share a point, an edge included, in any copy of the world. */
  intersects(other: LngLatBoundsLike): boolean {
    const a = this.adjustAntiMeridian();
    const b = LngLatBounds.convert(other).adjustAntiMeridian();
    if (a.getSouth() > b.getNorth() || b.getSouth() > a.getNorth()) return false;
    const firstCopy = Math.ceil((a.getWest() - b.getEast()) / 360);
    return b.getWest() + 360 * firstCopy <= a.getEast();
  }

  /** A copy whose east is not less than its west. */
  adjustAntiMeridian(): LngLatBounds {
    const { _sw: sw, _ne: ne } = this;
    return new LngLatBounds(sw, [ne.lng + (sw.lng > ne.lng ? 360 : 0), ne.lat]);
  }
}

function isBounds(value: LngLatLike | LngLatBoundsLike): value is LngLatBoundsLike {
  if (!Array.isArray(value)) return value instanceof LngLatBounds;
  return value.length === 4 || typeof value[0] === 'object';
}
