import type { Sun } from '@alpenglow/lighting';
import { parse, resolveEnvironment, type Environment } from '@alpenglow/style';
import { DAY, type Place } from '@alpenglow/sunlight';

export interface SunlightOptions {
  /** By default the environment's sun, or else now. */
  date?: Date | string;
  /** Metres above the ground. */
  height?: number;
}

export interface SunPeriodsOptions extends Pick<SunlightOptions, 'height'> {
  from: Date | string;
  to: Date | string;
}

const MAX_YEARS = 10;
const height = parse.number(0, 20_000);

function placeOf({ lng, lat }: Place, stated: Record<string, unknown>): Place {
  return { lng, lat, height: (stated.height as number | undefined) ?? 0 };
}

/** With no date stated, the sun is the environment's, or else that of now. */
export function sunlightQuestion(
  at: Place,
  options: SunlightOptions,
  { sun = { date: new Date() } }: Environment,
): { place: Place; sun: Sun } {
  const stated = parse.record({ date: parse.date, height })(options, 'options');
  const environment = { sun: stated.date ? { date: stated.date as Date } : sun };
  const { azimuth, altitude } = resolveEnvironment(environment, { center: [at.lng, at.lat] }).sun!;
  return { place: placeOf(at, stated), sun: { azimuth, altitude } };
}

export function periodsQuestion(
  at: Place,
  options: SunPeriodsOptions,
): { place: Place; range: { from: Date; to: Date } } {
  const stated = parse.record({ from: parse.date, to: parse.date, height })(options, 'options');
  const [from, to] = ['from', 'to'].map((key) => parse.date(stated[key], `options.${key}`));
  const years = (to.getTime() - from.getTime()) / (366 * DAY);
  if (years < 0 || years > MAX_YEARS) {
    throw new Error(`options.to must be from 0 to ${MAX_YEARS} years after options.from.`);
  }
  return { place: placeOf(at, stated), range: { from, to } };
}
