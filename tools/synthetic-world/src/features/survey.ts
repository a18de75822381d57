import { createRandom } from '../random.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { Atlas, type Entry } from './atlas.ts';
import { Corridors } from './corridors.ts';
import { addFields } from './fields.ts';
import { addHighRoad } from './high-road.ts';
import { addHouses } from './houses.ts';
import { addPeaks } from './peaks.ts';
import { addValleyRoutes } from './routes.ts';
import type { Site } from './site.ts';
import { addTown } from './town.ts';
import { addVillages } from './villages.ts';
import { addWaters } from './waters.ts';

/** Each step keeps clear of what the earlier ones have laid down. */
const STEPS = [
  addPeaks,
  addWaters,
  addFields,
  addValleyRoutes,
  addTown,
  addVillages,
  addHouses,
  addHighRoad,
];

/** Every feature of the world but the natural land cover, which is traced tile by tile. */
export function survey(terrain: Terrain, seed: number): Entry[] {
  const site: Site = {
    terrain,
    random: createRandom(seed),
    atlas: new Atlas(),
    barriers: new Corridors(),
    crossings: new Corridors(),
    taken: new Corridors(),
    frontages: [],
  };
  for (const step of STEPS) step(site);
  return site.atlas.entries;
}
