import type { Sun } from '@alpenglow/elevation';
import type { View } from '@alpenglow/projection';
import { sunSpread } from '@alpenglow/renderer';
import type { ResolvedEnvironment } from '@alpenglow/style';

const OVERHEAD: Sun = { azimuth: 0, altitude: 90 };
const NIGHT: Sun = { azimuth: 0, altitude: -90 };
/** The highest peak has lost a sun this low. */
const LAST_LIGHT = -4;

/** The sun to sweep the terrain's shade for. Where only normals show, it is one that stands still. */
export function shadingSun(
  view: View,
  environment: ResolvedEnvironment,
  shader?: string,
): Sun | undefined {
  const { sun, shadows } = environment;
  if (!sun) return shader === undefined ? undefined : OVERHEAD;
  if (!shadows || sunSpread(view, environment) === 1) return OVERHEAD;
  return sun.altitude < LAST_LIGHT ? NIGHT : sun;
}
