import { clamp, type Camera, type Padding } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';

export type PointLike = Point | [number, number];

export type FullCamera = Required<Camera>;

/** One number is for every side. */
export type PaddingLike = number | Partial<Padding>;

export const NO_PADDING: Padding = { top: 0, bottom: 0, left: 0, right: 0 };

export interface CameraOptions {
  center?: LngLatLike;
  zoom?: number;
  bearing?: number;
  pitch?: number;
  roll?: number;
  /** The vertical field of view, in degrees. It is held between 0.1 and 150. */
  fov?: number;
  /** The centre's height above sea level, in metres. */
  elevation?: number;
  /** A side that is left out stays as it is. */
  padding?: PaddingLike;
}

/** The camera with `options` applied. Throws on a bad one, and names it. */
export function applyOptions(camera: FullCamera, options: CameraOptions): FullCamera {
  const next = { ...camera, padding: readPadding(options.padding, camera.padding) };
  if (options.center != null) next.center = readPlace('center', options.center);
  for (const key of ['zoom', 'bearing', 'pitch', 'roll', 'fov', 'elevation'] as const) {
    next[key] = readNumber(key, options[key] ?? camera[key]);
  }
  next.fov = clamp(next.fov, 0.1, 150);
  return next;
}

export function readPadding(given: PaddingLike | undefined, base: Padding = NO_PADDING): Padding {
  const padding = { ...base };
  if (given == null) return padding;
  for (const side of ['top', 'bottom', 'left', 'right'] as const) {
    const value = (typeof given === 'object' ? given[side] : given) ?? base[side];
    padding[side] = readNumber(`padding.${side}`, value);
    if (value < 0) throw new Error(`padding.${side} is negative: ${value}.`);
  }
  return padding;
}

export function readNumber(name: string, value: number): number {
  if (!Number.isFinite(Number(value))) throw new Error(`${name} is not a finite number: ${value}.`);
  return Number(value);
}

export function readPoint(name: string, point: PointLike): Point {
  const { x, y } = Point.convert(point);
  return new Point(readNumber(name, x), readNumber(name, y));
}

export function readPlace(name: string, place: LngLatLike): [lng: number, lat: number] {
  try {
    const { lng, lat } = LngLat.convert(place);
    // The fields of a LngLat can be set after its constructor has checked them.
    return new LngLat(readNumber('The longitude', lng), lat).toArray();
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause });
  }
}
