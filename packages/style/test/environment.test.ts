import { DAY_CYCLES, dayCycleLight } from '@alpenglow/lighting';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  StyleEnvironment,
  patchEnvironment,
  resolveEnvironment,
} from '../src/environment/index.ts';

const ZURICH = [8.5417, 47.3769];
const sun = { azimuth: 200, altitude: 10 };
const date = '2026-06-21T10:00Z';
const patched = (...patches) => patches.reduce((all, patch) => patchEnvironment(all, patch), {});
const resolved = (patch, style = {}) =>
  resolveEnvironment(patched(patch), { center: ZURICH, style: new StyleEnvironment(style) });

describe('a patch', () => {
  test('merges by key', () => {
    expect(
      patched({ sun, shadows: { bias: 2 } }, { sun: { altitude: 5 }, shadows: { softness: 3 } }),
    ).toEqual({
      sun: { azimuth: 200, altitude: 5 },
      shadows: { bias: 2, softness: 3 },
    });
  });

  test('resets a key, a group or everything with null, and passes over undefined', () => {
    const start = { sun, shadows: { bias: 2, softness: 3 } };
    expect(patched(start, { shadows: { bias: null } }).shadows).toStrictEqual({ softness: 3 });
    expect(patched(start, { shadows: null })).toStrictEqual({ sun });
    expect(patched(start, null)).toStrictEqual({});
    expect(patched(start, { sun: undefined, shadows: { bias: undefined } })).toStrictEqual(start);
  });

  test('replaces a direction with a date, and a date with a direction', () => {
    expect(patched({ sun }, { sun: { date } }).sun).toStrictEqual({ date: new Date(date) });
    expect(patched({ sun: { date } }, { sun }).sun).toStrictEqual(sun);
    expect(patched({ sun: { date } }, { sun: { altitude: 0 } }).sun).toStrictEqual({ altitude: 0 });
  });

  test('turns a group off and on again', () => {
    expect(patched({ fog: { starIntensity: 1 } }, { fog: false }).fog).toBe(false);
    expect(patched({ fog: false }, { fog: {} }).fog).toEqual({});
  });

  test('is copied, so that later changes to it do nothing', () => {
    const patch = { sun: { date: new Date(date) }, fog: { range: [1, 2] } };
    const environment = patched(patch);
    patch.sun.date.setTime(0);
    patch.fog.range[0] = 0;
    expect(environment).toEqual({ sun: { date: new Date(date) }, fog: { range: [1, 2] } });
  });

  test.each(['2026-06-21T12:00+02:00', '2026-06-21T10:00:00.000Z', '2026-06-21T05:00-0500'])(
    'reads %s',
    (text) => {
      expect(patched({ sun: { date: text } }).sun.date.getTime()).toBe(Date.UTC(2026, 5, 21, 10));
    },
  );

  test('reads colours as CSS or as numbers, without premultiplying them', () => {
    const { fog, light } = patched({
      fog: { color: 'rgba(255, 0, 51, 0.5)', highColor: [0, 0.5, 1] },
      light: { sunColor: '#f00' },
    });
    expect(fog).toEqual({ color: [1, 0, 0.2, 0.5], highColor: [0, 0.5, 1, 1] });
    expect(light).toEqual({ sunColor: [1, 0, 0] });
  });

  test.each([
    ['sun.date', { sun: { date: new Date(NaN) } }],
    ['sun.date', { sun: { date: '2027-06-21T18:30' } }],
    ['sun.date', { sun: { date: '2027-02-30T12:00Z' } }],
    ['sun.date', { sun: { date: '2027-06-21T25:00Z' } }],
    ['sun.date', { sun: { date: 'June 21, 2027' } }],
    ['sun.date', { sun: { date: 1e12 } }],
    ['sun.altitude', { sun: { altitude: 91 } }],
    ['sun.azimuth', { sun: { azimuth: Infinity } }],
    ['sun', { sun: new Date() }],
    ['light.dayCycle', { light: { dayCycle: 'noon' } }],
    ['light.dayCycle.stops', { light: { dayCycle: { stops: [] } } }],
    [
      'light.dayCycle.stops[1].sunAltitude',
      { light: { dayCycle: { stops: [{ sunAltitude: 0 }, {}] } } },
    ],
    [
      'light.dayCycle.risingStops[0].sunColor',
      { light: { dayCycle: { risingStops: [{ sunColor: 'reddish' }] } } },
    ],
    ['light.ambientIntensity', { light: { ambientIntensity: 1.1 } }],
    ['light.prelit', { light: { prelit: 1 } }],
    ['shadows', { shadows: true }],
    ['shadows.strength', { shadows: { strength: '1' } }],
    ['shadows.cascades', { shadows: { cascades: 1.5 } }],
    ['shadows.mapSize', { shadows: { mapSize: 8192 } }],
    ['sky.type', { sky: { type: 'cloudy' } }],
    ['sky.skyColor', { sky: { skyColor: [255, 0, 0] } }],
    ['fog.range', { fog: { range: [8, 1] } }],
    ['fog.colour', { fog: { colour: 'red' } }],
    ['constructor', { constructor: {} }],
  ])('with a bad %s throws, naming it, and changes nothing', (key, patch) => {
    const current = patched({ sun });
    expect(() => patchEnvironment(current, patch)).toThrow(`environment.${key} `);
    expect(current).toEqual({ sun });
  });

  test('of any JSON is either taken or refused by name', async () => {
    const keys = fc.constantFrom(
      'date',
      'altitude',
      'dayCycle',
      'color',
      'range',
      'mapSize',
      'type',
    );
    const groups = fc.constantFrom('sun', 'light', 'shadows', 'sky', 'fog');
    await fc.assert(
      fc.property(groups, keys, fc.jsonValue(), (group, key, value) => {
        try {
          return typeof resolved({ sun, [group]: { [key]: value } }) === 'object';
        } catch (error) {
          return error.message.startsWith(`environment.${group}.${key}`);
        }
      }),
      { seed: 3, numRuns: 1000 },
    );
  });
});

describe('the resolved environment', () => {
  test('is all off with no sun, whatever the style says', () => {
    const patch = { shadows: { bias: 2 }, light: { sunIntensity: 2 } };
    expect(resolved(patch, { sky: { 'sky-color': 'red' } })).toStrictEqual({
      shadows: false,
      sky: false,
      fog: false,
    });
  });

  test('has a sky or a fog with no sun when the app asks', () => {
    expect(resolved({ sky: {} })).toMatchObject({ sky: { type: 'atmosphere' }, fog: false });
    expect(resolved({ fog: { range: [1, 2] } })).toMatchObject({
      sky: false,
      fog: { range: [1, 2] },
    });
  });

  test('turns everything on with a sun', () => {
    const { light, shadows, sky, fog } = resolved({ sun });
    expect(light).toMatchObject({ dayCycle: 'natural', ...dayCycleLight(DAY_CYCLES.natural, 10) });
    expect(shadows).toEqual({
      strength: 1,
      softness: 1,
      bias: 1,
      normalOffset: 1.5,
      distance: 4.5,
      mapSize: 2048,
      cascades: 2,
    });
    expect(sky).toMatchObject({ type: 'atmosphere', sunDisc: true });
    expect(fog).toMatchObject({ verticalRange: [0, 0] });
  });

  test("finds a date's sun at the map's centre", () => {
    expect(resolved({ sun: { date } }).sun).toEqual({
      azimuth: expect.closeTo(136.2, 1),
      altitude: expect.closeTo(60.35, 1),
      date: new Date(date),
    });
  });

  test('takes the rising stops while the sun is in the east, however its azimuth is written', () => {
    const intensity = (azimuth) =>
      resolved({ sun: { azimuth, altitude: 5 }, light: { dayCycle: 'standard' } }).light
        .sunIntensity;
    expect([90, 450, 270, -90].map(intensity)).toEqual([0.5, 0.5, 0.2, 0.2]);
  });

  test('follows custom stops in any order', () => {
    const stops = [
      { sunAltitude: 20, sunIntensity: 3 },
      { sunAltitude: 0, sunIntensity: 1 },
    ];
    expect(resolved({ sun, light: { dayCycle: { stops } } }).light.sunIntensity).toBe(2);
  });

  test("lets a stated light replace the cycle's, and holds it all day with no cycle", () => {
    expect(resolved({ sun, light: { dayCycle: 'standard', sunIntensity: 3 } }).light).toMatchObject(
      { sunIntensity: 3, ambientIntensity: 0.8 },
    );
    const fixed = (altitude) => resolved({ sun: { altitude }, light: { dayCycle: false } }).light;
    expect(fixed(-40)).toEqual(fixed(40));
  });

  test('reads a shadow distance of 0 as the default', () => {
    expect(resolved({ sun, shadows: { distance: 0 } }).shadows.distance).toBe(4.5);
  });

  test("gives the style's stated sky colours the last word, short of the app's false", () => {
    const style = { sky: { 'sky-color': 'red', 'fog-color': 'blue' } };
    const { sky, fog } = resolved({ sun, sky: { skyColor: 'lime', horizonColor: 'black' } }, style);
    expect(sky).toMatchObject({
      type: 'gradient',
      skyColor: [1, 0, 0, 1],
      horizonColor: [0, 0, 0, 1],
    });
    expect(fog.color).toEqual([0, 0, 1, 1]);
    expect(resolved({ sun, sky: false, fog: false }, style)).toMatchObject({
      sky: false,
      fog: false,
    });
    expect(resolved({ sun, sky: { type: 'atmosphere' } }, style).sky.type).toBe('atmosphere');
  });

  test("takes no opinion from the specification's defaults", () => {
    expect(resolved({ sun }, { sky: { 'atmosphere-blend': 1 } })).toEqual(resolved({ sun }));
  });

  test('can be handed back as a patch', () => {
    for (const patch of [{ sun }, { sun: { date }, fog: { color: 'red' } }, {}]) {
      expect(resolved(resolved(patch))).toEqual(resolved(patch));
    }
  });
});
