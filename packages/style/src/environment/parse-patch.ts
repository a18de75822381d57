import type { DayCycle, LightStop } from '@alpenglow/lighting';
import { DEFAULT_LIGHT } from './defaults.ts';
import { mergeKeys } from './merge-keys.ts';
import { color, date, integer, isRecord, number, oneOf, record, refuse, span } from './parsers.ts';
import { text, type Parser } from './parsers.ts';

const share = number(0, 1);
const altitude = number(-90, 90);
const flag = oneOf(true, false);
const lightColor: Parser = (value, key) => color(value, key).slice(0, 3);

const LIGHT = {
  ambientColor: lightColor,
  ambientIntensity: share,
  sunColor: lightColor,
  sunIntensity: number(0, 8),
};

function stop(value: unknown, key: string): LightStop {
  const stated = record({ sunAltitude: altitude, ...LIGHT })(value, key);
  const sunAltitude = altitude(stated.sunAltitude, `${key}.sunAltitude`);
  return { ...DEFAULT_LIGHT, ...mergeKeys({}, stated), sunAltitude };
}

function stops(value: unknown, key: string): LightStop[] {
  if (!Array.isArray(value)) refuse(key, 'a list of stops', value);
  const parsed = Array.from(value, (each, index) => stop(each, `${key}[${index}]`));
  return parsed.sort((a, b) => a.sunAltitude - b.sunAltitude);
}

function dayCycle(value: unknown, key: string): unknown {
  if (!isRecord(value)) return oneOf('natural', 'standard', false)(value, key);
  const cycle: Partial<DayCycle> = mergeKeys({}, record({ stops, risingStops: stops })(value, key));
  return cycle.stops?.length ? cycle : refuse(`${key}.stops`, 'one stop or more', value.stops);
}

function switchable(parsers: Record<string, Parser>): Parser {
  return (value, key) => {
    if (value === false) return false;
    return isRecord(value) ? record(parsers)(value, key) : refuse(key, 'an object or false', value);
  };
}

/** Checks a whole patch, and parses its colours and dates. */
export const parsePatch: Parser<Record<string, unknown>> = record({
  sun: record({ date, azimuth: number(), altitude }),
  light: record({ dayCycle, ...LIGHT, buildingAmbient: share, prelit: flag }),
  shadows: switchable({
    strength: share,
    softness: number(0, 8),
    bias: number(0, 50),
    normalOffset: number(0, 16),
    distance: number(0, 100),
    mapSize: integer(256, 4096),
    cascades: integer(1, 4),
  }),
  sky: switchable({
    type: oneOf('atmosphere', 'gradient'),
    quality: oneOf('low', 'medium', 'high'),
    atmosphereColor: color,
    haloColor: color,
    luminance: number(0.01, 100),
    sunIntensity: number(0, 100),
    sunDisc: flag,
    skyColor: color,
    horizonColor: color,
    groundColor: color,
    horizonBlend: number(0, 90),
    shader: text,
  }),
  fog: switchable({
    color,
    highColor: color,
    spaceColor: color,
    range: span(0),
    horizonBlend: share,
    verticalRange: span(-11_000),
    starIntensity: share,
    shader: text,
  }),
});
