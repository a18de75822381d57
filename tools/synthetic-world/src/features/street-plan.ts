import type { Point } from '../frame.ts';
import { mix, ramp } from '../math.ts';
import { acrossFloor, riverAt } from '../terrain/valley.ts';
import { angleOf, between, densify, distance, move, offset, plot, runsOf } from './lines.ts';
import { inventName } from './names.ts';
import { parcel } from './polygons.ts';
import { addMountainRoad, northRoadAt, southRoadAt, TOWN_GATES } from './routes.ts';
import { TOWN, townness } from './settlements.ts';
import type { Site } from './site.ts';
import { RIVER_HALF_WIDTH } from './waters.ts';
import { addWay, type WayClass } from './way.ts';

export const QUAY = RIVER_HALF_WIDTH + 9;

export interface StreetPlan {
  /** These are straight-sided, as they were before `bend`. */
  square: Point[];
  blocks: Point[][];
  /** The smooth warp that turns the straight plan into winding streets. */
  bend: (point: Point) => Point;
}

/** Roads fan out from a market square; rings join them; lanes divide what lies between. */
export function planStreets(site: Site): StreetPlan {
  const { random, terrain } = site;
  const bend = ([x, y]: Point): Point => [
    x + 26 * terrain.noise(x / 380, y / 380 + 20),
    y + 26 * terrain.noise(x / 380 + 20, y / 380),
  ];
  const unbend = (target: Point): Point => {
    let point = target;
    for (let i = 0; i < 6; i++) {
      point = move(point, angleOf(bend(point), target), distance(bend(point), target));
    }
    return point;
  };
  const lay = (line: Point[], kind: WayClass): void => {
    const course = densify(line, 8).map(bend);
    if (kind === 'secondary') return addWay(site, course, kind, inventName(random, 'road'));
    addStreet(site, course, kind);
  };

  const uphill = [850, -250, -1150].map((x): Point => [x, acrossFloor(x, 1.22)]);
  const ends: Point[] = [
    [TOWN_GATES.east, northRoadAt(TOWN_GATES.east)],
    ...uphill,
    [TOWN_GATES.west, northRoadAt(TOWN_GATES.west)],
    ...[-350, 330, 950].map((x): Point => [x, southRoadAt(x)]),
  ];
  const spokes = ends.map(unbend).map((end) => {
    const at = (metres: number): Point => move(TOWN.centre, angleOf(TOWN.centre, end), metres);
    const outer = between(TOWN.centre, end, random.between(0.58, 0.66));
    return [at(random.between(68, 80)), at(random.between(235, 275)), outer, end];
  });
  const ring = (k: number): Point[] => spokes.map((spoke) => spoke[k]);

  for (const spoke of spokes) lay(spoke, 'secondary');
  for (const k of [0, 1, 2]) lay([...ring(k), ring(k)[0]], k === 0 ? 'minor' : 'tertiary');
  for (const side of [-1, 1]) {
    const quay = offset(plot(riverAt, -1800, 1800, 10), () => side * QUAY);
    addStreet(site, quay, 'minor');
  }
  for (const end of uphill) addMountainRoad(site, end, random.between(220, 420));

  const quarters = spokes.flatMap((spoke, i) => {
    const next = spokes[(i + 1) % spokes.length];
    return [0, 1, 2].map((k) => [spoke[k], spoke[k + 1], next[k + 1], next[k]]);
  });
  const blocks = quarters.flatMap((quarter) =>
    parcel(quarter, {
      random,
      areaAt: (point) => mix(26_000, 8000, ramp(0.15, 0.85, townness(point))),
      skew: 0.13,
      onCut: (cut) => lay(cut, 'minor'),
    }),
  );
  return { square: ring(0), blocks, bend };
}

/** A street stops at the quays, the railway and the edge of the town. */
function addStreet(site: Site, course: Point[], kind: WayClass): void {
  const isOpen = (point: Point): boolean =>
    townness(point) > 0.14 && site.barriers.clearance(point) > QUAY - RIVER_HALF_WIDTH - 2;
  const name = inventName(site.random, 'street');
  for (const { passes, line } of runsOf(course, isOpen)) {
    if (passes && line.length > 3) addWay(site, line, kind, name);
  }
}
