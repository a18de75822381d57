import { DEGREE, EARTH_RADIUS, lowestRise, rayRise, seaHorizonDistance } from './earth.ts';
import type { HeightField } from './height-field.ts';
import { walkTerrain } from './walk-terrain.ts';

export interface HorizonQuery {
  /** In Mercator. */
  x: number;
  y: number;
  azimuth: number;
  /** Metres above the ground. The default is 0. */
  height?: number;
  exaggeration?: number;
}

/**
 * Degrees above the level at which terrain, or else the sea, meets the sky. The sun's centre shows
 * when its altitude is greater.
 */
export function horizonAngle(field: HeightField, query: HorizonQuery): number {
  const { x, y, azimuth, height = 0, exaggeration = 1 } = query;
  const eye = field.heightAt(x, y) * exaggeration + height;
  const summit = field.range({ z: 0, x: 0, y: 0 })[1];
  let slope = -seaHorizonDistance(eye) / EARTH_RADIUS;
  walkTerrain(
    field,
    { x, y, azimuth, exaggeration, summit },
    {
      threshold: (near, far) => eye + lowestRise(slope, near, far),
      see(distance, ground) {
        // Any nearer, the rounding of the eye's height would decide the angle.
        if (distance < 0.1) return;
        slope = Math.max(slope, (ground - eye - rayRise(0, distance)) / distance);
      },
    },
  );
  return Math.atan(slope) / DEGREE;
}
