import { sunPosition } from '@alpenglow/lighting';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Landscape, Viewpoint, lowestSuns, sunPeriods } from '../src/index.ts';
import { hoursIn, worldAt } from './world.ts';

const range = (from: string, to: string) => ({ from: new Date(from), to: new Date(to) });
const open = new Landscape();
const TROMSO = { lng: 18.96, lat: 69.65 };

test('Tromsø has its polar night and its midnight sun', () => {
  expect(sunPeriods(open, TROMSO, range('2026-12-01', '2027-01-10'))).toEqual([]);
  const summer = range('2026-05-25', '2026-07-18');
  expect(sunPeriods(open, TROMSO, summer)).toEqual([{ start: summer.from, end: summer.to }]);
});

test('the equator has 365 days of a little over 12 hours', () => {
  const periods = sunPeriods(open, { lng: 0, lat: 0 }, range('2026-01-01', '2027-01-01'));
  expect(periods).toHaveLength(365);
  // Refraction lifts the sun by 0.48°, which is two minutes at each end.
  expect(hoursIn(periods) / 365).toBeCloseTo(12 + 4 / 60, 1);
});

test('a range with no length has no periods', () => {
  expect(sunPeriods(open, TROMSO, range('2026-06-21T12:00Z', '2026-06-21T12:00Z'))).toEqual([]);
});

test('a tower to the south takes the middle out of the day', () => {
  const { at, building, landscape } = worldAt(0, 47);
  const town = landscape({ buildings: [building([-10, -30, 10, -10], 100)] });
  const [morning, afternoon] = sunPeriods(town, at(0, 0), range('2026-03-20', '2026-03-21'));
  expect(sunPosition(morning.end, 0, 47).azimuth).toBeCloseTo(135, 1);
  expect(sunPosition(afternoon.start, 0, 47).azimuth).toBeCloseTo(225, 1);
});

test('periods agree with single questions, in a valley with a town', async () => {
  const { at, building, landscape } = worldAt(11, 47);
  const year = range('2026-01-01', '2027-01-01');
  const heightAt = (east, north) =>
    Math.min(Math.abs(north) / 2, 1500) * (1 + 0.3 * Math.sin(east / 700));
  const buildings = [building([20, -30, 40, 0], 25), building([-50, -9, -30, 9], 30, { base: 8 })];
  const place = at(0, 0, 1.5);
  const land = landscape({ heightAt, buildings, suns: lowestSuns(place, year), maxZoom: 10 });
  const periods = sunPeriods(land, place, year);
  const viewpoint = new Viewpoint(land, place);
  const times = fc.integer({ min: year.from.getTime(), max: year.to.getTime() });
  await fc.assert(
    fc.property(times, (time) => {
      const isNear = (date) => Math.abs(date - time) < 60_000;
      fc.pre(!periods.some(({ start, end }) => isNear(start) || isNear(end)));
      const { sunlit } = viewpoint.sunlight(sunPosition(new Date(time), place.lng, place.lat));
      return sunlit === periods.some(({ start, end }) => start <= time && time < end);
    }),
    { seed: 6, numRuns: 2000 },
  );
});
