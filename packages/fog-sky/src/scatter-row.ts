import { RADIANS, mix, smoothstep, type Rgb } from '@alpenglow/lighting';
import { lightTable } from './light-table.ts';
import { march, type Gather } from './march.ts';
import type { Rgba, SkyOptions } from './options.ts';
import { horizonDip } from './planet.ts';
import type { SkyFrame } from './sky-frame.ts';

const STEPS = { low: 7, medium: 12, high: 32 };

/** Of the haze's phase function (Cornette and Shanks 1992). */
const MIE_ASYMMETRY = 0.76;

/**
 * Linear light that the model lacks, along a ray that the air fills: the moon and airglow at
 * night, and in twilight the high orders of scattering that make the blue hour.
 */
const SKY_GLOW: Rgb = [0.016, 0.031, 0.08];

/** The camera's settings: the sun's altitude, stops of exposure, and how strong `SKY_GLOW` is. */
const SETTINGS = [
  [-16, 10.8, 1.3],
  [-10, 10.8, 1.8],
  [-6, 9.5, 2.9],
  [-3, 7.5, 4.8],
  [0, 6, 7],
  [4, 5.25, 8],
  [12, 4.8, 9],
  [30, 4.55, 9],
];
const ORBIT_EXPOSURE = 4.4;
/** Just enough to outline the night side against space. */
const ORBIT_GLOW = 0.2;

/**
 * The lowest rays are dim and brown, so the horizon shows one from a little higher: this many
 * degrees at sunset, and by day.
 */
const LOWEST_RAY = [0.9, 2.4];

/** A map shows only the lowest sky, so the deeper blue above it is drawn down into view. */
const LOW_SKY_SQUEEZE = 0.7;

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
  const seen = elevation / stretch;
  const squeezed = seen * (1 + LOW_SKY_SQUEEZE * (1 - orbit) * (1 - seen / (Math.PI / 2)));
  const sun = sunElevation - dip;
  const lowest = mix(LOWEST_RAY[0], LOWEST_RAY[1], smoothstep(2, 20, sun / RADIANS)) * RADIANS;
  const angle = Math.hypot(squeezed, lowest * (1 - orbit) + 1e-5) - dip;
  const sine = Math.sin(angle);
  const sunSine = Math.sin(sun);
  const marched = cosineToSun(angle, sun);
  // The halo stays round, and centred on the sun as it is drawn.
  const drawn = cosineToSun(elevation - frame.dip, sunElevation - frame.dip);
  const gathers = cosines.map((each): Gather => {
    const [rayleigh, mie] = phases(drawn(each));
    return { sine: sunSine, cosine: marched(each), rayleigh, mie, radiance: [0, 0, 0] };
  });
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
  const [exposure, glow] = settingsAt(sun / RADIANS);
  const stops = mix(exposure, ORBIT_EXPOSURE, orbit);
  const gain = 2 ** stops * (sky ? sky.sunIntensity / 10 / sky.luminance : 1);
  const fill = mix(glow, ORBIT_GLOW, orbit) * opacity ** 0.7;
  const colors = gathers.map(({ radiance }) => {
    // The blue would turn the gold around a low sun to pink.
    const gold = Math.max(radiance[0] - radiance[2], 0) * gain;
    const blue = fill / (1 + 0.8 * gold * gold);
    // Three wavelengths make that gold greener than a spectrum does.
    radiance[1] *= 1 - (0.35 * gold) / (1 + gold + radiance[2] * gain);
    for (let c = 0; c < 3; c++) radiance[c] = develop(radiance[c] * gain + SKY_GLOW[c] * blue);
    return radiance;
  });
  return { colors, opacity };
}

/** The spherical law of cosines, as a function of the cosine of the difference in azimuth. */
function cosineToSun(elevation: number, altitude: number): (azimuthCosine: number) => number {
  const upright = Math.sin(elevation) * Math.sin(altitude);
  const level = Math.cos(elevation) * Math.cos(altitude);
  return (azimuthCosine) => upright + level * azimuthCosine;
}

function phases(cosine: number): [rayleigh: number, mie: number] {
  const g = MIE_ASYMMETRY;
  const rayleigh = (3 * (1 + cosine * cosine)) / (16 * Math.PI);
  const base = 1 + g * g - 2 * g * cosine;
  return [rayleigh, (rayleigh * 2 * (1 - g * g)) / ((2 + g * g) * base * Math.sqrt(base))];
}

function tint([red, green, blue, alpha]: Rgba): Rgb {
  return [red * alpha, green * alpha, blue * alpha];
}

function settingsAt(altitude: number): [exposure: number, glow: number] {
  const low = SETTINGS.findLast(([from]) => from <= altitude) ?? SETTINGS[0];
  const high = SETTINGS.find(([from]) => from > altitude) ?? low;
  const share = low === high ? 0 : (altitude - low[0]) / (high[0] - low[0]);
  return [mix(low[1], high[1], share), mix(low[2], high[2], share)];
}

/** A film's shoulder, per channel, so that orange burns out through yellow; then a gamma of 2. */
function develop(light: number): number {
  return Math.sqrt(1 - 1 / (1 + light + 0.4 * light * light));
}
