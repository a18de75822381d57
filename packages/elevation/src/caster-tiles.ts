import { DEGREE, EARTH_RADIUS, SUN_RADIUS, metresPerWorld, type Sun } from './earth.ts';
import { tileKey, wrapTile, type TileId } from './tile-id.ts';

/** Metres to the furthest caster. */
const MAX_REACH = 100_000;
/** The horizon dips 3° from the highest peak, so a sun below this lights nothing. */
export const LAST_LIGHT = -3.5;

/**
 * The coarser DEM tiles whose terrain can shade a tile, wrapped, nearest first. `relief` is the
 * most metres, exaggerated, by which terrain may stand above that tile's lowest ground.
 *
 * They come from even zooms only, so that the tiles of a view share them. Each zoom serves out to
 * the width of one of its tiles, which keeps a 512 px tile's pixel under half a degree from here.
 */
export function casterTiles(id: TileId, sun: Sun, relief: number): TileId[] {
  if (!(sun.altitude > LAST_LIGHT && relief > 0)) return [];
  const width = 2 ** -id.z;
  const [x, y] = [(id.x + 0.5) * width, (id.y + 0.5) * width];
  const east = Math.sin(sun.azimuth * DEGREE);
  const south = -Math.cos(sun.azimuth * DEGREE);
  // Solves rayRise(slope, distance) = relief for the sun's lower limb.
  const tilt = EARTH_RADIUS * Math.tan((sun.altitude - SUN_RADIUS) * DEGREE);
  const metres = Math.min(Math.sqrt(tilt * tilt + 2 * EARTH_RADIUS * relief) - tilt, MAX_REACH);
  const roughReach = metres / metresPerWorld(y);
  const reach = metres / metresPerWorld(Math.min(Math.max(y + (south * roughReach) / 2, 0), 1));
  // Shade that is shorter than a pixel of the coarser tiles would not show in them.
  if (reach < width / 256) return [];

  const tiles = new Map<number, TileId>();
  for (let z = (id.z - 1) & ~1, near = 0; z >= 0 && near < reach; near = 2 ** -z, z -= 2) {
    const count = 2 ** z;
    const far = Math.min(1 / count, reach);
    // The tile, slid towards the sun, overlaps another while their centres are this close.
    const gap = (width + 1 / count) / 2 - 1e-12;
    for (let down = -1; down <= 1; down++) {
      for (let right = -1; right <= 1; right++) {
        const tile = { z, x: Math.floor(x * count) + right, y: Math.floor(y * count) + down };
        const [enterX, leaveX] = overlap((tile.x + 0.5) / count - x, east, gap);
        const [enterY, leaveY] = overlap((tile.y + 0.5) / count - y, south, gap);
        const passes = Math.max(enterX, enterY, near) < Math.min(leaveX, leaveY, far);
        if (passes && !(tile.y >> z)) tiles.set(tileKey(wrapTile(tile)), wrapTile(tile));
      }
    }
  }
  return [...tiles.values()];
}

/** When a point that leaves 0 at `speed` is within `gap` of `target`. */
export function overlap(target: number, speed: number, gap: number): [number, number] {
  const [a, b] = [(target - gap) / speed, (target + gap) / speed];
  return a < b ? [a, b] : [b, a];
}
