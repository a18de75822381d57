import { LngLatBounds, type LngLatBoundsLike } from '../geo/lng-lat-bounds.ts';
import type { LngLat } from '../geo/lng-lat.ts';
import { readNumber, readPlace } from './camera-options.ts';

export type TransformConstrainFunction = (
  center: LngLat,
  zoom: number,
) => { center: LngLat; zoom: number };

export interface CameraLimits {
  minZoom: number;
  maxZoom: number;
  minPitch: number;
  maxPitch: number;
  renderWorldCopies: boolean;
  /** The view stays inside these. */
  maxBounds: LngLatBounds | null;
  /** Replaces the rules for the centre and zoom. */
  transformConstrain: TransformConstrainFunction | null;
  /** Steps of zoom end on multiples of this, unless it is 0. */
  zoomSnap: number;
  zoomSnapOffset: number;
  /** The least and the greatest distance to which the map is drawn, in metres. */
  viewDistance: { min?: number; max?: number };
}

/** A limit that is null or undefined takes its default. */
export type LimitOptions = {
  [Key in keyof CameraLimits]?:
    | (Key extends 'maxBounds' ? LngLatBoundsLike : CameraLimits[Key])
    | null;
};

const RANGES = { Zoom: [-2, Infinity], Pitch: [0, 180] };

/** Throws on a bad limit, and names it. */
export function readLimits(options: LimitOptions): CameraLimits {
  const limits: CameraLimits = {
    minZoom: options.minZoom ?? -2,
    maxZoom: options.maxZoom ?? 22,
    minPitch: options.minPitch ?? 0,
    maxPitch: options.maxPitch ?? 85,
    renderWorldCopies: options.renderWorldCopies ?? true,
    maxBounds: options.maxBounds ? readBounds('maxBounds', options.maxBounds) : null,
    transformConstrain: options.transformConstrain ?? null,
    zoomSnap: readNumber('zoomSnap', options.zoomSnap ?? 0),
    zoomSnapOffset: readNumber('zoomSnapOffset', options.zoomSnapOffset ?? 0),
    viewDistance: { ...options.viewDistance },
  };
  const { min: nearest = 0, max: farthest = Infinity } = limits.viewDistance;
  if (!(readNumber('viewDistance.min', nearest) >= 0 && nearest <= farthest && farthest > 0)) {
    throw new Error(`viewDistance: ${nearest} to ${farthest} is not a range of metres.`);
  }
  for (const name of ['Zoom', 'Pitch'] as const) {
    const [min, max] = [limits[`min${name}`], limits[`max${name}`]];
    const [least, most] = RANGES[name];
    if (!(min <= max)) throw new Error(`min${name} (${min}) must not exceed max${name} (${max}).`);
    if (min < least) throw new Error(`min${name} (${min}) must be at least ${least}.`);
    if (max > most) throw new Error(`max${name} (${max}) must be at most ${most}.`);
  }
  return limits;
}

/** A copy whose east is not less than its west. */
export function readBounds(name: string, given: LngLatBoundsLike): LngLatBounds {
  const list = Array.isArray(given) ? given : [given?._sw, given?._ne];
  const [sw, ne] = list.length === 4 ? [list.slice(0, 2), list.slice(2)] : list;
  const corner = (place: unknown): [number, number] => readPlace(name, place as LngLat);
  return new LngLatBounds(corner(sw), corner(ne)).adjustAntiMeridian();
}

/** The zoom on the grid of `zoomSnap` that `round` picks. */
export function snapZoom(zoom: number, limits: CameraLimits, round = Math.round): number {
  const { zoomSnap, zoomSnapOffset } = limits;
  if (zoomSnap <= 0) return zoom;
  const steps = Math.round(((zoom - zoomSnapOffset) / zoomSnap) * 1e9) / 1e9;
  return round(steps) * zoomSnap + zoomSnapOffset;
}

/** The zoom after some presses of a button or key. */
export function stepZoom(zoom: number, steps: number, limits: CameraLimits): number {
  return snapZoom(zoom + steps * Math.max(1, limits.zoomSnap), limits);
}
