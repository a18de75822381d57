import { mix, saturate, smoothstep } from '@alpenglow/lighting';
import type { FogOptions, SkyView } from './options.ts';
import { RADIUS, dot, horizonDip } from './planet.ts';
import { skyFrame } from './sky-frame.ts';

/** MapLibre's camera ends the plane at this many times the depth of sea level mid-screen. */
const PLANE_REACH = 1 / 0.15;

/** The uniforms of `FOG_GLSL` that say how much fog there is, and where. */
export type FogShape = Record<
  'u_fogRamps' | 'u_fogThinning' | 'u_fogStrength' | 'u_skyUp',
  number[]
>;

export function fogShape(view: SkyView, fog: FogOptions): FogShape {
  const { distance, eyeHeight, curvature, up } = view;
  const { orbit, bottom } = skyFrame(eyeHeight, curvature);
  const [near, far] = fog.range;
  const [low, high] = fog.verticalRange;
  const end = Math.max(groundEnd(view), 1.5 * distance);
  const closing = Math.max(end / 2, 1.2 * distance);
  const strength = (fog.color?.[3] ?? 1) * (1 - smoothstep(20_000, 400_000, eyeHeight));
  // A stated colour is a bank of fog under a clear sky. Without one, it is the air itself.
  const [shareAloft, skyShare] = fog.color ? [0, 0] : [0.5, 0.55];
  return {
    u_fogRamps: [
      near * distance,
      1 / (Math.max(far - near, 1e-3) * distance),
      closing,
      1 / (end - closing),
    ],
    u_fogThinning: [
      low,
      high > low ? 1 / (high - low) : 0,
      1 / Math.max(fog.horizonBlend, 5e-4),
      shareAloft,
    ],
    u_fogStrength: [strength, 1 - orbit, skyShare],
    u_skyUp: [up[0], up[1], up[2], bottom],
  };
}

/** The alpha of `fogAt`, on the CPU. */
export function fogAmount(shape: FogShape, fromEye: ArrayLike<number>, heightM: number): number {
  const {
    u_fogRamps: ramps,
    u_fogThinning: thinning,
    u_fogStrength: strength,
    u_skyUp: up,
  } = shape;
  const range = Math.sqrt(dot(fromEye, fromEye)) + 1e-6;
  const ramp = saturate((range - ramps[0]) * ramps[1]);
  const depth = (ramp * ramp * 1.01) / (ramp + 0.01);
  const rise = Math.max(dot(fromEye, up) / range - up[3], 0) * thinning[2];
  let amount = (strength[0] * 1.3 * depth) / (depth + 0.3);
  amount *= mix(thinning[3], 1, 1 / (1 + 3 * rise * rise));
  amount *= 1 - smoothstep(0, 1, (heightM - thinning[0]) * thinning[1]);
  return mix(amount, 1, strength[1] * smoothstep(0, 1, (range - ramps[2]) * ramps[3]));
}

/**
 * Metres to where the ground meets the sky. The far plane says so only while the sky is in view,
 * so this is found without it, and the fog stays put as the horizon comes over the screen's edge.
 */
function groundEnd(view: SkyView): number {
  const { eyeHeight, distance, forward, up, far, horizonNdcY, curvature } = view;
  const toSeaLevel = Math.max(distance, eyeHeight / Math.max(-dot(forward, up), 1e-3));
  const dip = horizonDip(Math.max(eyeHeight, 100), curvature);
  const toHorizon = curvature ? (RADIUS / curvature) * Math.tan(dip) : Infinity;
  return Math.min(PLANE_REACH * toSeaLevel, toHorizon, horizonNdcY < 1 ? far : Infinity);
}
