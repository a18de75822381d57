import type { Point } from '../frame.ts';
import { ramp } from '../math.ts';
import { acrossFloor } from '../terrain/valley.ts';
import { plot, smooth } from './lines.ts';
import { northRoadAt } from './routes.ts';
import type { Site } from './site.ts';
import { addWay } from './way.ts';

const WEST = -9000;
const EAST = 11_000;
const STEP = 20;
/** Metres above the valley floor, and the length of the climb to there. */
const LEVEL = 150;
const CLIMB = 2000;
/** Of the tightest bend into a side valley. */
const RADIUS = 160;
/** Ground this far under the road's level is bridged. */
const DROP = 5;

const levelAt = (x: number): number => LEVEL * ramp(0, CLIMB, Math.min(x - WEST, EAST - x));

/** A road along the valley's north wall, which keeps its level and crosses ravines on viaducts. */
export function addHighRoad(site: Site): void {
  const { terrain } = site;
  const contourAt = (x: number): number => {
    let y = northRoadAt(x);
    while (terrain.reliefAt(x, y) < levelAt(x) && y < acrossFloor(x, 5)) y += 2;
    return y;
  };
  // A morphological opening: the bend is pushed north until it touches the contour.
  const course = sweep(sweep(plot(contourAt, WEST, EAST, STEP), 1), -1);
  const isBridged = (point: Point): boolean =>
    terrain.reliefAt(...point) < levelAt(point[0]) - DROP;
  addWay(site, smooth(course, 1), 'secondary', 'Höhenstraße', isBridged);
}

/** The lower (1) or upper (-1) envelope of a parabola that slides along a line. */
function sweep(line: Point[], sign: number): Point[] {
  return line.map(([x]) => {
    const reaches = line.map(([east, north]) => sign * north + (east - x) ** 2 / (2 * RADIUS));
    return [x, sign * Math.min(...reaches)];
  });
}
