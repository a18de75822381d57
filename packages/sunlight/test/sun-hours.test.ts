import { latAt, lngAt } from '@alpenglow/projection';
import { expect, test } from 'vitest';
import { BitMask } from '../src/bit-mask.ts';
import { DAY, Landscape, hoursAt, meanHours, sampleDays, siteOf } from '../src/index.ts';
import { solarDay, sunHours, sunPeriods, tileSteps } from '../src/index.ts';
import { hoursIn, worldAt } from './world.ts';

const dayOf = (text: string) => Date.parse(text) / DAY;
const world = worldAt(11, 47);

/** Minutes between a map and `sunPeriods`, over a lattice of points, least first. */
function misses(landscape, id, day) {
  const map = sunHours(landscape, id, day);
  return Array.from({ length: 100 }, (_, i) => {
    const [u, v] = [(i * 0.7549) % 1, (i * 0.5698) % 1];
    const place = { lng: lngAt((id.x + u) / 2 ** id.z), lat: latAt((id.y + v) / 2 ** id.z) };
    const from = new Date((day - place.lng / 360) * DAY);
    const periods = sunPeriods(landscape, place, { from, to: new Date(from.getTime() + DAY) });
    return 60 * Math.abs(hoursAt(map, u, v) - hoursIn(periods));
  }).sort((a, b) => a - b);
}

const hills = (east, north) =>
  900 + 500 * Math.sin(east / 900) * Math.cos(north / 1100) + 60 * Math.sin((east + north) / 170);
const town = Array.from({ length: 400 }, (_, i) => {
  const [east, north] = [((i % 20) - 10) * 45, (Math.floor(i / 20) - 10) * 45];
  const more =
    i % 7 ? { base: i % 5 ? 0 : 4 } : { holes: [[east + 5, north + 5, east + 15, north + 15]] };
  return world.building([east, north, east + 20, north + 20], 6 + ((i * 37) % 40), more);
});

test('open ground has the whole day', () => {
  expect(misses(new Landscape(), world.tile(14), dayOf('2026-06-21'))[99]).toBeLessThan(0.5);
});

test.each([
  { name: 'hills', z: 13, heightAt: hills },
  { name: 'a town', z: 17, buildings: town },
  { name: 'a town on hills', z: 17, heightAt: hills, buildings: town },
])('in $name, the map is within 15 minutes of the periods at 95% of points', (land) => {
  for (const day of [dayOf('2026-12-21'), dayOf('2026-06-21')]) {
    const id = world.tile(land.z);
    const suns = tileSteps(id, day);
    const landscape = world.landscape({ ...land, site: siteOf(id), suns, maxZoom: 11 });
    const sorted = misses(landscape, id, day);
    expect(sorted[50]).toBeLessThan(4);
    expect(sorted[94]).toBeLessThan(15);
  }
});

test('a few days stand for a range, to within 3 minutes', () => {
  const id = worldAt(11, 60).tile(12);
  const hours = (day) =>
    tileSteps(id, day).reduce((sum, step) => sum + (step.altitude > 0 ? step.hours : 0), 0);
  for (const length of [1, 20, 100, 365]) {
    const first = dayOf('2026-01-15');
    const days = sampleDays(first, first + length - 1);
    const all = Array.from({ length }, (_, i) => hours(first + i) / length).reduce((a, b) => a + b);
    const maps = days.map(({ day }) => ({ size: 2, hours: new Float32Array(4).fill(hours(day)) }));
    expect(days.length).toBeLessThanOrEqual(16);
    expect(Math.abs(meanHours(maps, days).hours[0] - all)).toBeLessThan(3 / 60);
  }
});

test('a solar day turns at local midnight', () => {
  const boston = (text) => solarDay(new Date(text), -71);
  expect(boston('2026-06-22T04:00Z')).toBe(dayOf('2026-06-21'));
  expect(boston('2026-06-22T05:00Z')).toBe(dayOf('2026-06-22'));
});

test('a mask fills the pixels whose centres are inside, and leaves holes', () => {
  const mask = new BitMask(64);
  for (const [left, top, right, bottom] of [
    [-5, 9.5, 40.5, 19.5],
    [30.5, 11.5, 33.5, 13.5],
  ]) {
    mask.edge(left, top, left, bottom);
    mask.edge(right, bottom, right, top);
  }
  mask.fill();
  const bits = Array.from(mask.words, (word) => (word >>> 0).toString(2)).join('');
  expect(bits.replaceAll('0', '')).toHaveLength(41 * 10 - 3 * 2);
});
