import type { CascadeFrame, ShadowOptions } from '../src/index.ts';

export type Vec3 = [number, number, number];

export const RADIANS = Math.PI / 180;
export const DEFAULTS: ShadowOptions = {
  mapSize: 2048,
  cascades: 2,
  distance: 4.5,
  softness: 1,
  bias: 1,
  normalOffset: 1.5,
};
export const [WIDTH, HEIGHT] = [1024, 640];

export interface Shot {
  /** In the world, which is the stable frame. The local frame has its origin here. */
  center?: [number, number];
  zoom?: number;
  pitch?: number;
  bearing?: number;
  azimuth?: number;
  altitude?: number;
  heightRange?: [number, number];
  revision?: unknown;
  options?: Partial<ShadowOptions>;
}

/** A web map's camera at the equator: 512 px tiles, and an eye 1.5 screen heights away. */
export function frameOf(shot: Shot) {
  const { center = [0, 0], zoom = 16, pitch = 0, bearing = 0, azimuth = 180, altitude = 45 } = shot;
  const metresPerPixel = 40_030_229 / 512 / 2 ** zoom;
  const distance = 1.5 * HEIGHT * metresPerPixel;
  const forward = direction(bearing, pitch - 90);
  const up = direction(bearing, pitch);
  const right = direction(bearing + 90, 0);
  const rayBasis = [...scale(right, WIDTH / HEIGHT / 3), ...scale(up, 1 / 3), ...forward];
  const frame: CascadeFrame = {
    view: { eye: scale(forward, -distance), forward, rayBasis, near: distance / 50, distance },
    sunDirection: direction(azimuth, altitude),
    heightRange: shot.heightRange ?? [0, 50],
    toStable: new Float64Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...center, 0, 1]),
    revision: shot.revision,
    options: { ...DEFAULTS, ...shot.options },
  };
  return { ...frame, center, metresPerPixel, right, up };
}

export function direction(azimuth: number, altitude: number): Vec3 {
  const level = Math.cos(altitude * RADIANS);
  const [east, north] = [Math.sin(azimuth * RADIANS), Math.cos(azimuth * RADIANS)];
  return [level * east, level * north, Math.sin(altitude * RADIANS)];
}

export function scale(vector: Readonly<Vec3>, factor: number) {
  return vector.map((value) => value * factor) as Vec3;
}

export function dot(a: Readonly<Vec3>, b: Readonly<Vec3>) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
