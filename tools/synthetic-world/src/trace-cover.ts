import { contours } from 'd3-contour';
import type { LegacyFeature } from 'geojson-vt';
import { type Cover, coverAt, COVERS } from './features/cover.ts';
import { areaOf } from './features/polygons.ts';
import { eastAt, northAt, type Point } from './frame.ts';
import type { TileId } from './mercator.ts';
import { RANGE_RADIUS, type Terrain } from './terrain/terrain.ts';
import { EXTENT } from './vector-tiles.ts';

const CELLS = 160;
/** Cells beyond each edge. Neighbours sample the same places, so their outlines meet. */
const BORDER = 2;
const SIDE = CELLS + 2 * BORDER;
/** A ring smaller than this, in tile units², is a speck. */
const LEAST_AREA = (EXTENT / CELLS) ** 2 / 2;
const KINDS = Object.keys(COVERS) as (keyof Cover)[];

/** One tile's forest, pasture, rock and snow, as fine as its zoom can show. */
export function traceCover(terrain: Terrain, { z, x, y }: TileId): LegacyFeature[] {
  const mercator = (tile: number, cell: number): number =>
    (tile + (cell - BORDER + 0.5) / CELLS) / 2 ** z;
  const grids = KINDS.map(() => Array<number>(SIDE * SIDE).fill(-1));
  for (let row = 0; row < SIDE; row++) {
    const north = northAt(mercator(y, row));
    for (let column = 0; column < SIDE; column++) {
      const east = eastAt(mercator(x, column));
      if (east ** 2 + north ** 2 > RANGE_RADIUS ** 2) continue;
      const cover = coverAt(terrain, east, north);
      for (let k = 0; k < KINDS.length; k++) grids[k][row * SIDE + column] = cover[KINDS[k]];
    }
  }
  const tracer = contours().size([SIDE, SIDE]);
  return KINDS.flatMap((kind, k) =>
    tracer.contour(grids[k], 0).coordinates.flatMap((polygon): LegacyFeature[] => {
      const [outline, ...holes] = polygon.map(toTileRing);
      if (areaOf(outline) < LEAST_AREA) return [];
      const geometry = [outline, ...holes.filter((hole) => -areaOf(hole) >= LEAST_AREA)];
      return [{ type: 3, geometry, tags: COVERS[kind] }];
    }),
  );
}

/** d3 winds its rings the other way from vector tiles. */
function toTileRing(ring: number[][]): Point[] {
  const scale = (cell: number): number => Math.round(((cell - BORDER) * EXTENT) / CELLS);
  return ring.map(([column, row]): Point => [scale(column), scale(row)]).reverse();
}
