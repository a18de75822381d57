import { latAt, lngAt, type TileId } from '@alpenglow/projection';
import { bitAt } from './bit-mask.ts';
import { BuildingShadows } from './building-shadows.ts';
import { GroundGrid, interpolate } from './ground-grid.ts';
import type { Landscape } from './landscape.ts';
import { siteOf } from './shading-tiles.ts';
import { daySteps, type SampleDay, type SunStep } from './sun-path.ts';
import { TerrainSweep } from './terrain-sweep.ts';

export interface HoursMap {
  size: number;
  /** At the centre of each pixel, row by row from the north-west. NaN under a building. */
  hours: Float32Array | Float16Array;
  /** The words of a `BitMask` of twice the size, set under buildings, if there are any. */
  footprints?: Int32Array;
}

/** Buildings have sharper shadows than terrain. */
const TOWN_SIZE = 512;
const TERRAIN_SIZE = 256;
const CELLS_A_DEM_PIXEL = 4;

/** The sun over a day, as a tile's middle sees it. */
export function tileSteps(id: TileId, day: number): SunStep[] {
  const { x, y } = siteOf(id);
  return daySteps({ lng: lngAt(x), lat: latAt(y) }, day);
}

/** A power of two. */
function cellsFor({ field }: Landscape, id: TileId, most: number): number {
  const tile = field.tileAt(id);
  const pixels = tile ? tile.dem.size * 2 ** (tile.id.z - id.z) : 0;
  // A DEM with few pixels here is read between them too, since its slope changes at each.
  const cells = Math.max(Math.min(pixels * CELLS_A_DEM_PIXEL, TERRAIN_SIZE), pixels, 8);
  return Math.min(2 ** Math.ceil(Math.log2(cells)), most);
}

/**
 * The hours of direct sun on a tile's ground in one solar day. The terrain is read in at most
 * `resolution` cells a side.
 */
export function sunHours(
  landscape: Landscape,
  id: TileId,
  day: number,
  resolution: 256 | 512 = 512,
): HoursMap {
  const grid = new GroundGrid(landscape, id, cellsFor(landscape, id, resolution));
  const { cells } = grid;
  const terrain = new TerrainSweep(grid);
  const shadows = new BuildingShadows(grid, TOWN_SIZE);
  const size = shadows.isEmpty ? Math.max(cells, TERRAIN_SIZE) : TOWN_SIZE;
  // First the hours that buildings take away.
  const hours = new Float32Array(size * size);
  for (const step of tileSteps(id, day)) {
    if (!terrain.sweep(step) || shadows.isEmpty) continue;
    shadows.cast(step);
    addLoss(hours, { shadows, sunlit: terrain.sunlit, cells }, step.hours);
  }

  const pastTerrain = terrain.hours;
  const covered = shadows.covered.words;
  const scale = cells / size;
  for (let row = 0, at = 0; row < size; row++) {
    for (let column = 0; column < size; column++, at++) {
      const open = interpolate(pastTerrain, cells, (column + 0.5) * scale, (row + 0.5) * scale);
      hours[at] = bitAt(covered, at) ? NaN : Math.max(open - hours[at], 0);
    }
  }
  return { size, hours, footprints: shadows.isEmpty ? undefined : shadows.footprints.words };
}

interface Moment {
  shadows: BuildingShadows;
  sunlit: Uint8Array;
  cells: number;
}

/** Adds `hours` to each pixel that a building shades while the nearest node is past the terrain. */
function addLoss(loss: Float32Array, { shadows, sunlit, cells }: Moment, hours: number): void {
  const shaded = shadows.shaded.words;
  const covered = shadows.covered.words;
  const shift = Math.log2(TOWN_SIZE / cells) | 0;
  const half = (1 << shift) >> 1;
  for (let row = 0, word = 0; row < TOWN_SIZE; row++) {
    const nodes = ((row + half) >> shift) * (cells + 1);
    for (let first = 0; first < TOWN_SIZE; first += 32, word++) {
      for (let bits = shaded[word] & ~covered[word]; bits !== 0; bits &= bits - 1) {
        const column = first + 31 - Math.clz32(bits & -bits);
        loss[row * TOWN_SIZE + column] += hours * sunlit[nodes + ((column + half) >> shift)];
      }
    }
  }
}

/** The hours at a position in 0..1 from a map's north-west corner: 0 under a building. */
export function hoursAt({ size, hours, footprints }: HoursMap, u: number, v: number): number {
  const [across, down] = [u, v].map((share) =>
    Math.min(Math.floor(share * 2 * size), 2 * size - 1),
  );
  if (footprints && bitAt(footprints, down * 2 * size + across)) return 0;
  const [x, y] = [u, v].map((share) => Math.min(Math.max(share * size - 0.5, 0), size - 1.001));
  let [sum, weights] = [0, 0];
  for (let corner = 0; corner < 4; corner++) {
    const [column, row] = [Math.floor(x) + (corner & 1), Math.floor(y) + (corner >> 1)];
    const value = hours[row * size + column];
    if (Number.isNaN(value)) continue;
    const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
    sum += value * weight;
    weights += weight;
  }
  return weights && sum / weights;
}

/** The mean of one tile's maps for `days`, in half the memory of any of them. */
export function meanHours(maps: readonly HoursMap[], days: readonly SampleDay[]): HoursMap {
  // A tile that buildings shade only on some days has maps of both sizes.
  const size = Math.max(...maps.map((map) => map.size));
  const sums = new Float32Array(size * size);
  for (const [index, map] of maps.entries()) {
    const { share } = days[index];
    const shift = Math.log2(size / map.size);
    for (let row = 0, at = 0; row < size; row++) {
      const first = (row >> shift) * map.size;
      for (let column = 0; column < size; column++)
        sums[at++] += share * map.hours[first + (column >> shift)];
    }
  }
  const footprints = maps.find((map) => map.footprints)?.footprints;
  return { size, hours: new Float16Array(sums), footprints };
}
