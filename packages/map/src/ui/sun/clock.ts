export interface Reading {
  /** YYYY-MM-DD. */
  day: string;
  minutes: number;
}

/** Gives the milliseconds by which it is ahead of UTC at a time. */
export type Clock = (time: number) => number;

export const MINUTES_PER_DAY = 1440;
const MINUTE = 60_000;
const DAY = MINUTES_PER_DAY * MINUTE;
const J2000 = Date.UTC(2000, 0, 1, 12);

/**
 * The sun is on the meridian at noon. That is four minutes a degree, plus the equation of time in
 * its two-term form, for the orbit's eccentricity and the axis's tilt (Milne 1921).
 */
export function sundial(lng: number): Clock {
  return (time) => {
    const meanAnomaly = 6.24004 + (0.01720197 * (time - J2000)) / DAY;
    const equation = -7.659 * Math.sin(meanAnomaly) + 9.863 * Math.sin(2 * meanAnomaly + 3.5932);
    return (4 * lng + equation) * MINUTE;
  };
}

export function zoneClock(timeZone: string): Clock {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (time) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes)) * MINUTE;
  };
}

export function toInstant({ day, minutes }: Reading, clock: Clock): Date {
  const face = Date.parse(day) + minutes * MINUTE;
  return new Date(face - clock(face - clock(face)));
}

/** To the minute. */
export function toReading(instant: Date, clock: Clock): Reading {
  const face = Math.round((+instant + clock(+instant)) / MINUTE) * MINUTE;
  const day = new Date(face).toISOString().split('T')[0];
  return { day, minutes: (face - Date.parse(day)) / MINUTE };
}

export const clockText = (minutes: number): string =>
  new Date(Math.floor(minutes) * MINUTE).toISOString().slice(11, 16);
