import type { Point } from '../frame.ts';
import { ramp } from '../math.ts';
import { acrossFloor, PERIOD } from '../terrain/valley.ts';
import { areaOf, centreOf, inset, parcel } from './polygons.ts';
import { densityAt } from './settlements.ts';
import type { Site } from './site.ts';

const CROPS = [
  ['farmland', 'farmland'],
  ['farmland', 'farmland'],
  ['farmland', 'farm'],
  ['farmland', 'orchard'],
  ['farmland', 'plant_nursery'],
  ['grass', 'meadow'],
  ['grass', 'meadow'],
  ['grass', 'grassland'],
];
const STRETCH = 640;

/** A patchwork over the valley floor, thinning out towards settlements and far from the town. */
export function addFields({ atlas, random, terrain }: Site): void {
  const edge = (x: number, side: number): Point => [
    x - side * 200,
    acrossFloor(x - side * 200, side * 1.5),
  ];
  for (let x = -PERIOD * 0.75; x < PERIOD * 0.75; x += STRETCH) {
    const stretch = [edge(x, -1), edge(x + STRETCH, -1), edge(x + STRETCH, 1), edge(x, 1)];
    const areaAt = (): number => random.between(12_000, 55_000);
    for (const field of parcel(stretch, { random, areaAt, skew: 0.1 })) {
      const centre = centreOf(field);
      const odds = 0.9 * ramp(0.6, 0.2, densityAt(centre)) * ramp(0.75, 0.5, Math.abs(x) / PERIOD);
      if (terrain.reliefAt(...centre) > 45 || !random.chance(odds)) continue;
      const crop = inset(field, 2);
      if (areaOf(crop) < 500) continue;
      const [kind, subclass] = random.pick(CROPS);
      atlas.polygon('landcover', [crop], { minZoom: 10, class: kind, subclass });
    }
  }
}
