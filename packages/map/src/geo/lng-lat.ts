import { EARTH_RADIUS, RADIANS_PER_DEGREE } from '@alpenglow/projection';
import { wrapDegrees } from './wrap-degrees.ts';

export type LngLatLike =
  | LngLat
  | { lng: number; lat: number }
  | { lon: number; lat: number }
  | [number, number];

/** A longitude and a latitude, in degrees. */
export class LngLat {
  lng: number;
  lat: number;

  constructor(lng: number, lat: number) {
    this.lng = Number(lng);
    this.lat = Number(lat);
    if (Number.isNaN(this.lng) || Number.isNaN(this.lat)) {
      throw new Error(`Invalid LngLat: (${lng}, ${lat}) is not two numbers.`);
    }
    if (Math.abs(this.lat) > 90) {
      throw new Error(`Invalid LngLat: the latitude ${lat} is not between -90 and 90.`);
    }
  }

  /** A `LngLat` is returned as it is. An array may end with an altitude, which is dropped. */
  static convert(input: LngLatLike): LngLat {
    if (input instanceof LngLat) return input;
    if (Array.isArray(input)) {
      if ([2, 3].includes(input.length)) return new LngLat(input[0], input[1]);
    } else if (input && typeof input === 'object') {
      return new LngLat('lng' in input ? input.lng : input.lon, input.lat);
    }
    throw new Error(
      `Invalid LngLat: ${JSON.stringify(input)} is not [lng, lat], {lng, lat} or {lon, lat}.`,
    );
  }

  /** A copy with its longitude between -180 and 180. */
  wrap(): LngLat {
    return new LngLat(wrapDegrees(this.lng), this.lat);
  }

  toArray(): [number, number] {
    return [this.lng, this.lat];
  }

  toString(): string {
    return `LngLat(${this.lng}, ${this.lat})`;
  }

  /** Metres along the great circle, by the haversine formula. */
  distanceTo(other: LngLat): number {
    const haversine = (degrees: number): number =>
      Math.sin((degrees * RADIANS_PER_DEGREE) / 2) ** 2;
    const cosines =
      Math.cos(this.lat * RADIANS_PER_DEGREE) * Math.cos(other.lat * RADIANS_PER_DEGREE);
    const arc = haversine(other.lat - this.lat) + cosines * haversine(other.lng - this.lng);
    return 2 * EARTH_RADIUS * Math.asin(Math.sqrt(Math.min(1, arc)));
  }
}
