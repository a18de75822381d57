import { RADIANS, mapRgb, mix, saturate, type Rgb } from '@alpenglow/lighting';
import { lightTable } from './light-table.ts';
import { march, type Gather } from './march.ts';
import type { Rgba, SkyOptions } from './options.ts';
import { horizonDip } from './planet.ts';
import type { SkyFrame } from './sky-frame.ts';

const STEPS = { low: 7, medium: 12, high: 32 };

/** Of the Cornette-Shanks phase function. */
const MIE_ASYMMETRY = 0.76;

/** Linear light from the moon and the air's own glow, along a ray that the air fills. */
const NIGHT_GLOW: Rgb = [0.016, 0.025, 0.062];

/** Stops of exposure at every third degree of the sun's altitude, from -15° to 30°. */
const EXPOSURE = [11, 11, 10.2, 8.5, 6.3, 4.9, 4.5, 4.4, 4.35, 4.3, 4.25, 4.2, 4.2, 4.2, 4.2, 4.2];
const ORBIT_EXPOSURE = 4;

/** The lowest rays are dim and brown, and on a map they stand for ground that is still in sight. */
const LOWEST_RAY = 0.6 * RADIANS;

export interface RowOptions {
  frame: SkyFrame;
  sky?: SkyOptions;
  /** Radians above the horizon on screen. */
  sunElevation: number;
  /** Of each column's azimuth from the sun's. */
  cosines: number[];
}

export interface Row {
  /** In sRGB, one for each column. */
  colors: Rgb[];
  /** The share of green light that the air stops along this elevation. */
  opacity: number;
}

/** The physical sky at one elevation (radians above the horizon on screen), as a camera sees it. */
export function scatterRow(elevation: number, options: RowOptions): Row {
  const { frame, sky, sunElevation, cosines } = options;
  const { height, stretch, orbit } = frame;
  const dip = horizonDip(height);
  const angle = Math.hypot(elevation / stretch, LOWEST_RAY * (1 - orbit) + 1e-5) - dip;
  const sine = Math.sin(angle);
  const sunSine = Math.sin(sunElevation - dip);
  const level = Math.cos(angle) * Math.cos(sunElevation - dip);
  const gathers = cosines.map((each) => gatherAt(sunSine, sine * sunSine + level * each));
  const [, transmittance] = march(
    { height, sine, steps: STEPS[sky?.quality ?? 'low'] },
    {
      table: lightTable(),
      gathers,
      rayleighTint: sky && tint(sky.atmosphereColor),
      mieTint: sky && tint(sky.haloColor),
    },
  );
  const opacity = 1 - transmittance;
  const stops = mix(exposureAt((sunElevation - dip) / RADIANS), ORBIT_EXPOSURE, orbit);
  const gain = 2 ** stops * (sky ? sky.sunIntensity / 10 / sky.luminance : 1);
  const colors = gathers.map(({ radiance }) =>
    mapRgb(radiance, (value, c) => develop(value * gain + NIGHT_GLOW[c] * opacity)),
  );
  return { colors, opacity };
}

function gatherAt(sine: number, cosine: number): Gather {
  const g = MIE_ASYMMETRY;
  const rayleigh = (3 * (1 + cosine * cosine)) / (16 * Math.PI);
  const base = 1 + g * g - 2 * g * cosine;
  const mie = (rayleigh * 2 * (1 - g * g)) / ((2 + g * g) * base * Math.sqrt(base));
  return { sine, cosine, rayleigh, mie, radiance: [0, 0, 0] };
}

function tint([red, green, blue, alpha]: Rgba): Rgb {
  return [red * alpha, green * alpha, blue * alpha];
}

function exposureAt(altitude: number): number {
  const place = saturate((altitude + 15) / 45) * (EXPOSURE.length - 1);
  return mix(EXPOSURE[Math.floor(place)], EXPOSURE[Math.ceil(place)], place % 1);
}

/** A film's shoulder, per channel, so that orange burns out through yellow; then a gamma of 2. */
function develop(light: number): number {
  return Math.sqrt(1 - Math.exp(-light));
}
