import type { Point } from '../frame.ts';
import type { Random } from '../random.ts';
import type { Terrain } from '../terrain/terrain.ts';
import type { Atlas } from './atlas.ts';
import type { Corridors } from './corridors.ts';

/** What each step of the survey reads and adds to. */
export interface Site {
  terrain: Terrain;
  random: Random;
  atlas: Atlas;
  /** The river, the lake and the railway, which only main roads cross. */
  barriers: Corridors;
  /** Whatever a way needs a bridge for. */
  crossings: Corridors;
  /** Ground on which nothing more can be built. */
  taken: Corridors;
  /** Roads along which houses may stand. */
  frontages: { line: Point[]; halfWidth: number }[];
}

/** The river, the valley roads and the railway run this far west and east. */
export const VALLEY_REACH = 60_000;
