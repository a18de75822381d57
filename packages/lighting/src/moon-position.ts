import { getMoonPosition } from 'suncalc';
import type { Sun } from './sun-position.ts';

/** Where the moon appears, parallax and refraction included. */
export function moonPosition(date: Date, lng: number, lat: number): Sun {
  const { azimuth, altitude } = getMoonPosition(date, lat, lng);
  return { azimuth, altitude };
}
