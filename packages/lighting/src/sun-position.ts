import { getPosition } from 'suncalc';

/** Degrees: azimuth clockwise from north, and altitude above the horizon. */
export interface Sun {
  azimuth: number;
  altitude: number;
}

/** Where the sun appears, refraction included. */
export function sunPosition(date: Date, lng: number, lat: number): Sun {
  return getPosition(date, lat, lng);
}
