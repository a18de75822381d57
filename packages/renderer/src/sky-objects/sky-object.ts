import { parse, type ColorInput } from '@alpenglow/style';

interface Painted {
  id: string;
  color?: ColorInput;
}

interface Sprite extends Painted {
  type: 'sprite';
  azimuth: number;
  altitude: number;
  /** Degrees across. */
  size?: number;
  /** An image of the style, which `color` tints. Without one, the sprite is a disc. */
  image?: string;
}

interface Arc extends Painted {
  type: 'arc';
  /** Joined along great circles. */
  points: readonly (readonly [azimuth: number, altitude: number])[];
  /** In CSS pixels. */
  width?: number;
}

interface Dated extends Painted {
  /** By default that of the environment's sun, or else now. */
  date?: Date | string;
}

export type SkyObject =
  | Sprite
  | Arc
  | (Dated & { type: 'moon'; size?: number })
  | (Dated & { type: 'sun-path'; width?: number });

/** An object that has been checked. It has the keys of its type. */
export interface ParsedObject {
  id: string;
  type: SkyObject['type'];
  color: number[];
  azimuth: number;
  altitude: number;
  size: number;
  image?: string;
  points: [azimuth: number, altitude: number][];
  width: number;
  date?: Date;
}

const MAX_POINTS = 10_000;
const azimuth = parse.number();
const altitude = parse.number(-90, 90);
const size = parse.number(0.01, 90);
const width = parse.number(0.1, 100);

function points(value: unknown, key: string): number[][] {
  if (!Array.isArray(value) || value.length < 2 || value.length > MAX_POINTS) {
    throw new Error(`${key} must be a list of 2 to ${MAX_POINTS} [azimuth, altitude].`);
  }
  return Array.from(value, (point, index) => [
    azimuth(point?.[0], `${key}[${index}][0]`),
    altitude(point?.[1], `${key}[${index}][1]`),
  ]);
}

const TYPES = {
  sprite: {
    required: { azimuth, altitude },
    optional: { size, image: parse.text },
    color: 'white',
  },
  arc: { required: { points }, optional: { width }, color: 'white' },
  moon: { required: {}, optional: { size, date: parse.date }, color: '#fffbee' },
  'sun-path': { required: {}, optional: { width, date: parse.date }, color: '#ffb52e' },
};

/** Throws an error that names the key at fault. */
export function parseSkyObject(object: SkyObject): ParsedObject {
  const key = 'skyObject';
  const type = parse.oneOf(...Object.keys(TYPES));
  const { optional, color, ...own } = TYPES[type(object?.type, `${key}.type`) as SkyObject['type']];
  const required: Record<string, parse.Parser> = { id: parse.text, ...own.required };
  const stated = parse.record({ type, ...required, ...optional, color: parse.color })(object, key);
  for (const name in required)
    if (stated[name] == null) required[name](undefined, `${key}.${name}`);
  stated.color ??= parse.color(color, key);
  stated.size ??= 2;
  stated.width ??= 2;
  return stated as unknown as ParsedObject;
}
