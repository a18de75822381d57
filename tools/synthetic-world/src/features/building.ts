import type { Point } from '../frame.ts';
import { between, densify } from './lines.ts';
import { centreOf } from './polygons.ts';
import type { Site } from './site.ts';

export const PLASTER = '#f4e9d4 #f0d9a8 #e9bf9b #f6f1e7 #dfe3cf #e8c9bd #d5dfe2 #f2e2bd'.split(' ');
export const TILES = '#b87358 #aa6650 #c48465 #9a6556 #b57f66 #8a807a'.split(' ');
export const COPPER = '#6fa594';
const ROOF_HEIGHT = 3.6;

export interface Part {
  /** An outline, then any courtyard. */
  rings: Point[][];
  base?: number;
  top: number;
  colour: string;
  /** Within the part's height. Shapes are OpenStreetMap's. */
  roof?: { shape: string; colour: string; height: number };
}

export function addPart({ atlas }: Site, { rings, base = 0, top, colour, roof }: Part): void {
  const decimetres = (metres: number): number => Math.round(metres * 10) / 10;
  atlas.polygon('building', rings, {
    minZoom: 12,
    render_height: decimetres(top),
    render_min_height: decimetres(base),
    colour,
    'roof:shape': roof?.shape,
    'roof:colour': roof?.colour,
    'roof:height': roof && decimetres(roof.height),
  });
}

export function isFree({ taken }: Site, outline: Point[], gap: number): boolean {
  const probes = [...densify([...outline, outline[0]], 5), centreOf(outline)];
  return probes.every((point) => taken.clearance(point) >= gap);
}

export function claim({ taken }: Site, outline: Point[]): void {
  taken.add([...outline, outline[0]], 0);
  // A second ring stands for the inside, so that nothing small is built within something large.
  const inner = outline.map((point) => between(point, centreOf(outline), 0.5));
  taken.add([...inner, inner[0]], 2);
}

/** Walls up to `top`, and a roof on them. */
export function addBuilding(
  site: Site,
  walls: Omit<Part, 'colour' | 'roof'> & { colour?: string },
  colour: string = site.random.pick(TILES),
  shape: 'gabled' | 'hipped' | 'flat' = 'gabled',
): void {
  const height = shape === 'flat' ? 0 : ROOF_HEIGHT;
  const roof = { shape, colour, height };
  addPart(site, { colour: site.random.pick(PLASTER), ...walls, top: walls.top + height, roof });
}
