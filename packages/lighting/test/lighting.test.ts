import { build } from 'esbuild';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  DAY_CYCLES,
  brightness,
  dayCycleLight,
  directShare,
  groundRadiance,
  lightUniforms,
  luminance,
  sunDirection,
  sunPosition,
} from '../src/index.ts';
import { STANDARD_RADIANCES, STANDARD_SHARES } from './pinned.ts';

const standard = (altitude, rising = false) => dayCycleLight(DAY_CYCLES.standard, altitude, rising);
const natural = (altitude) => dayCycleLight(DAY_CYCLES.natural, altitude, false);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const altitudes = (from, to) => Array.from({ length: (to - from) * 4 + 1 }, (_, i) => from + i / 4);

describe('the sun', () => {
  test.each([
    ['2026-06-21T10:00Z', 8.5417, 47.3769, 136.2, 60.35, 0.03],
    ['2026-06-21T12:00Z', 2.35, 48.86, 184.04, 64.53, 0.1],
    ['2026-08-14T07:30Z', 5.719, 45.188, 99.09, 29.07, 0.1],
  ])('stands where the almanac has it at %s', (date, lng, lat, azimuth, altitude, tolerance) => {
    const sun = sunPosition(new Date(date), lng, lat);
    expect(Math.abs(sun.azimuth - azimuth)).toBeLessThan(tolerance);
    expect(Math.abs(sun.altitude - altitude)).toBeLessThan(tolerance);
  });

  test('gives Tromsø its midnight sun and its polar night', () => {
    for (let hour = 0; hour < 24; hour++) {
      const at = (month) => sunPosition(new Date(Date.UTC(2026, month, 21, hour)), 18.96, 69.65);
      expect(at(5).altitude).toBeGreaterThan(0);
      expect(at(11).altitude).toBeLessThan(0);
    }
  });

  test('has a direction with x east, y north and z up', () => {
    expect(sunDirection({ azimuth: 90, altitude: 30 })).toEqual(near([0.866, 0, 0.5], 3));
    expect(sunDirection({ azimuth: 180, altitude: 0 })).toEqual(near([0, -1, 0], 9));
  });

  test('costs next to nothing over suncalc when it is imported alone', async () => {
    const sizeOf = async (contents) => {
      const stdin = { contents, resolveDir: import.meta.dirname };
      const options = { bundle: true, format: 'esm', minify: true, write: false };
      return (await build({ stdin, ...options })).outputFiles[0].text.length;
    };
    const ours = await sizeOf("export { sunPosition } from '../src/index.ts'");
    expect(ours - (await sizeOf("export { getPosition } from 'suncalc'"))).toBeLessThan(100);
  });
});

describe('the standard cycle', () => {
  const darkNight = { ...standard(-9), ambientColor: [0, 0.0843, 0.22] };

  test.each([
    ['day at 70°', standard(70), 70, 0.4778],
    ['day at 38°', standard(38), 38, 0.4422],
    ['dawn held to 40°', standard(5, true), 40, 0.3961],
    ['dusk at 10°', standard(10), 10, 0.0269],
    ['night', standard(-20), -20, 0.019],
    ['a moonless night', darkNight, -20, 0.0021],
    ['that night, lit from 30°', darkNight, 30, 0.007],
    ['that night, lit from 70°', darkNight, 70, 0.0136],
  ])('has the known brightness for %s', (_, light, altitude, expected) => {
    expect(brightness(light, altitude)).toBeCloseTo(expected, 4);
  });

  test('has the known brightness through the dawn', () => {
    expect([3, 12].map((h) => brightness(standard(h, true), h))).toEqual(near([0.329, 0.345], 3));
  });

  test.each(STANDARD_SHARES)('has the known direct shares at %d°', (altitude, setting, rising) => {
    expect(directShare(standard(altitude), altitude)).toBeCloseTo(setting, 3);
    expect(directShare(standard(altitude, true), altitude)).toBeCloseTo(rising, 3);
  });

  test.each(STANDARD_RADIANCES)('has the known radiance at %d°', (altitude, expected) => {
    expect(groundRadiance(standard(altitude), altitude)).toEqual(near(expected, 3));
  });

  test('gives its presets exactly where it is flat', () => {
    expect(standard(7)).toEqual({
      ambientColor: [0.2117, 0.243, 0.3683],
      ambientIntensity: 0.8,
      sunColor: [0.9952, 0.76, 0.5248],
      sunIntensity: 0.2,
    });
    expect(standard(-90)).toEqual(standard(-9));
    expect(standard(90)).toEqual(standard(38));
  });
});

describe('a custom cycle', () => {
  const stop = (sunAltitude, level) => ({
    sunAltitude,
    ambientColor: [level, level, level],
    ambientIntensity: level,
    sunColor: [1, 1, 1],
    sunIntensity: level,
  });

  test('eases between its stops in linear light', () => {
    const light = dayCycleLight({ stops: [stop(0, 0), stop(40, 1)] }, 10, true);
    expect(light.ambientIntensity).toBe(0.15625);
    expect(light.ambientColor[0]).toBeCloseTo(0.4301, 4);
  });

  test('has no direct share when there is no light', () => {
    expect(directShare(stop(0, 0), 30)).toBe(0);
  });

  test('is refused with no stops', () => {
    expect(() => dayCycleLight({ stops: [] }, 0, false)).toThrow('at least one stop');
  });
});

describe('the natural cycle', () => {
  const sunlit = (altitude) => groundRadiance(natural(altitude), altitude);
  const shaded = (altitude) => groundRadiance({ ...natural(altitude), sunIntensity: 0 }, altitude);

  test("keeps the style's colours within 3% above 38°", () => {
    for (const h of altitudes(38, 90)) expect(Math.min(...sunlit(h))).toBeGreaterThan(0.97);
  });

  test('lets a shadow take at least 25% off above 10°', () => {
    const mean = ([red, green, blue]) => (red + green + blue) / 3;
    for (const h of altitudes(10, 90)) {
      expect(luminance(shaded(h)) / luminance(sunlit(h))).toBeLessThan(0.75);
      expect(mean(shaded(h)) / mean(sunlit(h))).toBeLessThan(0.75);
    }
  });

  test('is warm under a low sun, and cool in the shade', () => {
    for (const h of altitudes(3, 20)) expect(sunlit(h)[0] / sunlit(h)[2]).toBeGreaterThan(1.08);
    for (const h of altitudes(-30, 90)) {
      const [red, green, blue] = shaded(h);
      expect(red).toBeLessThan(green);
      expect(green).toBeLessThan(blue);
    }
  });

  test('has a night that is dark but legible', () => {
    for (const h of altitudes(-90, -12)) {
      expect(luminance(sunlit(h))).toBeGreaterThan(0.2);
      expect(luminance(sunlit(h))).toBeLessThan(0.3);
    }
  });

  test('brightens steadily as the sun climbs', () => {
    for (const h of altitudes(-20, 89)) {
      const change = luminance(sunlit(h + 0.25)) - luminance(sunlit(h));
      expect(change).toBeGreaterThan(-0.002);
      expect(change).toBeLessThan(0.02);
    }
  });
});

test('any light gives finite uniforms', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const color = fc.tuple(between(0, 1), between(0, 1), between(0, 1));
  const lights = fc.record({
    ambientColor: color,
    ambientIntensity: between(0, 1),
    sunColor: color,
    sunIntensity: between(0, 8),
    prelit: fc.boolean(),
  });
  const suns = fc.record({ azimuth: between(0, 360), altitude: between(-90, 90) });
  await fc.assert(
    fc.property(lights, suns, (light, sun) =>
      Object.values(lightUniforms(light, sun)).flat().every(Number.isFinite),
    ),
    { seed: 1, numRuns: 500 },
  );
});
