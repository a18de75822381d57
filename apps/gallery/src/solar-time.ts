/** A reading of a sundial: the sun is on the meridian at minute 720. */
export interface SolarTime {
  /** YYYY-MM-DD. */
  day: string;
  minutes: number;
}

export const MINUTES_PER_DAY = 1440;
const MINUTE = 60_000;
const DAY = MINUTES_PER_DAY * MINUTE;
const J2000 = Date.UTC(2000, 0, 1, 12);

/**
 * Milliseconds by which a sundial is ahead of UTC: four minutes a degree, plus the equation of
 * time in its two-term form, for the orbit's eccentricity and the axis's tilt (Milne 1921).
 */
function sundialLead(time: number, lng: number): number {
  const meanAnomaly = 6.24004 + (0.01720197 * (time - J2000)) / DAY;
  const equation = -7.659 * Math.sin(meanAnomaly) + 9.863 * Math.sin(2 * meanAnomaly + 3.5932);
  return (4 * lng + equation) * MINUTE;
}

export function toInstant({ day, minutes }: SolarTime, lng: number): Date {
  const dial = Date.parse(day) + minutes * MINUTE;
  return new Date(dial - sundialLead(dial - 4 * lng * MINUTE, lng));
}

export function toSolarTime(instant: Date, lng: number): SolarTime {
  const dial = Math.round((+instant + sundialLead(+instant, lng)) / MINUTE) * MINUTE;
  const day = new Date(dial).toISOString().split('T')[0];
  return { day, minutes: (dial - Date.parse(day)) / MINUTE };
}

export const clockText = (minutes: number): string =>
  new Date(Math.floor(minutes) * MINUTE).toISOString().slice(11, 16);
