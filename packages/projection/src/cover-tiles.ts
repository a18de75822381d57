import { areaBox, isBeyondHorizon, isOffScreen, type Area } from './area.ts';
import { HORIZON_PITCH } from './camera.ts';
import { WORLD_PIXELS } from './mercator.ts';
import type { TileId } from './tile-id.ts';
import { TileZoom, isSteeplyPitched } from './tile-zoom.ts';
import { clamp, type Vec3 } from './vector.ts';
import type { View } from './view.ts';

export interface CoverOptions {
  /** In CSS pixels. */
  tileSize: number;
  /** Ground that wants a coarser tile than this gets none. */
  minZoom: number;
  maxZoom: number;
  /** Takes the nearest zoom, as rasters do, instead of the one below. */
  round?: boolean;
  /** Repeats the plane to the east and west. The default is true. */
  worldCopies?: boolean;
  /** The lowest and highest that a tile's content is, in metres. */
  heightRange?: (id: TileId) => [min: number, max: number];
  /** On terrain, zoom falls with distance at any pitch. The default is true with `heightRange`. */
  terrain?: boolean;
  /** Also takes the tiles that meet the view when swept by this local vector: shadow casters. */
  margin?: Vec3;
}

const COPIES_EACH_SIDE = 3;

/** The sphere shows one zoom up to this one. */
const LAST_EVEN_SPHERE_ZOOM = 4;

/**
 * Past this many screens from the eye, zoom falls with distance in any view. MapLibre has no such
 * bound, and takes tens of thousands of tiles when padding or a raised centre shows far ground.
 */
const EVEN_SCREENS = 8;

/** The first and last rows of tiles carry the caps, which end this far outside the square. */
const CAP_DEPTH = 2;

const box = new Float64Array(6);

/** The tiles that a view shows, at the zooms that MapLibre picks, nearest the eye first. */
export function coverTiles(view: View, options: CoverOptions): TileId[] {
  const { minZoom, maxZoom, heightRange, margin = [0, 0, 0], worldCopies = true } = options;
  const { surface, frustum } = view;
  const isSphere = surface.curvature > 0;
  const zooms = new TileZoom(view);
  const centerZoom = view.camera.zoom + Math.log2(WORLD_PIXELS / options.tileSize);
  const toLevel = options.round ? Math.round : Math.floor;
  const varies = isSphere
    ? toLevel(centerZoom) > LAST_EVEN_SPHERE_ZOOM
    : (options.terrain ?? !!heightRange) || isSteeplyPitched(view);
  const screen = Math.max(view.width, view.focalLength) / (WORLD_PIXELS * 2 ** view.camera.zoom);
  const evenWithin = varies ? -1 : EVEN_SCREENS * screen;
  const [sweepX, sweepY, sweepZ] = margin;
  const sweep = Math.hypot(sweepX, sweepY, sweepZ);
  const area: Area = { x0: 0, y0: 0, x1: 0, y1: 0, ...assumedHeights(view) };
  const found: { id: TileId; distance: number }[] = [];

  function classify(z: number, x: number, y: number): -1 | 0 | 1 {
    const count = 1 << z;
    area.x0 = x / count;
    area.x1 = (x + 1) / count;
    area.y0 = isSphere && y === 0 ? -CAP_DEPTH : y / count;
    area.y1 = isSphere && y === count - 1 ? 1 + CAP_DEPTH : (y + 1) / count;
    if (heightRange) [area.low, area.high] = heightRange({ z, x, y });
    if (isBeyondHorizon(view, area, sweep)) return -1;
    areaBox(box, surface, area);
    const side = frustum.classifyBox(
      box[0] + Math.min(0, sweepX),
      box[1] + Math.min(0, sweepY),
      box[2] + Math.min(0, sweepZ),
      box[3] + Math.max(0, sweepX),
      box[4] + Math.max(0, sweepY),
      box[5] + Math.max(0, sweepZ),
    );
    return isSphere && side === 0 && isOffScreen(view, area, margin) ? -1 : side;
  }

  function visit(z: number, x: number, y: number, isInside: boolean): void {
    const size = 1 / (1 << z);
    const middleX = (x + 0.5) * size;
    const east = middleX - surface.x;
    if (isSphere && Math.abs(east) > 0.5 + size / 2) return;
    const side = isInside ? 1 : classify(z, x, y);
    if (side < 0) return;
    const distance = zooms.distanceTo(middleX, (y + 0.5) * size, size / 2);
    const wanted = toLevel(centerZoom + (distance > evenWithin ? zooms.offsetAt(distance) : 0));
    if (z < Math.min(wanted, maxZoom)) {
      // Inside the frustum, a child may still be behind the sphere.
      const areInside = side > 0 && !isSphere;
      for (let i = 0; i < 4; i++) visit(z + 1, 2 * x + (i & 1), 2 * y + (i >> 1), areInside);
    } else if (z >= minZoom && (!isSphere || (east >= -0.5 && east < 0.5))) {
      found.push({ id: { z, x, y }, distance });
    }
  }

  const copies = isSphere ? 1 : worldCopies ? COPIES_EACH_SIDE : 0;
  const home = copies && Math.floor(surface.x);
  for (let x = home - copies; x <= home + copies; x++) visit(0, x, 0, false);
  return found.sort((a, b) => a.distance - b.distance).map(({ id }) => id);
}

/**
 * With no heights to go by, tiles reach from sea level to the centre. As the screen's bottom edge
 * comes within 15° of level, MapLibre adds up to 500 m for buildings that rise into view.
 */
function assumedHeights({ camera }: View): { low: number; high: number } {
  const bottomEdgeDip = HORIZON_PITCH - camera.pitch - camera.fov / 2;
  const roofs = camera.elevation + 500 * clamp(1 - bottomEdgeDip / 15, 0, 1);
  return { low: Math.min(0, camera.elevation), high: Math.max(0, roofs) };
}
