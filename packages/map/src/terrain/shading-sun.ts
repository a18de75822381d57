import type { Sun } from '@alpenglow/elevation';
import type { View } from '@alpenglow/projection';
import { sunSpread } from '@alpenglow/renderer';
import type { ResolvedEnvironment } from '@alpenglow/style';

const OVERHEAD: Sun = { azimuth: 0, altitude: 90 };

/** The sun to sweep the terrain's shade for. One overhead, where only normals show, never moves. */
export function shadingSun(
  view: View,
  environment: ResolvedEnvironment,
  shader?: string,
): Sun | undefined {
  if (!environment.sun) return shader === undefined ? undefined : OVERHEAD;
  return environment.shadows && sunSpread(view, environment) < 1 ? environment.sun : OVERHEAD;
}
