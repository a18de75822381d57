import { LAST_LIGHT } from '@alpenglow/elevation';
import { sunPosition, type Sun } from '@alpenglow/lighting';
import type { Place } from './viewpoint.ts';

export const MINUTE = 60_000;
export const DAY: number = 1440 * MINUTE;

export interface SunStep extends Sun {
  hours: number;
}

/** A day that stands for this share of a range. Days count from 1 January 1970. */
export interface SampleDay {
  day: number;
  share: number;
}

const STEP = 6 * MINUTE;

/** Mean solar time is ahead of UTC by this many milliseconds for each degree east. */
const PER_DEGREE = DAY / 360;

/** The day that it is at a longitude, by mean solar time. */
export function solarDay(date: Date, lng: number): number {
  return Math.floor((date.getTime() + lng * PER_DEGREE) / DAY);
}

/** The sun in the middle of each step of a solar day. No step spans sunrise or sunset. */
export function daySteps({ lng, lat }: Place, day: number): SunStep[] {
  const midnight = day * DAY - lng * PER_DEGREE;
  const sunAt = (time: number): Sun => sunPosition(new Date(midnight + time), lng, lat);
  const steps: SunStep[] = [];
  const add = (start: number, length: number): void => {
    const sun = sunAt(start + length / 2);
    if (sun.altitude > LAST_LIGHT) steps.push({ ...sun, hours: length / 60 / MINUTE });
  };
  for (let start = 0; start < DAY; start += STEP) {
    const [before, after] = [sunAt(start).altitude, sunAt(start + STEP).altitude];
    const first = before * after < 0 ? (STEP * before) / (before - after) : STEP;
    add(start, first);
    if (first < STEP) add(start + first, STEP - first);
  }
  return steps;
}

/** Degrees, within 1°. It only has to sort days. */
function declination(day: number): number {
  const sinceSolstice = ((day + 10.3) / 365.2422) * 2 * Math.PI;
  return -23.44 * Math.cos(sinceSolstice + 0.0334 * Math.sin(sinceSolstice - 0.21));
}

/**
 * Days that stand for all from `first` to `last`. The sun's path depends only on its declination,
 * so there is one for each 3° of that, and at most 16.
 */
export function sampleDays(first: number, last: number): SampleDay[] {
  const days = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const alike = Map.groupBy(days, (day) => Math.floor(declination(day) / 3));
  return Array.from(alike.values(), (members) => {
    const mean = members.reduce((sum, day) => sum + declination(day), 0) / members.length;
    const miss = (day: number): number => Math.abs(declination(day) - mean);
    const day = members.reduce((best, each) => (miss(each) < miss(best) ? each : best));
    return { day, share: members.length / days.length };
  });
}

/** The lowest sun in each 2° of azimuth between two times: all that decides what can shade. */
export function lowestSuns(place: Place, { from, to }: { from: Date; to: Date }): Sun[] {
  const [start, end] = [from.getTime(), to.getTime()];
  const sunAt = (time: number): Sun => sunPosition(new Date(time), place.lng, place.lat);
  const suns: Sun[] = [];
  if (end - start < DAY) {
    for (let time = start; time < end + STEP; time += STEP) suns.push(sunAt(Math.min(time, end)));
  } else {
    const [first, last] = [solarDay(from, place.lng), solarDay(to, place.lng)];
    for (const { day } of [{ day: first }, { day: last }, ...sampleDays(first, last)]) {
      suns.push(...daySteps(place, day));
    }
  }
  const risen = suns.filter(({ altitude }) => altitude > LAST_LIGHT);
  const sectors = Map.groupBy(risen, ({ azimuth }) => Math.floor(azimuth / 2));
  return Array.from(sectors.values(), (members) =>
    members.reduce((low, sun) => (sun.altitude < low.altitude ? sun : low)),
  );
}
