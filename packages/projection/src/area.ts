import type { Surface } from './surface.ts';
import { TURN, dot, type Vec3 } from './vector.ts';
import type { View } from './view.ts';

/** A Mercator rectangle, with x0 ≤ x1 and y0 ≤ y1, between two heights in metres. */
export interface Area {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  low: number;
  high: number;
}

/** Sine and cosine of the south edge's latitude, then of the north edge's. */
const band = new Float64Array(4);

/** Writes the tightest box around an area, in the local frame: min x, y, z, then max x, y, z. */
export function areaBox(out: Float64Array, surface: Surface, area: Area): Float64Array {
  const { radius, metresPerWorld, sinLatitude, cosLatitude } = surface;
  if (!surface.curvature) {
    out[0] = (area.x0 - surface.x) * metresPerWorld;
    out[1] = (surface.y - area.y1) * metresPerWorld;
    out[2] = area.low;
    out[3] = (area.x1 - surface.x) * metresPerWorld;
    out[4] = (surface.y - area.y0) * metresPerWorld;
    out[5] = area.high;
    return out;
  }
  // The unit normal is (cos φ sin λ, cos φ₀ sin φ - sin φ₀ cos λ cos φ, sin φ₀ sin φ + cos φ₀ cos λ
  // cos φ). As cos φ ≥ 0, each part peaks at the same λ for every φ, so the two separate.
  setBand(surface, area);
  const west = surface.turnTo(area.x0);
  const east = surface.turnTo(area.x1);
  const mostCos = peakCosine(west, east, 0);
  const leastCos = -peakCosine(west, east, Math.PI);
  const northward = -sinLatitude * (sinLatitude < 0 ? mostCos : leastCos);
  const southward = sinLatitude * (sinLatitude < 0 ? leastCos : mostCos);
  out[0] = -peakInBand(0, peakCosine(west, east, -Math.PI / 2));
  out[1] = -peakInBand(-cosLatitude, southward);
  out[2] = -peakInBand(-sinLatitude, -cosLatitude * leastCos);
  out[3] = peakInBand(0, peakCosine(west, east, Math.PI / 2));
  out[4] = peakInBand(cosLatitude, northward);
  out[5] = peakInBand(sinLatitude, cosLatitude * mostCos);
  for (let i = 0; i < 6; i++) {
    const growsWithHeight = i < 3 ? out[i] < 0 : out[i] > 0;
    out[i] *= radius + (growsWithHeight ? area.high : area.low);
  }
  out[2] -= radius;
  out[5] -= radius;
  return out;
}

/**
 * Whether the sphere hides all of an area, up to its top, and all within `slack` metres of it.
 * Never on the plane.
 */
export function isBeyondHorizon(view: View, area: Area, slack = 0): boolean {
  const { surface } = view;
  const { radius } = surface;
  if (!surface.curvature) return false;
  // Two points see each other over a sphere while their own horizons overlap.
  const floor = radius + view.floor;
  const sight =
    Math.acos(Math.min(1, floor / (radius + view.eyeHeight))) +
    Math.acos(Math.min(1, floor / (radius + area.high))) +
    slack / radius;
  setBand(surface, area);
  return sight < Math.PI && peakAlong(surface, area, view.up) < Math.cos(sight);
}

/**
 * On a sphere, whether an area is wholly past one edge of the screen, even when swept by `sweep`.
 * A large area curves away inside its box, which may reach the screen when the area does not.
 */
export function isOffScreen({ surface, frustum }: View, area: Area, sweep: Vec3): boolean {
  const { radius } = surface;
  const { planes } = frustum;
  setBand(surface, area);
  for (let i = 0; i < 16; i += 4) {
    const inwards: Vec3 = [planes[i], planes[i + 1], planes[i + 2]];
    const peak = peakAlong(surface, area, inwards);
    const reach = peak * (radius + (peak > 0 ? area.high : area.low));
    const atCentre = planes[i + 3] - inwards[2] * radius;
    if (atCentre + reach + Math.max(0, dot(inwards, sweep)) < 0) return true;
  }
  return false;
}

/** The most that the unit normal reaches along a local vector, over an area whose band is set. */
function peakAlong(surface: Surface, area: Area, vector: Vec3): number {
  const { sinLatitude, cosLatitude } = surface;
  const polewards = vector[1] * cosLatitude + vector[2] * sinLatitude;
  const outwards = vector[2] * cosLatitude - vector[1] * sinLatitude;
  const phase = Math.atan2(vector[0], outwards);
  const nearest = peakCosine(surface.turnTo(area.x0), surface.turnTo(area.x1), phase);
  return peakInBand(polewards, nearest * Math.sqrt(vector[0] ** 2 + outwards ** 2));
}

function setBand(surface: Surface, area: Area): void {
  for (let i = 0; i < 4; i += 2) {
    const exp = Math.exp(surface.psiAt(i ? area.y0 : area.y1));
    band[i + 1] = 2 / (exp + 1 / exp);
    band[i] = 1 - band[i + 1] / exp;
  }
}

/** The most that a sin φ + b cos φ reaches within the band. */
function peakInBand(a: number, b: number): number {
  const risesThenFalls = a * band[1] > b * band[0] && a * band[3] < b * band[2];
  if (risesThenFalls) return Math.sqrt(a * a + b * b);
  return Math.max(a * band[0] + b * band[1], a * band[2] + b * band[3]);
}

/** The most that cos(λ - phase) reaches for λ from `west` to `east`. */
function peakCosine(west: number, east: number, phase: number): number {
  const toMiddle = (west + east) / 2 - phase;
  const gap = Math.abs(toMiddle - TURN * Math.round(toMiddle / TURN)) - (east - west) / 2;
  return gap > 0 ? Math.cos(gap) : 1;
}
