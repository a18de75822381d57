import type { Point } from '../frame.ts';
import { ramp } from '../math.ts';
import { acrossFloor, riverAt, valleyAxis } from '../terrain/valley.ts';
import { distance } from './lines.ts';

/** Where the two valley roads run across the floor. */
export const NORTH_ROAD = 0.78;
export const SOUTH_ROAD = -0.84;

export const TOWN = { name: 'Glühwangen', centre: [-100, riverAt(-100) + 340] as Point };

const village = (name: string, x: number, road: number, radius: number) => ({
  name,
  centre: [x, acrossFloor(x, road)] as Point,
  radius,
});

export const VILLAGES = [
  village('Oberfirnau', -15_500, NORTH_ROAD, 380),
  village('Dohlenried', -10_200, SOUTH_ROAD, 420),
  village('Lärchmatt', -6300, NORTH_ROAD, 460),
  village('Erlenfurt', -3300, SOUTH_ROAD, 460),
  village('Seewangen', 3500, NORTH_ROAD, 560),
  village('Schattenlee', 5200, SOUTH_ROAD, 400),
  village('Ottermünd', 7600, NORTH_ROAD, 480),
  village('Niederfirnau', 12_400, SOUTH_ROAD, 420),
  village('Kieselbruck', 17_000, NORTH_ROAD, 380),
];

/** 1 on the market square and 0 beyond the town, which is drawn out along the valley. */
export function townness([x, y]: Point): number {
  const [centreX, centreY] = TOWN.centre;
  const across = y - valleyAxis(x) - (centreY - valleyAxis(centreX));
  const lobes =
    1 + 0.14 * Math.sin(x / 260 + 1) * Math.sin(y / 210) + 0.1 * Math.sin((x - y) / 410);
  return Math.max(0, 1 - lobes * distance([0, 0], [(x - centreX) / 1650, across / 1350]));
}

/** 0 in open country and 1 where every plot has a house. */
export function densityAt(point: Point): number {
  let density = ramp(0, 0.5, townness(point));
  for (const { centre, radius } of VILLAGES) {
    density = Math.max(density, ramp(radius * 1.3, radius * 0.2, distance(point, centre)));
  }
  return density;
}
