import { overlap } from '@alpenglow/elevation';
import { RADIANS, type Sun } from '@alpenglow/lighting';
import { EARTH_RADIUS, metresPerWorld, tileKey, wrapTile } from '@alpenglow/projection';
import type { TileId } from '@alpenglow/projection';
import { BUILDING_REACH } from './landscape.ts';

/** A square of ground in Mercator, by its middle. A point has no width. */
export interface Site {
  x: number;
  y: number;
  width: number;
}

export interface DemZooms {
  minZoom: number;
  maxZoom: number;
  tileSize: number;
  exaggeration: number;
}

/** Metres. Casters are not known until they load, so the search reaches for ones this high. */
const RELIEF = 7000;
const TALLEST_BUILDING = 830;
const TERRAIN_REACH = 120_000;

/** Each zoom of a DEM serves for this many of its pixels, so none spans more than 0.22°. */
const PIXELS_A_ZOOM = 512;

/** Radians to each side that one sun stands for. */
const SPREAD = 0.04;

export function siteOf({ z, x, y }: TileId): Site {
  const width = 2 ** -z;
  return { x: (x + 0.5) * width, y: (y + 0.5) * width, width };
}

/** Metres within which something `height` high can hide a sun, on a curved earth. */
function reachOf({ altitude }: Sun, height: number): number {
  const tilt = EARTH_RADIUS * Math.tan(Math.min(altitude, 89) * RADIANS);
  return Math.sqrt(tilt * tilt + 2 * EARTH_RADIUS * height) - tilt;
}

interface Sweep {
  z: number;
  sun: Sun;
  /** In Mercator units. */
  near: number;
  far: number;
}

/** Adds the tiles that a site meets as it slides towards the sun. */
function sweep(tiles: Map<number, TileId>, site: Site, { z, sun, near, far }: Sweep): void {
  const count = 2 ** z;
  const east = Math.sin(sun.azimuth * RADIANS);
  const south = -Math.cos(sun.azimuth * RADIANS);
  // A high sun's azimuth changes fast.
  const aside = far * Math.min(SPREAD / Math.cos(sun.altitude * RADIANS), 1);
  // The heights on a tile's edge come from its neighbour's pixels too.
  const half = site.width / 2 + aside + 1 / count / 256;
  const span = (middle: number, speed: number): number[] => [
    Math.floor((middle + Math.min(speed * near, speed * far) - half) * count),
    Math.floor((middle + Math.max(speed * near, speed * far) + half) * count),
  ];
  const [left, right] = span(site.x, east);
  const [top, bottom] = span(site.y, south);
  const gap = half + 0.5 / count;
  for (let y = Math.max(top, 0); y <= Math.min(bottom, count - 1); y++) {
    const [enterY, leaveY] = overlap((y + 0.5) / count - site.y, south, gap);
    for (let x = left; x <= right; x++) {
      const [enterX, leaveX] = overlap((x + 0.5) / count - site.x, east, gap);
      if (Math.max(enterX, enterY, near) > Math.min(leaveX, leaveY, far)) continue;
      const id = wrapTile({ z, x, y });
      tiles.set(tileKey(id), id);
    }
  }
}

/** The DEM tiles under a site and those that can hide any of `suns` from it, coarser with distance. */
export function terrainTiles(site: Site, suns: readonly Sun[], zooms: DemZooms): TileId[] {
  const { minZoom, maxZoom, tileSize, exaggeration } = zooms;
  const tiles = new Map<number, TileId>();
  for (const sun of suns) {
    const metres = Math.min(reachOf(sun, RELIEF * exaggeration), TERRAIN_REACH);
    const reach = metres / metresPerWorld(site.y);
    for (let z = maxZoom, near = 0; z >= minZoom && near < reach; z--) {
      // A source with no coarser zoom carries on, but not through hundreds of tiles.
      const pixels = z > minZoom ? PIXELS_A_ZOOM : 8 * tileSize;
      const far = Math.min(pixels / tileSize / 2 ** z, reach);
      sweep(tiles, site, { z, sun, near, far });
      near = far;
    }
  }
  return [...tiles.values()];
}

/** The tiles of zoom `z` whose buildings can hide any of `suns` from a site. */
export function buildingTiles(site: Site, suns: readonly Sun[], z: number): TileId[] {
  const tiles = new Map<number, TileId>();
  for (const sun of suns) {
    const far = Math.min(reachOf(sun, TALLEST_BUILDING), BUILDING_REACH) / metresPerWorld(site.y);
    sweep(tiles, site, { z, sun, near: 0, far });
  }
  return [...tiles.values()];
}
