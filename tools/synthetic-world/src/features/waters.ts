import type { Point } from '../frame.ts';
import { ramp } from '../math.ts';
import { acrossFloor, floorHalfWidth, LAKE, PERIOD, riverAt } from '../terrain/valley.ts';
import { between, offset, plot, runsOf, smooth } from './lines.ts';
import { inventName } from './names.ts';
import { type Site, VALLEY_REACH } from './site.ts';

export const RIVER_HALF_WIDTH = 26;
/** Catchments, in square metres, at which a stream starts and at which it has a name. */
const SPRING_AREA = 1.2e6;
const NAMED_AREA = 15e6;

export function addWaters(site: Site): void {
  addRiver(site);
  addLake(site);
  addTributaries(site);
}

function addRiver({ atlas, terrain, barriers, crossings, taken }: Site): void {
  const course = plot(riverAt, -VALLEY_REACH, VALLEY_REACH);
  const halfWidth = ([x]: Point): number =>
    ramp(VALLEY_REACH + 500, VALLEY_REACH / 2, -x) *
    (RIVER_HALF_WIDTH - 3 + 3 * terrain.noise(x / 230, 0.5));
  const banks = [...offset(course, (p) => -halfWidth(p)), ...offset(course, halfWidth).reverse()];
  atlas.line('waterway', course, { minZoom: 6, class: 'river', name: 'Firnach' });
  atlas.polygon('water', [banks], { minZoom: 10, class: 'river' });
  for (const corridors of [barriers, crossings, taken]) corridors.add(course, RIVER_HALF_WIDTH);
}

/** The y of the lake's south (-1) or north (1) shore. */
function shoreAt({ terrain: { noise } }: Site, x: number, side: number): number {
  const along = (x - LAKE.west) / (LAKE.east - LAKE.west);
  const swell = Math.max(0, 4 * along * (1 - along)) ** 0.55;
  const coves = 0.09 * noise(x / 520, side + 0.5) + 0.03 * noise(x / 130, side + 4.5);
  const shore = acrossFloor(x, side > 0 ? 0.6 + coves : -0.47 + coves / 2);
  return riverAt(x) + swell * (shore - riverAt(x));
}

function addLake(site: Site): void {
  const [south, north] = [-1, 1].map((side) =>
    plot((x) => shoreAt(site, x, side), LAKE.west, LAKE.east, 12),
  );
  const outline = [...south, ...north.slice(1, -1).reverse()];
  const middle = Math.floor(south.length / 2);
  site.atlas.polygon('water', [outline], { minZoom: 4, class: 'lake' });
  site.atlas.point('water_name', between(south[middle], north[middle], 0.5), {
    minZoom: 10,
    class: 'lake',
    name: 'Glühsee',
  });
  for (const corridors of [site.barriers, site.taken]) corridors.add(outline, 8);
}

/** Follows the erosion's own drainage down from each spring, so streams lie in their valleys. */
function addTributaries(site: Site): void {
  const { relief, drainage } = site.terrain.land;
  const { order, receiver, area } = drainage;
  const mainDonor = new Map<number, number>();
  const wet = order.filter((node) => area[node] >= SPRING_AREA);
  for (const node of wet) {
    const rival = mainDonor.get(receiver[node]);
    if (receiver[node] !== node && (rival === undefined || area[node] > area[rival])) {
      mainDonor.set(receiver[node], node);
    }
  }
  for (const spring of wet.filter((node) => !mainDonor.has(node))) {
    const nodes = [spring];
    let node = spring;
    for (; mainDonor.get(receiver[node]) === node; node = receiver[node])
      nodes.push(receiver[node]);
    const reachesFloor = receiver[node] === node;
    if (!reachesFloor) nodes.push(receiver[node]);
    // Every other node is enough, and loses the grid's staircase.
    const line = nodes
      .filter((_, i) => i % 2 === 0 || i === nodes.length - 1)
      .map((each) => relief.position(each));
    if (reachesFloor) line.push(...crossFloor(site, line.at(-1)!));
    // A stream that leaves one edge of the torus comes back at the other.
    const wraps = line.some((point) => Math.abs(point[0] - line[0][0]) > PERIOD / 2);
    const seam = line.findLastIndex((point) => Math.abs(point[1] - line.at(-1)![1]) > PERIOD / 2);
    if (!wraps && line.length - seam > 3) addStream(site, smooth(line.slice(seam + 1)), area[node]);
  }
}

/** From the foot of the slope to the river, drifting the way that the floor falls. */
function crossFloor({ terrain }: Site, [x, y]: Point): Point[] {
  const drift = 0.35 * floorHalfWidth(x);
  return Array.from({ length: 12 }, (_, i) => {
    const share = (i + 1) / 12;
    const east = x + drift * share ** 2 + 35 * terrain.noise(x + 0.5, share * 5);
    return [east, y + share * (riverAt(east) - y)];
  });
}

function addStream(site: Site, course: Point[], catchment: number): void {
  const isNamed = catchment >= NAMED_AREA;
  const name = isNamed ? inventName(site.random, 'stream') : undefined;
  const inLake = ([x, y]: Point): boolean => y > shoreAt(site, x, -1) && y < shoreAt(site, x, 1);
  const [{ line }] = runsOf(course, inLake);
  site.atlas.line('waterway', line, { minZoom: isNamed ? 9 : 12, class: 'stream', name });
  for (const corridors of [site.crossings, site.taken]) corridors.add(line, 3);
}
