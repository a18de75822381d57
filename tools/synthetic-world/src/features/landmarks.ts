import type { Point } from '../frame.ts';
import { addBuilding, addPart, claim, COPPER, TILES } from './building.ts';
import { move } from './lines.ts';
import { octagon, rectangle } from './polygons.ts';
import type { Site } from './site.ts';

const STONE = '#f3ecdc';

export interface Landmark {
  centre: Point;
  angle: number;
  /** Metres to the very top. */
  height: number;
}

/** A square shaft under a spire. */
export function addSteeple(site: Site, { centre, angle, height }: Landmark, roof: string): void {
  const width = 3 + height / 8;
  const shaft = rectangle(centre, angle, width, width);
  const spire = { shape: 'pyramidal', colour: roof, height: 0.38 * height };
  addPart(site, { rings: [shaft], top: height, colour: STONE, roof: spire });
  claim(site, shaft);
}

/** A nave under a gable, with the steeple at its west end. */
export function addChurch(site: Site, church: Landmark, name: string): void {
  const { centre, angle, height } = church;
  const [length, width, eaves] = [0.62 * height, 0.26 * height, 0.27 * height];
  const nave = rectangle(centre, angle, length, width);
  const roof = { shape: 'gabled', colour: TILES[1], height: 0.55 * width };
  addPart(site, { rings: [nave], top: eaves + roof.height, colour: STONE, roof });
  const apse = octagon(move(centre, angle, length / 2), angle, 0.42 * width);
  addBuilding(site, { rings: [apse], top: 0.8 * eaves, colour: STONE }, TILES[1], 'hipped');
  addSteeple(site, { ...church, centre: move(centre, angle, -length / 2 - height / 16) }, COPPER);
  claim(site, nave);
  claim(site, apse);
  site.atlas.point('poi', centre, { minZoom: 14, class: 'place_of_worship', rank: 1, name });
}

/** An office tower on a podium. */
export function addHighRise(site: Site, { centre, angle, height }: Landmark): void {
  const podium = rectangle(centre, angle, 40, 28);
  const shaft = rectangle(move(centre, angle, 6), angle, 22, 19);
  addBuilding(site, { rings: [podium], top: 9, colour: '#e6e2da' }, '#a9a8a2', 'flat');
  addBuilding(site, { rings: [shaft], top: height, colour: '#d3dde2' }, '#8f979b', 'flat');
  claim(site, podium);
}
