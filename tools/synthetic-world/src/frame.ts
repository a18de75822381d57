import { latAt, lngAt, mercatorX, mercatorY } from './mercator.ts';

/** Metres east and north of the world's origin, as they are at the origin's latitude. */
export type Point = [x: number, y: number];

const ORIGIN = { lng: 10.5, lat: 46.8 };
const ORIGIN_X = mercatorX(ORIGIN.lng);
const ORIGIN_Y = mercatorY(ORIGIN.lat);
const METRES_PER_WORLD = 2 * Math.PI * 6371008.8 * Math.cos((ORIGIN.lat * Math.PI) / 180);

export const eastAt = (mercator: number): number => (mercator - ORIGIN_X) * METRES_PER_WORLD;
export const northAt = (mercator: number): number => (ORIGIN_Y - mercator) * METRES_PER_WORLD;

export const toLngLat = ([x, y]: Point): [lng: number, lat: number] => [
  lngAt(ORIGIN_X + x / METRES_PER_WORLD),
  latAt(ORIGIN_Y - y / METRES_PER_WORLD),
];

export const fromLngLat = (lng: number, lat: number): Point => [
  eastAt(mercatorX(lng)),
  northAt(mercatorY(lat)),
];
