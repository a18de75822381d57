import { sunPosition } from '@alpenglow/lighting';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayTrack } from '../src/day-track.ts';
import { clockText, toInstant, toSolarTime } from '../src/solar-time.ts';

const day = fc
  .date({ min: new Date('2000-01-01'), max: new Date('2050-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));
const lng = fc.integer({ min: -180, max: 180 });

test('at solar noon the sun is due south', async () => {
  await fc.assert(
    fc.property(day, lng, (day, lng) => {
      const { azimuth } = sunPosition(toInstant({ day, minutes: 720 }, lng), lng, 60);
      expect(Math.abs(azimuth - 180)).toBeLessThan(0.5);
    }),
    { seed: 1 },
  );
});

test('solar time survives the trip to an instant and back', async () => {
  await fc.assert(
    fc.property(day, fc.nat(1439), lng, (day, minutes, lng) => {
      expect(toSolarTime(toInstant({ day, minutes }, lng), lng)).toEqual({ day, minutes });
    }),
    { seed: 1 },
  );
});

test('the clock reads hours and whole minutes', () => {
  expect([0, 545.9, 1439].map(clockText)).toEqual(['00:00', '09:05', '23:59']);
});

test('the track runs from night through twilight to day, except under the midnight sun', () => {
  const phases = (...place) => [...new Set(dayTrack(...place).match(/(?<=--)\w+/g))];
  expect(phases('2027-03-20', 10, 47)).toEqual(['night', 'dusk', 'twilight', 'golden', 'day']);
  expect(phases('2027-06-21', 10, 85)).toEqual(['day']);
});
