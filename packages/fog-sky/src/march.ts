import type { Rgb } from '@alpenglow/lighting';
import { AIR_DEPTH, RADIUS } from './planet.ts';

// Per metre at full density, after Hillaire 2020, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique", table 1. His red is 680 nm, which turns twilight purple, so
// red is moved towards the sRGB primary, where ozone absorbs most.
const RAYLEIGH: Rgb = [6.2e-6, 13.2e-6, 31e-6];
const OZONE: Rgb = [2.3e-6, 2.25e-6, 0.08e-6];
const MIE = 6e-6;
const MIE_ALBEDO = 0.9;

/** The size of a `LightTable`: heights, by sines of the sun's altitude. */
export const HEIGHTS = 16;
export const SINES = 48;

/** What reaches a point of the air from a sun of irradiance 1, as red, green and blue. */
export interface LightTable {
  direct: Float32Array;
  /** Radiance that has been scattered before, taken as equal from all sides. */
  scattered: Float32Array;
}

/** Nodes crowd near the ground, and near sunset. */
export function heightAtNode(node: number): number {
  return AIR_DEPTH * (node / (HEIGHTS - 1)) ** 2;
}

export function sineAtNode(node: number): number {
  const spread = (2 * node) / (SINES - 1) - 1;
  return spread / (5 - 4 * Math.abs(spread));
}

export interface Ray {
  height: number;
  /** Of its elevation. */
  sine: number;
  steps: number;
}

/** One sun for which a ray gathers light. Many share the work of one march. */
export interface Gather {
  /** Of the sun's altitude at the ray's start. */
  sine: number;
  /** Of the angle between the ray and the sun. */
  cosine: number;
  /** The phase functions at that angle. */
  rayleigh: number;
  mie: number;
  /** The march adds to this. */
  radiance: Rgb;
}

export interface Gathering {
  table: LightTable;
  gathers: Gather[];
  rayleighTint?: Rgb;
  mieTint?: Rgb;
}

const WHITE: Rgb = [1, 1, 1];

/** Follows a ray to the ground or out of the air, and returns its transmittance. */
export function march({ height, sine, steps }: Ray, gathering?: Gathering): Rgb {
  const { rayleighTint = WHITE, mieTint = WHITE } = gathering ?? {};
  const transmittance: Rgb = [1, 1, 1];
  const rayleigh: Rgb = [0, 0, 0];
  const mie: Rgb = [0, 0, 0];

  // Positions are measured along the ray from where it passes nearest to the planet's centre.
  const eyeRadius = RADIUS + height;
  const eye = eyeRadius * sine;
  const passSquared = eyeRadius * eyeRadius - eye * eye;
  const exit = Math.sqrt((RADIUS + AIR_DEPTH) ** 2 - passSquared);
  const start = Math.max(eye, -exit);
  const end = sine < 0 && passSquared < RADIUS ** 2 ? -Math.sqrt(RADIUS ** 2 - passSquared) : exit;
  if (!(start < end)) return transmittance;

  // Steps grow quadratically away from the lowest point, where the air is densest.
  const lowest = Math.min(Math.max(start, 0), end);
  const first = -Math.sqrt(lowest - start);
  const stride = (Math.sqrt(end - lowest) - first) / steps;
  let from = start;
  for (let step = 1; step <= steps; step++) {
    const root = first + stride * step;
    const length = lowest + root * Math.abs(root) - from;
    const middle = from + length / 2;
    from += length;
    const radius = Math.sqrt(passSquared + middle * middle);
    const level = radius - RADIUS;
    const air = Math.exp(-level / 8000);
    const haze = MIE * Math.exp(-level / 1200);
    const ozone = Math.max(0, 1 - Math.abs(level - 25_000) / 15_000);
    for (let c = 0; c < 3; c++) {
      const extinction = RAYLEIGH[c] * air + haze / MIE_ALBEDO + OZONE[c] * ozone;
      // The transmittance's exact integral over a step of even air (Hillaire 2015).
      const lost = transmittance[c] * (1 - Math.exp(-extinction * length));
      transmittance[c] -= lost;
      rayleigh[c] = (lost / extinction) * RAYLEIGH[c] * air * rayleighTint[c];
      mie[c] = (lost / extinction) * haze * mieTint[c];
    }
    if (gathering) gather(gathering, { eyeRadius, radius, distance: middle - eye, rayleigh, mie });
  }
  return transmittance;
}

interface Step {
  eyeRadius: number;
  radius: number;
  distance: number;
  /** The share of the light at this step that each kind of scattering sends to the eye. */
  rayleigh: Rgb;
  mie: Rgb;
}

function gather({ table, gathers }: Gathering, step: Step): void {
  const { direct, scattered } = table;
  const { eyeRadius, radius, distance, rayleigh, mie } = step;
  const row = Math.sqrt(Math.max(radius - RADIUS, 0) / AIR_DEPTH) * (HEIGHTS - 1.0001);
  const up = row % 1;
  for (const each of gathers) {
    const sine = (eyeRadius * each.sine + distance * each.cosine) / radius;
    const column = ((2.5 * sine) / (1 + 4 * Math.abs(sine)) + 0.5) * (SINES - 1.0001);
    const across = column - (column | 0);
    const node = 3 * ((row | 0) * SINES + (column | 0));
    for (let c = 0; c < 3; c++) {
      const phased = rayleigh[c] * each.rayleigh + mie[c] * each.mie;
      each.radiance[c] +=
        bilinear(direct, node + c, across, up) * phased +
        bilinear(scattered, node + c, across, up) * (rayleigh[c] + mie[c]);
    }
  }
}

function bilinear(values: Float32Array, low: number, across: number, up: number): number {
  const high = low + 3 * SINES;
  const below = values[low] + (values[low + 3] - values[low]) * across;
  const above = values[high] + (values[high + 3] - values[high]) * across;
  return below + (above - below) * up;
}
