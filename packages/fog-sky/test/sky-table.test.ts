import { luminance } from '@alpenglow/lighting';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { march } from '../src/march.ts';
import { COLUMNS, ROWS, skyTable } from '../src/sky-table.ts';
import { FOG, SKY } from './options.ts';

const [TOWARDS, AWAY] = [0, COLUMNS - 1];
const [HORIZON, LOW, ZENITH] = [1, 17, ROWS - 1];

function table(altitude, options = {}) {
  const sunElevation = (altitude * Math.PI) / 180;
  const defaults = { eyeHeight: 500, curvature: 0, sky: SKY, fog: FOG, radiance: [1, 1, 1] };
  const { texels } = skyTable({ ...defaults, sunElevation, ...options });
  const at = (row, column) => [...texels.subarray(4 * (row * COLUMNS + column)).subarray(0, 4)];
  return Object.assign(at, { texels });
}

const gap = (a, b) =>
  Math.max(...Array.from(a, (value, i) => (i % 4 === 3 ? 0 : Math.abs(value - b[i]))));

test("the zenith's transmittance is that of the three columns of gas", () => {
  // Coefficient × scale height, and for ozone × half the width of its tent.
  const green = 13.2e-6 * 8000 + (6e-6 / 0.9) * 1200 + 2.25e-6 * 15_000;
  expect(march({ height: 0, sine: 1, steps: 200 })[1]).toBeCloseTo(Math.exp(-green), 4);
});

test('a ray that misses the air loses nothing', () => {
  expect(march({ height: 400_000, sine: -0.1, steps: 12 })).toEqual([1, 1, 1]);
  expect(march({ height: 400_000, sine: 0.99, steps: 12 })).toEqual([1, 1, 1]);
});

test('the noon sky is blue, and pales towards the horizon', () => {
  const sky = table(60);
  const [red, green, blue] = sky(LOW, AWAY);
  expect(green - red).toBeGreaterThan(0.08);
  expect(blue - green).toBeGreaterThan(0.08);
  expect(luminance(sky(HORIZON, AWAY))).toBeGreaterThan(luminance(sky(LOW, AWAY)) + 0.1);
});

test.each([1, -2, -4])('the horizon glows towards a sun at %d°, under a blue sky', (altitude) => {
  const sky = table(altitude);
  const [red, , blue] = sky(HORIZON, TOWARDS);
  expect(red).toBeGreaterThan(1.4 * blue);
  expect(red).toBeGreaterThan(1.3 * sky(HORIZON, AWAY)[0]);
  expect(sky(ZENITH, AWAY)[2]).toBeGreaterThan(1.4 * sky(ZENITH, AWAY)[0]);
});

test('stars come out by themselves, in a sky that is dark but not black', () => {
  for (const altitude of [60, 5, -2]) expect(table(altitude)(LOW, AWAY)[3]).toBe(0);
  const night = table(-25)(LOW, AWAY);
  expect(night[3]).toBeGreaterThan(0.5);
  expect(luminance(night)).toBeGreaterThan(0.05);
  expect(luminance(night)).toBeLessThan(0.2);
});

test('the plane keeps a blue sky from any height, and the sphere has black space over a blue limb', () => {
  expect(table(40, { eyeHeight: 2e6 })(LOW, AWAY)[2]).toBeGreaterThan(0.7);
  const orbit = table(60, { eyeHeight: 1e6, curvature: 1 });
  expect(luminance(orbit(ZENITH, AWAY))).toBeLessThan(0.01);
  expect(orbit(20, AWAY)[2]).toBeGreaterThan(orbit(20, AWAY)[0] + 0.2);
});

test('a table of fewer rows has the same low sky, and the same haze', () => {
  const options = { eyeHeight: 500, curvature: 0, sky: SKY, fog: FOG, radiance: [1, 1, 1] };
  const [whole, part] = [ROWS, 6].map((rows) => skyTable({ ...options, sunElevation: 0.1 }, rows));
  const row = ({ texels }, index) =>
    texels.subarray(4 * COLUMNS * index, 4 * COLUMNS * (index + 1));
  expect(row(part, 5)).toEqual(row(whole, 5));
  expect(row(part, 14)).toEqual(row(whole, 5));
  expect(part.haze).toEqual(whole.haze);
});

test('the sky thins with height', () => {
  const zenith = (eyeHeight) => luminance(table(30, { eyeHeight, curvature: 1 })(ZENITH, AWAY));
  expect(zenith(4000)).toBeLessThan(zenith(0) - 0.02);
  expect(zenith(150_000)).toBeLessThan(zenith(4000) / 2);
});

test('one step of the rounded sun changes the sky by less than 2%', () => {
  for (let altitude = -16; altitude < 12; altitude += 0.7) {
    expect(gap(table(altitude).texels, table(altitude + 0.05).texels)).toBeLessThan(0.02);
  }
});

test('each quality comes closer to the highest', () => {
  const at = (quality) => table(20, { sky: { ...SKY, quality } }).texels;
  expect(gap(at('medium'), at('high'))).toBeLessThan(gap(at('low'), at('high')));
  expect(gap(at('medium'), at('high'))).toBeLessThan(0.02);
});

test('the tints, the luminance and the intensity each act', () => {
  const at = (sky, column = AWAY) => table(10, { sky: { ...SKY, ...sky } })(LOW, column);
  expect(at({ atmosphereColor: [1, 0.2, 1, 1] })[1]).toBeLessThan(at({})[1] - 0.1);
  expect(at({ haloColor: [1, 1, 1, 0] }, TOWARDS)[0]).toBeLessThan(at({}, TOWARDS)[0] - 0.05);
  expect(at({ luminance: 2 })[0]).toBeLessThan(at({})[0] - 0.05);
  expect(at({ luminance: 2, sunIntensity: 20 })).toEqual(at({}));
});

test("the gradient runs between its colours, times the scene's light", () => {
  const sky = table(30, {
    sky: { ...SKY, type: 'gradient', groundColor: [1, 0, 0, 1] },
    radiance: [0.5, 0.5, 1],
  });
  expect(gap(sky(HORIZON, 5), [0.4, 0.4, 1])).toBeLessThan(1e-3);
  expect(gap(sky(ZENITH, 5), [0.1, 0.2, 0.8])).toBeLessThan(1e-3);
  expect(gap(sky(0, 5), [0.5, 0, 0])).toBeLessThan(1e-3);
});

test("the fog's three colours take the horizon, the middle and the zenith", () => {
  const fog = { ...FOG, color: [1, 0, 0, 1], highColor: [0, 1, 0, 1], spaceColor: [0, 0, 1, 1] };
  const sky = table(30, { fog });
  expect(gap(sky(HORIZON, 5), [1, 0, 0])).toBeLessThan(1e-3);
  expect(gap(sky(25, 5), [0, 1, 0])).toBeLessThan(0.02);
  expect(gap(sky(ZENITH, 5), [0, 0, 1])).toBeLessThan(1e-3);
});

test('every texel is a colour, from any height on any surface under any sun', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const heights = fc.integer({ min: 0, max: 850 }).map((n) => 10 ** (n / 100) - 1);
  const curvatures = fc.constantFrom(0, 1 / 64, 0.5, 1);
  await fc.assert(
    fc.property(between(-90, 180), heights, curvatures, (altitude, eyeHeight, curvature) =>
      table(altitude, { eyeHeight, curvature }).texels.every((value) => value >= 0 && value <= 1),
    ),
    { seed: 4, numRuns: 300 },
  );
});
