import { RADIANS } from './math.ts';
import type { Sun } from './sun-position.ts';

/** The unit vector towards the sun: x east, y north, z up. */
export function sunDirection({ azimuth, altitude }: Sun): [number, number, number] {
  const level = Math.cos(altitude * RADIANS);
  return [
    level * Math.sin(azimuth * RADIANS),
    level * Math.cos(azimuth * RADIANS),
    Math.sin(altitude * RADIANS),
  ];
}
