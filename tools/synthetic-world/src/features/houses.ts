import type { Point } from '../frame.ts';
import { ramp } from '../math.ts';
import { PERIOD } from '../terrain/valley.ts';
import { addBuilding, claim, isFree } from './building.ts';
import { coverAt } from './cover.ts';
import { densify, distance, headingAt, move } from './lines.ts';
import { rectangle } from './polygons.ts';
import { densityAt, townness } from './settlements.ts';
import type { Site } from './site.ts';

const PLOT_WIDTH = 21;

/** Detached houses face the roads: close together in settlements, a farm here and there beyond. */
export function addHouses(site: Site): void {
  for (const { line: course, halfWidth } of site.frontages) {
    const line = densify(course, 7);
    let previous = line[0];
    for (const [i, point] of line.entries()) {
      if (distance(previous, point) < PLOT_WIDTH || Math.abs(point[0]) > PERIOD / 2) continue;
      previous = point;
      const heading = headingAt(line, i);
      for (const facing of [heading, heading + Math.PI]) {
        addHouse(site, move(point, facing, 0, halfWidth), facing);
      }
    }
  }
}

/** Tries the plot to the left of the kerb. */
function addHouse(site: Site, kerb: Point, heading: number): void {
  const { random, terrain } = site;
  const relief = terrain.reliefAt(...kerb);
  const density = densityAt(kerb);
  if (!random.chance(0.02 + (0.25 * ramp(0, 0.05, density) + 0.7 * density) * ramp(420, 0, relief)))
    return;
  if (coverAt(terrain, ...kerb).wood > 0) return;
  const isApartments = random.chance(ramp(0.35, 0.7, townness(kerb)));
  const length = isApartments ? random.between(17, 30) : random.between(10, 16);
  const width = isApartments ? random.between(11, 13) : random.between(8, 11);
  const centre = move(kerb, heading, random.between(-2, 2), width / 2 + random.between(3, 9));
  const outline = rectangle(centre, heading + random.between(-0.06, 0.06), length, width);
  if (Math.hypot(...terrain.gradientAt(...centre)) > 0.5 || !isFree(site, outline, 2.5)) return;
  const top = isApartments ? random.between(9, 15) : random.between(5, 8);
  addBuilding(site, { rings: [outline], top });
  claim(site, outline);
}
