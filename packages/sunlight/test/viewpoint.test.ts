import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Viewpoint, buildingTiles, positionOf } from '../src/index.ts';
import { worldAt } from './world.ts';

const world = worldAt(10, 47);
const west = (altitude: number) => ({ azimuth: 270, altitude });
const blocker = (landscape, place, sun) => new Viewpoint(landscape, place).sunlight(sun).blockedBy;

test.each([
  { peak: 2500, away: 20_000, blocked: 5, clear: 9 },
  // The earth's curve takes 785 m off this one.
  { peak: 3000, away: 100_000, blocked: 1, clear: 1.6 },
])('a $peak m peak $away m away hides a sun at $blocked° and not at $clear°', (each) => {
  const heightAt = (east, north) =>
    Math.max(each.peak - Math.hypot(east + each.away, north) / 2, 0);
  const answers = [west(each.blocked), west(each.clear)].map((sun) =>
    blocker(world.landscape({ heightAt, suns: [sun] }), world.at(0, 0), sun),
  );
  expect(answers).toEqual(['terrain', null]);
});

test('night falls later at a height', () => {
  // The horizon dips 1.02° from 1000 m.
  const at = (height, altitude) =>
    blocker(world.landscape({}), world.at(0, 0, height), west(altitude));
  expect([at(0, 0.1), at(0, -0.1), at(1000, -1), at(1000, -1.05)]).toEqual([
    null,
    'night',
    null,
    'night',
  ]);
});

test.each([10, 179.9999])('a 50 m tower casts 50 m at 45°, at longitude %d', (lng) => {
  const { at, building, landscape } = worldAt(lng, 47);
  const town = landscape({ buildings: [building([-20, -10, 0, 10], 50)] });
  const places = [
    at(49.9, 0),
    at(50.1, 0),
    at(20, 10.1),
    at(20, 0, 29.9),
    at(20, 0, 30.1),
    at(-21, 0),
  ];
  expect(places.map((place) => blocker(town, place, west(45)))).toEqual([
    'building',
    null,
    null,
    'building',
    null,
    null,
  ]);
});

test('it is dark inside a building, and sunny on its roof and in its courtyard', () => {
  const holes = [[-10, -10, 10, 10]];
  const town = world.landscape({ buildings: [world.building([-20, -20, 20, 20], 10, { holes })] });
  const places = [world.at(15, 0), world.at(15, 0, 10), world.at(1, 0), world.at(-1, 0)];
  const answers = places.map((place) => blocker(town, place, west(45)));
  expect(answers).toEqual(['building', null, null, 'building']);
});

test('a low sun shines under a raised building', () => {
  const town = world.landscape({
    buildings: [world.building([-20, -9, -10, 9], 30, { base: 20 })],
  });
  // From atan(20 / 20) to atan(30 / 10).
  const answers = [44, 46, 71, 72].map((altitude) => blocker(town, world.at(0, 0), west(altitude)));
  expect(answers).toEqual([null, 'building', 'building', null]);
});

test('a building stands on the terrain, which is named first where both hide the sun', () => {
  const heightAt = (east) => 500 + Math.min(Math.max(-east / 10, 0), 100);
  const buildings = [world.building([-210, -9, -200, 9], 30)];
  const land = world.landscape({ heightAt, suns: [west(5)], buildings });
  // The slope is 5.7°, and the roof is 50.5 m up at 200 m: 14.2°.
  const answers = [5, 14, 14.4].map((altitude) => blocker(land, world.at(0, 0), west(altitude)));
  expect(answers).toEqual(['terrain', 'building', null]);
});

test('the tiles asked for hold every building that can shade', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const [x, y] = positionOf(world.at(0, 0));
  await fc.assert(
    fc.property(between(0, 360), between(0.1, 89), between(0, 1), (azimuth, altitude, share) => {
      const far = share * Math.min(800 / Math.tan((altitude * Math.PI) / 180), 2490);
      const turn = (azimuth * Math.PI) / 180;
      const [column, row] = positionOf(world.at(far * Math.sin(turn), far * Math.cos(turn))).map(
        (at) => Math.floor(at * 2 ** 16),
      );
      const tiles = buildingTiles({ x, y, width: 0 }, [{ azimuth, altitude }], 16);
      return tiles.length < 24 && tiles.some((id) => id.x === column && id.y === row);
    }),
    { seed: 5, numRuns: 500 },
  );
});
