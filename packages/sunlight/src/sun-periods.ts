import { LAST_LIGHT } from '@alpenglow/elevation';
import { mix, sunPosition } from '@alpenglow/lighting';
import type { Landscape } from './landscape.ts';
import { MINUTE } from './sun-path.ts';
import { Viewpoint, isWithin, type Place } from './viewpoint.ts';

export interface Period {
  start: Date;
  end: Date;
}

/** Directions a degree in which the terrain's horizon, and the buildings', are found. */
const HORIZONS = 8;
const WALLS = 20;
const DEGREES_A_MINUTE = 0.2507;

/**
 * The times in which the sun's centre shows from a place, cut to `from` and `to`. It looks once a
 * minute, and finds each change to the second. Every day reuses the directions found so far.
 */
export function sunPeriods(
  landscape: Landscape,
  place: Place,
  { from, to }: { from: Date; to: Date },
): Period[] {
  const viewpoint = new Viewpoint(landscape, place);
  const horizons = new Float32Array(360 * HORIZONS + 2).fill(NaN);
  const walls = new Map<number, number[]>();
  const horizonAt = (node: number): number => {
    if (Number.isNaN(horizons[node])) horizons[node] = viewpoint.horizon(node / HORIZONS);
    return horizons[node];
  };
  const wallsAt = (node: number): number[] => {
    if (!walls.has(node)) walls.set(node, viewpoint.walls(node / WALLS));
    return walls.get(node)!;
  };
  // From a height the sea's horizon dips by about 0.032° times the root of the metres.
  const lastLight = LAST_LIGHT - 0.033 * Math.sqrt(place.height ?? 0);
  const date = new Date(0);
  let darkMinutes = 0;
  const isSunlit = (time: number): boolean => {
    date.setTime(time);
    const { azimuth, altitude } = sunPosition(date, place.lng, place.lat);
    darkMinutes = (lastLight - altitude) / DEGREES_A_MINUTE;
    if (darkMinutes > 0) return false;
    const node = Math.floor(azimuth * HORIZONS);
    const horizon = mix(horizonAt(node), horizonAt(node + 1), azimuth * HORIZONS - node);
    return altitude > horizon && !isWithin(wallsAt(Math.round(azimuth * WALLS)), altitude);
  };
  const changeBetween = (early: number, late: number, wasSunlit: boolean): Date => {
    while (late - early > 1000) {
      const middle = (early + late) / 2;
      if (isSunlit(middle) === wasSunlit) early = middle;
      else late = middle;
    }
    return new Date(late);
  };

  const periods: Period[] = [];
  const last = to.getTime();
  let start = isSunlit(from.getTime()) ? new Date(from) : undefined;
  for (let time = from.getTime(); time < last;) {
    const next = Math.min(time + Math.max(1, darkMinutes) * MINUTE, last);
    if (isSunlit(next) !== Boolean(start)) {
      const change = changeBetween(time, next, Boolean(start));
      if (start) periods.push({ start, end: change });
      start = start ? undefined : change;
      darkMinutes = 0;
    }
    time = next;
  }
  if (start && start < to) periods.push({ start, end: new Date(to) });
  return periods;
}
