import * as fc from 'fast-check';
import { getMoonPosition } from 'suncalc';
import { expect, test } from 'vitest';
import { moonPosition, starFrame, sunDirection, sunPosition } from '../src/index.ts';

const turn = (m, [x, y, z]) =>
  [0, 1, 2].map((axis) => m[axis] * x + m[3 + axis] * y + m[6 + axis] * z);
const near = (vector) => vector.map((part) => expect.closeTo(part, 2));

test('the pole of the stars stands in the north, as high as the latitude', () => {
  const pole = turn(starFrame(new Date('2026-08-01T22:00Z'), 11, 47), [0, 0, 1]);
  expect(pole).toEqual(near(sunDirection({ azimuth: 0, altitude: 47 })));
});

test('at the March equinox, the sun is where right ascension starts', () => {
  const equinox = new Date('2026-03-20T14:46Z');
  const origin = turn(starFrame(equinox, 11, 47), [1, 0, 0]);
  expect(origin).toEqual(near(sunDirection(sunPosition(equinox, 11, 47))));
});

test("the moon is within 0.5° of suncalc's, where the air bends little", async () => {
  const dates = fc.date({
    min: new Date('1980-01-01'),
    max: new Date('2060-01-01'),
    noInvalidDate: true,
  });
  const degrees = (max) => fc.integer({ min: -max, max });
  await fc.assert(
    fc.property(dates, degrees(180), degrees(89), (date, lng, lat) => {
      const fine = getMoonPosition(date, lat, lng);
      fc.pre(fine.altitude > 10);
      const [a, b] = [moonPosition(date, lng, lat), fine].map(sunDirection);
      return Math.hypot(...a.map((part, axis) => part - b[axis])) < (0.5 * Math.PI) / 180;
    }),
    { seed: 7, numRuns: 1000 },
  );
});
