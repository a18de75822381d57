import type { Point } from '../frame.ts';
import { mix, ramp } from '../math.ts';
import { riverAt } from '../terrain/valley.ts';
import { addBuilding, claim, isFree, TILES } from './building.ts';
import { addChurch, addHighRise, addSteeple } from './landmarks.ts';
import { angleOf, between, densify, distance, move, offset, plot } from './lines.ts';
import { areaOf, centreOf, edgesOf, inset, rectangle, split } from './polygons.ts';
import { railAt } from './routes.ts';
import { TOWN, townness } from './settlements.ts';
import type { Site } from './site.ts';
import { planStreets, QUAY, type StreetPlan } from './street-plan.ts';

const STATION_X = 40;
const STOREY = 3.2;
/** The townness above which houses stand wall to wall. */
const OLD_TOWN = 0.6;

export function addTown(site: Site): void {
  const { atlas, random } = site;
  const plan = planStreets(site);
  const square = plan.square.map(plan.bend);
  atlas.point('place', TOWN.centre, { minZoom: 5, class: 'town', rank: 6, name: TOWN.name });
  atlas.polygon('transportation', [square], { minZoom: 13, class: 'path', subclass: 'pedestrian' });
  addChurch(site, { centre: centreOf(square), angle: 0.35, height: 82 }, 'Marktkirche');
  const business = between(addStation(site), TOWN.centre, 0.3);
  addRiverfront(site);

  const gapTo = (place: Point, block: Point[]): number => distance(place, centreOf(block));
  const towerHeights = [74, 58, 49, 44];
  const steeples: Point[] = [0.6, 2, 3.4].map((angle) => move(TOWN.centre, angle, 300));
  for (const block of plan.blocks.toSorted((a, b) => gapTo(business, a) - gapTo(business, b))) {
    const centre = plan.bend(centreOf(block));
    const angle = angleOf(block[0], block[1]);
    const urbanity = townness(centre) + random.between(-0.07, 0.07);
    const hasRoom = isFree(site, rectangle(centre, angle, 44, 32), 1);
    const steeple = steeples.findIndex((place) => distance(place, centre) < 70);
    addBlockGround(site, plan, block, urbanity);
    if (hasRoom && towerHeights.length > 0) {
      addHighRise(site, { centre, angle, height: towerHeights.shift()! });
    } else if (urbanity > OLD_TOWN && urbanity < 0.8 && random.chance(0.07)) {
      addPark(site, plan, block);
    } else if (urbanity > OLD_TOWN) {
      if (steeple >= 0 && hasRoom) {
        steeples.splice(steeple, 1);
        addSteeple(site, { centre, angle, height: random.between(44, 56) }, TILES[3]);
      }
      addCourtyardBlock(site, plan, block, urbanity);
    }
  }
}

const outlineOf = ({ bend }: StreetPlan, polygon: Point[]): Point[] =>
  densify([...polygon, polygon[0]], 25)
    .slice(0, -1)
    .map(bend);

function addBlockGround(site: Site, plan: StreetPlan, block: Point[], urbanity: number): void {
  if (urbanity < 0.25) return;
  const kind = urbanity > OLD_TOWN ? 'commercial' : 'residential';
  site.atlas.polygon('landuse', [outlineOf(plan, block)], { minZoom: 9, class: kind });
}

function addPark(site: Site, plan: StreetPlan, block: Point[]): void {
  const lawn = inset(block, 5);
  if (areaOf(lawn) < 100) return;
  const outline = outlineOf(plan, lawn);
  site.atlas.polygon('landcover', [outline], { minZoom: 12, class: 'grass', subclass: 'park' });
  site.taken.add([...outline, outline[0]], 12);
}

function addStation(site: Site): Point {
  const onRails: Point = [STATION_X, railAt(STATION_X)];
  const angle = angleOf(onRails, [STATION_X + 1, railAt(STATION_X + 1)]);
  const centre = move(onRails, angle, 0, 18);
  const hall = rectangle(centre, angle, 84, 16);
  addBuilding(site, { rings: [hall], top: 12 }, TILES[5], 'hipped');
  claim(site, hall);
  const tags = { minZoom: 13, class: 'railway', subclass: 'station', rank: 1, name: TOWN.name };
  site.atlas.point('poi', centre, tags);
  return centre;
}

/** A terrace of narrow houses faces each quay. */
function addRiverfront(site: Site): void {
  const river = plot(riverAt, -750, 600, 12);
  const lots = [-1, 1].flatMap((side) => {
    const [front, back] = [5, 18].map((metres) => offset(river, () => side * (QUAY + metres)));
    return front.slice(1).map((corner, i) => [front[i], corner, back[i + 1], back[i]]);
  });
  addTerrace(site, lots, 4.5);
}

/** Lots share their walls, so all are tested before any is claimed. */
function addTerrace(site: Site, lots: Point[][], storeys: number): void {
  for (const lot of lots.filter((each) => isFree(site, each, 0.2))) {
    const top = STOREY * (storeys + site.random.between(-1, 1));
    addBuilding(site, { rings: [lot], top });
    claim(site, lot);
  }
}

/** Houses stand wall to wall around a garden; some blocks are a single building. */
function addCourtyardBlock(site: Site, plan: StreetPlan, block: Point[], urbanity: number): void {
  const { random } = site;
  const storeys = mix(3, 5.4, ramp(0.5, 0.92, urbanity));
  const depth = random.between(11, 14);
  const outer = inset(block, 6.5);
  const garden = inset(outer, depth + 2);
  if (areaOf(outer) < 80) return;
  if (areaOf(garden) > 150) {
    const lawn = outlineOf(plan, garden);
    site.atlas.polygon('landcover', [lawn], { minZoom: 13, class: 'grass', subclass: 'garden' });
    const rings = [outlineOf(plan, outer), outlineOf(plan, inset(outer, depth))];
    if (random.chance(0.14) && isFree(site, rings[0], 0.2)) {
      addBuilding(site, { rings, top: STOREY * storeys }, random.pick(TILES), 'hipped');
      return site.taken.add([...rings[0], rings[0][0]], 1);
    }
  }
  const lots: Point[][] = [];
  let rest = outer;
  for (const [a, b] of edgesOf(outer)) {
    const angle = angleOf(a, b);
    let strip: Point[];
    ({ left: rest, right: strip } = split(rest, move(a, angle, 0, depth), angle));
    for (let along = 22; along < distance(a, b) - 12; along += random.between(12, 24)) {
      const { left, right } = split(strip, move(a, angle, along), angle + Math.PI / 2);
      lots.push(left);
      strip = right;
    }
    lots.push(strip);
  }
  const bent = lots.filter((lot) => areaOf(lot) > 25).map((lot) => lot.map(plan.bend));
  addTerrace(site, bent, storeys);
}
