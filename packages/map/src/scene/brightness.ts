import { brightness } from '@alpenglow/lighting';
import { RESTING_INPUTS, type ResolvedEnvironment } from '@alpenglow/style';

/** Finer steps do not show, and each one repaints the ground. */
const STEPS = 512;

/** The value of `["measure-light", "brightness"]`. An unlit map is in full light. */
export function brightnessOf({ sun, light }: ResolvedEnvironment): number {
  if (!sun || !light) return RESTING_INPUTS.brightness;
  return Math.round(brightness(light, sun.altitude) * STEPS) / STEPS;
}
