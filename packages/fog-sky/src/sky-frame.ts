import { mix, smoothstep } from '@alpenglow/lighting';
import { AIR_DEPTH, RADIUS, horizonDip } from './planet.ts';

/** How the sky on screen relates to the sky that is simulated. Angles are in radians. */
export interface SkyFrame {
  /** Of the horizon on screen, under the eye's level. */
  dip: number;
  /** The sine of the elevation at which the table's rows start, and the sines that they span. */
  bottom: number;
  span: number;
  /** The simulated eye. */
  height: number;
  /** An angle above the horizon on screen, over the same angle in the simulation. */
  stretch: number;
  /** 0 within the blue sky, and 1 in orbit. */
  orbit: number;
}

/** The plane's sky stops thinning here, since its eye is in space long before it looks so. */
export const THINNEST = 4000;

export function skyFrame(eyeHeight: number, curvature: number): SkyFrame {
  const eye = Math.max(eyeHeight, 0);
  const dip = horizonDip(eye, curvature);
  const orbit = curvature * smoothstep(10_000, 400_000, eye);
  const height = mix(Math.min(eye, THINNEST) / 2, eye, orbit);
  const simulatedDip = horizonDip(height);
  // The true limb is a pixel thick when the whole earth is in view.
  const thickening = 1 + orbit * Math.min(eye / 2e6, 4);
  const stretch = (thickening * (Math.PI / 2 + dip)) / (Math.PI / 2 + simulatedDip);
  const airTop = Math.acos((RADIUS + AIR_DEPTH) / (RADIUS + height));
  const top = height > AIR_DEPTH ? Math.sin((simulatedDip - airTop) * stretch - dip) : 1;
  const bottom = -Math.sin(dip);
  return { dip, bottom, span: top - bottom, height, stretch, orbit };
}
