import { parse, type ColorInput } from '@alpenglow/style';
import { DAY, daySteps, sampleDays, solarDay } from '@alpenglow/sunlight';
import type { Place, SampleDay } from '@alpenglow/sunlight';

/** A day is text like "2027-06-21", or a moment within it at the map's centre. */
export interface SunHoursOptions {
  /** Of the layer and of its source. */
  id?: string;
  /** By default the day of the environment's sun, or else today. */
  date?: Date | string | null;
  /** The first and the last day of a range, which shows as the mean hours a day. */
  from?: Date | string | null;
  to?: Date | string | null;
  /** Spread evenly over `range`. */
  colors?: readonly ColorInput[] | null;
  /** Hours. By default from 0 to the length of the day. */
  range?: [min: number, max: number] | null;
  opacity?: number | null;
}

export interface SunHoursSettings {
  days: SampleDay[];
  /** sRGB in 0..1, with alpha. */
  colors: number[][];
  range: [min: number, max: number];
  opacity: number;
}

/** From shade to sun, growing lighter at every step. */
const COLORS = ['#1c1a5e', '#4b2c91', '#93358f', '#d4506b', '#f5854a', '#fdbe43', '#fdf3a0'];
const MAX_DAYS = 3660;

function colors(value: unknown, key: string): number[][] {
  if (!Array.isArray(value) || value.length < 2) {
    throw new Error(`${key} must be a list of two colours or more.`);
  }
  return Array.from(value, (color, index) => parse.color(color, `${key}[${index}]`));
}

/** Checks options, and fills in the defaults for a map centred on `place` with its sun at `now`. */
export function sunHoursSettings(
  options: SunHoursOptions,
  place: Place,
  now: Date,
): SunHoursSettings {
  const day = (value: unknown, key: string): number => {
    const isWholeDay = typeof value === 'string' && !/T/i.test(value);
    const date = parse.date(value, key);
    return isWholeDay ? date.getTime() / DAY : solarDay(date, place.lng);
  };
  const parsers = { id: parse.text, date: day, from: day, to: day, colors };
  const check = parse.record({ ...parsers, range: parse.span(0), opacity: parse.number(0, 1) });
  const stated = check(options, 'options');
  const isRange = (stated.from ?? stated.to) != null;
  if (isRange && stated.date != null) {
    throw new Error('options.date cannot be given with options.from or options.to.');
  }
  const [first, last] = (['from', 'to'] as const).map((key) =>
    isRange ? day(options[key], `options.${key}`) : day(options.date ?? now, 'options.date'),
  );
  if (last < first || last - first > MAX_DAYS) {
    throw new Error(`options.to must be from 0 to ${MAX_DAYS} days after options.from.`);
  }
  const days = sampleDays(first, last);
  const daylight = days
    .flatMap(({ day: each, share }) =>
      daySteps(place, each).map(({ altitude, hours }) => (altitude > 0 ? hours * share : 0)),
    )
    .reduce((sum, hours) => sum + hours, 0);
  return {
    days,
    colors: (stated.colors as number[][]) ?? colors(COLORS, 'colors'),
    range: (stated.range as [number, number]) ?? [0, Math.max(Math.round(daylight), 1)],
    opacity: (stated.opacity as number) ?? 0.75,
  };
}
