import { sunPosition } from '@alpenglow/lighting';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayTrack } from '../src/ui/sun/day-track.ts';
import { clockText, sundial, toInstant, toReading, zoneClock } from '../src/ui/sun/clock.ts';

const day = fc
  .date({ min: new Date('2000-01-01'), max: new Date('2050-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));
const lng = fc.integer({ min: -180, max: 180 });

test('at solar noon the sun is due south', async () => {
  await fc.assert(
    fc.property(day, lng, (day, lng) => {
      const { azimuth } = sunPosition(toInstant({ day, minutes: 720 }, sundial(lng)), lng, 60);
      expect(Math.abs(azimuth - 180)).toBeLessThan(0.5);
    }),
    { seed: 1 },
  );
});

test('solar time survives the trip to an instant and back', async () => {
  await fc.assert(
    fc.property(day, fc.nat(1439), lng, (day, minutes, lng) => {
      expect(toReading(toInstant({ day, minutes }, sundial(lng)), sundial(lng))).toEqual({
        day,
        minutes,
      });
    }),
    { seed: 1 },
  );
});

test('the clock reads hours and whole minutes', () => {
  expect([0, 545.9, 1439].map(clockText)).toEqual(['00:00', '09:05', '23:59']);
});

test('the track runs from night through twilight to day, except under the midnight sun', () => {
  const phases = (day, ...place) => [
    ...new Set(dayTrack(day, sundial(10), place).gradient.match(/(?<=--)\w+/g)),
  ];
  expect(phases('2027-03-20', 10, 47)).toEqual(['night', 'dusk', 'twilight', 'golden', 'day']);
  expect(phases('2027-06-21', 10, 85)).toEqual(['day']);
});

test('a time zone’s clock follows summer time', () => {
  const read = (date, zone) => toReading(new Date(date), zoneClock(zone));
  expect(read('2027-01-10T23:30Z', 'Europe/Vienna')).toEqual({ day: '2027-01-11', minutes: 30 });
  expect(read('2027-07-10T12:00Z', 'America/St_Johns').minutes).toBe(9 * 60 + 30);
  expect(read('2027-07-10T12:00Z', 'UTC').minutes).toBe(720);
});

test('in London at midsummer the sun rises at 04:43 and sets at 21:21, and at 85°N does neither', () => {
  const { Sunrise, Sunset } = dayTrack('2027-06-21', zoneClock('Europe/London'), [-0.128, 51.507]);
  expect(Math.abs(Sunrise - (4 * 60 + 43))).toBeLessThanOrEqual(2);
  expect(Math.abs(Sunset - (21 * 60 + 21))).toBeLessThanOrEqual(2);
  expect(Object.keys(dayTrack('2027-06-21', sundial(0), [0, 85]))).toEqual(['gradient']);
});
