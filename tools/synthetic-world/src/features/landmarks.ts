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

/** A square shaft under a spire of shrinking octagons. */
export function addSteeple(site: Site, { centre, angle, height }: Landmark, roof: string): void {
  const width = 3 + height / 8;
  const shaft = rectangle(centre, angle, width, width);
  const eaves = 0.62 * height;
  const steps = 7;
  addPart(site, { rings: [shaft], top: eaves, colour: STONE });
  for (let step = 0; step < steps; step++) {
    const level = (k: number): number => eaves + ((height - eaves) * k) / steps;
    const radius = 0.6 + (width / 2 - 0.6) * (1 - step / (steps - 1));
    const rings = [octagon(centre, angle, radius)];
    addPart(site, { rings, base: level(step), top: level(step + 1), colour: roof });
  }
  claim(site, shaft);
}

/** A nave under a stepped gable, with the steeple at its west end. */
export function addChurch(site: Site, church: Landmark, name: string): void {
  const { centre, angle, height } = church;
  const [length, width, eaves] = [0.62 * height, 0.26 * height, 0.27 * height];
  const nave = rectangle(centre, angle, length, width);
  const steps = 5;
  addPart(site, { rings: [nave], top: eaves, colour: STONE });
  for (let step = 0; step < steps; step++) {
    const level = (k: number): number => eaves + (0.55 * width * k) / steps;
    const rings = [rectangle(centre, angle, length, width * (1 - step / steps))];
    addPart(site, { rings, base: level(step), top: level(step + 1), colour: TILES[1] });
  }
  const apse = octagon(move(centre, angle, length / 2), angle, 0.42 * width);
  addBuilding(site, { rings: [apse], top: 0.8 * eaves, colour: STONE }, TILES[1]);
  addSteeple(site, { ...church, centre: move(centre, angle, -length / 2 - height / 16) }, COPPER);
  claim(site, nave);
  claim(site, apse);
  site.atlas.point('poi', centre, { minZoom: 14, class: 'place_of_worship', rank: 1, name });
}

/** An office tower on a podium. */
export function addHighRise(site: Site, { centre, angle, height }: Landmark): void {
  const podium = rectangle(centre, angle, 40, 28);
  const shaft = rectangle(move(centre, angle, 6), angle, 22, 19);
  addBuilding(site, { rings: [podium], top: 9, colour: '#e6e2da' }, '#a9a8a2');
  addBuilding(site, { rings: [shaft], top: height, colour: '#d3dde2' }, '#8f979b');
  claim(site, podium);
}
