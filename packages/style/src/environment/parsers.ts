import { Color } from '@maplibre/maplibre-gl-style-spec';
import type { Rgba } from './environment.ts';

/** Returns a checked copy of `value`, or throws an error that names `key`. */
export type Parser<Value = unknown> = (value: unknown, key: string) => Value;

export function refuse(key: string, expected: string, value: unknown): never {
  const plain = typeof value !== 'string' && !Array.isArray(value) && !isRecord(value);
  throw new Error(
    `${key} must be ${expected}, not ${plain ? String(value) : JSON.stringify(value)}.`,
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function isWithin(value: unknown, min: number, max: number): value is number {
  return Number.isFinite(value) && (value as number) >= min && (value as number) <= max;
}

export function number(min = -Infinity, max = Infinity): Parser<number> {
  const expected = max === Infinity ? 'a finite number' : `a number from ${min} to ${max}`;
  return (value, key) => (isWithin(value, min, max) ? value : refuse(key, expected, value));
}

export function integer(min: number, max: number): Parser<number> {
  return (value, key) =>
    isWithin(value, min, max) && Number.isInteger(value)
      ? value
      : refuse(key, `a whole number from ${min} to ${max}`, value);
}

export function text(value: unknown, key: string): string {
  return typeof value === 'string' ? value : refuse(key, 'text', value);
}

export function oneOf(...choices: unknown[]): Parser {
  const expected = choices.map((choice) => JSON.stringify(choice)).join(' or ');
  return (value, key) => (choices.includes(value) ? value : refuse(key, expected, value));
}

export function span(min: number): Parser<number[]> {
  return (value, key) =>
    Array.isArray(value) &&
    value.length === 2 &&
    isWithin(value[0], min, Infinity) &&
    isWithin(value[1], value[0], Infinity)
      ? [value[0], value[1]]
      : refuse(key, `[start, end] with ${min} ≤ start ≤ end`, value);
}

function cssColor(value: unknown): Rgba | undefined {
  return typeof value === 'string'
    ? (Color.parse(value)?.rgb.slice() as Rgba | undefined)
    : undefined;
}

export function color(value: unknown, key: string): Rgba {
  if (Array.isArray(value) && value.length < 5) {
    const [red, green, blue, alpha = 1] = value;
    const rgba: Rgba = [red, green, blue, alpha];
    if (rgba.every((channel) => isWithin(channel, 0, 1))) return rgba;
  }
  return cssColor(value) ?? refuse(key, 'a CSS colour or [r, g, b, a?] in 0..1', value);
}

/** A time with no offset would mean a different sun on each reader's machine. */
const ISO_DATE = /^(\d{4}-\d\d-(\d\d))(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/i;

export function date(value: unknown, key: string): Date {
  const match = typeof value === 'string' && ISO_DATE.exec(value);
  // Date reads 30 February as a day in March.
  if (value instanceof Date || (match && new Date(match[1]).getUTCDate() === Number(match[2]))) {
    const parsed = new Date(value as Date | string);
    if (Number.isFinite(parsed.getTime())) return parsed;
  }
  return refuse(key, 'a valid Date, or ISO text with an offset like "2027-06-21T18:30Z"', value);
}

/** Parses the keys that `value` states. A `null` is kept, for the caller to reset that key. */
export function record(parsers: Record<string, Parser>): Parser<Record<string, unknown>> {
  return (value, key) => {
    if (!isRecord(value)) refuse(key, 'an object', value);
    const parsed: Record<string, unknown> = {};
    for (const [name, each] of Object.entries(value)) {
      if (!Object.hasOwn(parsers, name)) {
        throw new Error(`${key}.${name} is unknown. Use ${Object.keys(parsers).join(', ')}.`);
      }
      if (each !== undefined)
        parsed[name] = each === null ? null : parsers[name](each, `${key}.${name}`);
    }
    return parsed;
  };
}
