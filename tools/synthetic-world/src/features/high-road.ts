import type { Point } from '../frame.ts';
import { mix, ramp } from '../math.ts';
import { acrossFloor } from '../terrain/valley.ts';
import { addPart } from './building.ts';
import { densify, headingAt, plot, runsOf, smooth } from './lines.ts';
import { rectangle } from './polygons.ts';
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
/** In points of the road's line. */
const PIER_EVERY = 11;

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
  const course = smooth(sweep(sweep(plot(contourAt, WEST, EAST, STEP), 1), -1), 1);
  const isBridged = (point: Point): boolean =>
    terrain.reliefAt(...point) < levelAt(point[0]) - DROP;
  addWay(site, course, 'secondary', 'Höhenstraße', isBridged);
  for (const { passes, line } of runsOf(densify(course, 10), isBridged))
    if (passes) addPiers(site, line);
}

/** Up to just under a deck that runs straight from the height of one end to the other's. */
function addPiers(site: Site, deck: Point[]): void {
  const heights = deck.map((point) => site.terrain.heightAt(...point));
  for (let i = PIER_EVERY; i < deck.length - PIER_EVERY / 2; i += PIER_EVERY) {
    const top = mix(heights[0], heights.at(-1)!, i / (deck.length - 1)) - heights[i] - 1;
    const rings = [rectangle(deck[i], headingAt(deck, i), 4.5, 7)];
    if (top > 3) addPart(site, { rings, top, colour: '#e4e0d6' });
  }
}

/** The lower (1) or upper (-1) envelope of a parabola that slides along a line. */
function sweep(line: Point[], sign: number): Point[] {
  return line.map(([x]) => {
    const reaches = line.map(([east, north]) => sign * north + (east - x) ** 2 / (2 * RADIUS));
    return [x, sign * Math.min(...reaches)];
  });
}
