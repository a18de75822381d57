import type { Light, Sun } from '@alpenglow/lighting';
import type { FogOptions, ShadowOptions, SkyOptions } from './environment.ts';

/** The north-west, where relief maps put their light. */
export const DEFAULT_SUN: Sun = { azimuth: 315, altitude: 45 };

/** With no day cycle, and in a stop. Under the default sun, flat ground keeps its colours. */
export const DEFAULT_LIGHT: Light = {
  ambientColor: [1, 1, 1],
  ambientIntensity: 0.35,
  sunColor: [1, 1, 1],
  sunIntensity: 1,
};

export const DEFAULT_SHADOWS: ShadowOptions = {
  strength: 1,
  softness: 1,
  bias: 1,
  normalOffset: 1.5,
  distance: 4.5,
  mapSize: 2048,
  cascades: 2,
};

export const DEFAULT_SKY: SkyOptions = {
  type: 'atmosphere',
  quality: 'medium',
  atmosphereColor: [1, 1, 1, 1],
  haloColor: [1, 1, 1, 1],
  luminance: 1,
  sunIntensity: 10,
  sunDisc: true,
  skyColor: [0.227, 0.455, 0.769, 1],
  horizonColor: [0.671, 0.808, 0.925, 1],
  groundColor: [0, 0, 0, 0],
  horizonBlend: 12,
};

export const DEFAULT_FOG: FogOptions = {
  highColor: [0, 0, 0, 0],
  spaceColor: [0, 0, 0, 0],
  range: [1.2, 24],
  horizonBlend: 12 / 90,
  verticalRange: [0, 0],
  starIntensity: 0.6,
};
