import { GAMMA, linearLight, luminance, mapRgb, type Rgb } from './color.ts';
import type { Light } from './day-cycle-light.ts';
import { RADIANS, saturate } from './math.ts';

/** Linear light. Flat ground gets `ambient + direct * facing`. */
export interface FlatLight {
  ambient: Rgb;
  direct: Rgb;
  facing: number;
}

export function flatLight(light: Light, altitude: number): FlatLight {
  const sine = Math.sin(altitude * RADIANS);
  const direct = linearLight(light.sunColor, light.sunIntensity);
  // A surface turned from the sun loses up to 30% of the ambient light.
  const kept = 1 - 0.3 * Math.min(luminance(direct), 1) * Math.max(0, -sine);
  const ambient = linearLight(light.ambientColor, light.ambientIntensity * kept);
  return { ambient, direct, facing: Math.max(sine, 0) };
}

/** What the light multiplies the sRGB colour of flat, sunlit ground by. */
export function groundRadiance(light: Light, altitude: number): Rgb {
  const { ambient, direct, facing } = flatLight(light, altitude);
  return mapRgb(ambient, (value, i) => saturate(value + direct[i] * facing) ** (1 / GAMMA));
}

/** The part of flat ground's linear light that a shadow takes away. */
export function directShare(light: Light, altitude: number): number {
  const { ambient, direct, facing } = flatLight(light, altitude);
  const received = luminance(direct) * facing;
  return received && received / (luminance(ambient) + received);
}
