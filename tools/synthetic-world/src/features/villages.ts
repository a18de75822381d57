import type { Point } from '../frame.ts';
import { isFree } from './building.ts';
import { addChurch } from './landmarks.ts';
import { headingAt, move } from './lines.ts';
import { inventName } from './names.ts';
import { rectangle } from './polygons.ts';
import { addMountainRoad } from './routes.ts';
import { VILLAGES } from './settlements.ts';
import type { Site } from './site.ts';
import { addWay } from './way.ts';

const STRIDE = 12;

/** Each village is a few branching lanes, a church and a road up to the pastures. */
export function addVillages(site: Site): void {
  const { atlas, random } = site;
  for (const { name, centre, radius } of VILLAGES) {
    atlas.point('place', centre, { minZoom: 9, class: 'village', rank: 11, name });
    addMountainRoad(site, centre, random.between(550, 950));
    for (const angle of [0.8, 2.3, 3.9, 5.5]) addLane(site, centre, angle, radius);
    const plots = Array.from({ length: 40 }, (_, i) => move(centre, 2.4 * i, 35 + 3 * i));
    const plot = plots.find((point) => isFree(site, rectangle(point, 0, 38, 14), 2));
    if (plot) addChurch(site, { centre: plot, angle: 0, height: 40 }, `Kirche ${name}`);
  }
}

function addLane(site: Site, start: Point, angle: number, length: number): void {
  const { terrain, random, barriers, taken } = site;
  const line = [start];
  for (let heading = angle; line.length * STRIDE < length;) {
    const last = line.at(-1)!;
    heading += 0.16 * terrain.noise(last[0] / 90, last[1] / 90);
    const point = move(last, heading, STRIDE);
    if (barriers.clearance(point) < 12 || Math.hypot(...terrain.gradientAt(...point)) > 0.3) break;
    line.push(point);
    if (line.length > 4 && taken.clearance(point) < 2) break;
  }
  if (line.length < 5) return;
  addWay(site, line, 'minor', inventName(random, 'street'));
  for (let i = 7; length > 300 && i < line.length; i += 8) {
    addLane(site, line[i], headingAt(line, i) + random.pick([-1.4, 1.4]), length / 2.2);
  }
}
