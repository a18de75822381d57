import { RADIANS, moonPosition, sunDirection, sunPosition } from '@alpenglow/lighting';
import { along, dot, normalize, scale, type Vec3 } from '@alpenglow/projection';
import type { ParsedObject } from './sky-object.ts';

/** What an object comes to, at one time and place. Directions are east, north and up. */
export interface Shape {
  object: ParsedObject;
  /** One for a disc or an image, and many, close together, for a line. */
  directions: Vec3[];
  /** The time that each direction stands for. */
  times?: number[];
  /** Makes a disc a moon that is lit from this side. */
  towardsSun?: Vec3;
  /** Makes a disc this many CSS pixels across, whatever the object's size. */
  pixels?: number;
}

const HOUR = 3_600_000;
const LONGEST_PIECE = 2 * RADIANS;
const PATH_STEPS_AN_HOUR = 8;

/** From one direction to just before another, along their great circle. */
function between(from: Vec3, to: Vec3): Vec3[] {
  const cosine = Math.min(Math.max(dot(from, to), -1), 1);
  const angle = Math.acos(cosine);
  // Opposite points are joined over the zenith.
  const via: Vec3 = cosine > 1e-9 - 1 ? to : Math.abs(from[2]) < 0.999 ? [0, 0, 1] : [0, 1, 0];
  const onwards = normalize(along(via, from, -dot(via, from)));
  const length = angle < 1e-6 ? 0 : Math.ceil(angle / LONGEST_PIECE);
  return Array.from({ length }, (_, piece) => {
    const turned = (angle * piece) / length;
    return along(scale(from, Math.cos(turned)), onwards, Math.sin(turned));
  });
}

/** The line of the solar day, with a dot at each whole hour. */
function sunPath(object: ParsedObject, date: Date, [lng, lat]: readonly number[]): Shape[] {
  const solarHour = (((date.getTime() / HOUR + lng / 15) % 24) + 24) % 24;
  const midnight = Math.round(date.getTime() / HOUR - solarHour) * HOUR;
  const length = 24 * PATH_STEPS_AN_HOUR + 1;
  const times = Array.from({ length }, (_, step) => midnight + (step * HOUR) / PATH_STEPS_AN_HOUR);
  const directions = times.map((time) => sunDirection(sunPosition(new Date(time), lng, lat)));
  const dots = times.flatMap((time, step) => {
    const pixels = 2 * object.width + 3;
    return time % HOUR ? [] : { object, directions: [directions[step]], times: [time], pixels };
  });
  return [{ object, directions, times }, ...dots];
}

export function shapesOf(object: ParsedObject, now: Date, center: readonly number[]): Shape[] {
  const date = object.date ?? now;
  switch (object.type) {
    case 'sprite':
      return [{ object, directions: [sunDirection(object)] }];
    case 'arc': {
      const ends = object.points.map(([azimuth, altitude]) => sunDirection({ azimuth, altitude }));
      const directions = ends.flatMap((end, i) =>
        ends[i + 1] ? between(end, ends[i + 1]) : [end],
      );
      return directions.length > 1 ? [{ object, directions }] : [];
    }
    case 'moon': {
      const [moon, towardsSun] = [moonPosition, sunPosition].map((position) =>
        sunDirection(position(date, center[0], center[1])),
      );
      return [{ object, directions: [moon], towardsSun }];
    }
    case 'sun-path':
      return sunPath(object, date, center);
  }
}
