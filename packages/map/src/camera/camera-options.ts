import { clamp, type Camera, type Padding } from '@alpenglow/projection';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';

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
  /** One number is for every side. A side that is left out stays as it is. */
  padding?: number | Partial<Padding>;
}

/** The camera with `options` applied. Throws on a bad one, and names it. */
export function applyOptions(camera: Required<Camera>, options: CameraOptions): Required<Camera> {
  const next = { ...camera, padding: { ...camera.padding } };
  if (options.center != null) next.center = readCenter(options.center);
  for (const key of ['zoom', 'bearing', 'pitch', 'roll', 'fov', 'elevation'] as const) {
    next[key] = readNumber(key, options[key] ?? camera[key]);
  }
  next.fov = clamp(next.fov, 0.1, 150);
  for (const side of ['top', 'bottom', 'left', 'right'] as const) {
    const given = typeof options.padding === 'object' ? options.padding?.[side] : options.padding;
    next.padding[side] = readNumber(`padding.${side}`, given ?? camera.padding[side]);
    if (next.padding[side] < 0) throw new Error(`padding.${side} is negative: ${given}.`);
  }
  return next;
}

function readNumber(name: string, value: number): number {
  if (!Number.isFinite(Number(value))) throw new Error(`${name} is not a finite number: ${value}.`);
  return Number(value);
}

function readCenter(center: LngLatLike): [number, number] {
  try {
    const { lng, lat } = LngLat.convert(center);
    // The fields of a LngLat can be set after its constructor has checked them.
    return new LngLat(readNumber('The longitude', lng), lat).toArray();
  } catch (cause) {
    throw new Error(`center: ${(cause as Error).message}`, { cause });
  }
}
