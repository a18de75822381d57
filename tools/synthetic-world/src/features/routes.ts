import type { Point } from '../frame.ts';
import { mix, ramp } from '../math.ts';
import { acrossFloor, riverAt } from '../terrain/valley.ts';
import { densify, distance, move, plot, smooth } from './lines.ts';
import { inventName } from './names.ts';
import { NORTH_ROAD, SOUTH_ROAD, VILLAGES } from './settlements.ts';
import { type Site, VALLEY_REACH } from './site.ts';
import { addWay } from './way.ts';

/** The x at which the north road enters and leaves the town's own streets. */
export const TOWN_GATES = { west: -1750, east: 1650 };

export const railAt = (x: number): number =>
  acrossFloor(x, mix(-0.56, -0.68, ramp(600, 2400, Math.abs(x))));

/** The north road leaves the foot of the slope to make for the town. */
export const northRoadAt = (x: number): number =>
  acrossFloor(x, mix(0.35, NORTH_ROAD, ramp(1200, 3200, Math.abs(x))));

export const southRoadAt = (x: number): number => acrossFloor(x, SOUTH_ROAD);

/** The railway, a road along each side of the valley, and a link across at each village. */
export function addValleyRoutes(site: Site): void {
  const rails = plot(railAt, -VALLEY_REACH, VALLEY_REACH, 40);
  addWay(site, rails, 'rail');
  for (const corridors of [site.barriers, site.crossings]) corridors.add(rails, 4);
  addWay(site, plot(southRoadAt, -VALLEY_REACH, VALLEY_REACH, 40), 'primary', 'Firntalstraße');
  const [first, last] = [VILLAGES[0], VILLAGES.at(-1)!].map(({ centre }) => centre[0]);
  addWay(site, plot(northRoadAt, first, TOWN_GATES.west), 'secondary', 'Oberlandstraße');
  addWay(site, plot(northRoadAt, TOWN_GATES.east, last), 'secondary', 'Seestraße');
  for (const x of [first, -10_200, -6300, -3300, 2350, 7600, 12_400, last]) {
    const link: Point[] = [
      [x, northRoadAt(x)],
      [x + 110, riverAt(x + 110) + 120],
      [x + 130, riverAt(x + 130) - 120],
      [x + 60, southRoadAt(x + 60)],
    ];
    addWay(site, smooth(link, 3), 'tertiary', inventName(site.random, 'road'));
  }
}

const GRADE = 0.11;
const STRIDE = 12;

/** A road that climbs `rise` metres at a steady grade, in hairpins where the slope is steeper. */
export function addMountainRoad(site: Site, start: Point, rise: number): void {
  const { terrain, random } = site;
  const line = [start];
  // It makes straight for the slope until there is one to follow.
  let heading = (Math.sign(start[1] - riverAt(start[0])) * Math.PI) / 2;
  let hand = random.pick([-1, 1]);
  let legLeft = random.between(200, 500);
  for (let point = start; line.length < 900; line.push(point)) {
    const relief = terrain.reliefAt(...point);
    if (relief > rise) break;
    const [east, north] = terrain.gradientAt(...point);
    const slope = distance([0, 0], [east, north]);
    if (relief > 4) {
      heading = Math.atan2(north, east) + hand * Math.acos(Math.min(1, GRADE / slope));
    }
    if (slope > GRADE && (legLeft -= STRIDE) < 0) {
      // Each hairpin takes one stride straight up, to make room for the bend.
      heading = Math.atan2(north, east);
      hand = -hand;
      legLeft = random.between(260, 700);
    }
    point = move(point, heading, STRIDE);
  }
  addWay(site, densify(smooth(line, 1), STRIDE), rise > 500 ? 'track' : 'minor');
}
