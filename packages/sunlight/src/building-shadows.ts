import { RADIANS, type Sun } from '@alpenglow/lighting';
import { BitMask } from './bit-mask.ts';
import type { GroundGrid } from './ground-grid.ts';
import { BUILDING_REACH } from './landscape.ts';
import { BASE, END_WALL, FIRST_WALL, HEIGHT, type Buildings } from './pack-buildings.ts';
import { nearest } from './viewpoint.ts';

/** A building, placed in tiles from the corner of the grid's tile. */
interface Caster {
  walls: Float32Array;
  /** The middle and the radius of a circle around it. */
  u: number;
  v: number;
  radius: number;
  /** Metres above sea level. One that stands on the ground has no underside. */
  top: number;
  underside: number | undefined;
}

/** The shortest step along a ray on its way to the ground, in metres. */
const FINEST_STEP = 4;

/** Draws the shadows of buildings on one tile's ground, as polygons. */
export class BuildingShadows {
  /** The pixels that buildings stand on. */
  readonly covered: BitMask;
  /** The same in twice the detail, since a wall parts sun from none within a pixel. */
  readonly footprints: BitMask;
  readonly shaded: BitMask;
  readonly #grid: GroundGrid;
  readonly #casters: Caster[] = [];
  /** The way that shadows fall, and the metres that the light drops over one tile. */
  #east = NaN;
  #south = NaN;
  #drop = NaN;

  constructor(grid: GroundGrid, size: number) {
    this.#grid = grid;
    this.covered = new BitMask(size);
    this.footprints = new BitMask(2 * size);
    this.shaded = new BitMask(size);
    const { left, top, width, landscape } = grid;
    const reach = width * (0.5 + BUILDING_REACH / grid.metres);
    const isNear = (boxes: Float64Array, at: number): boolean =>
      nearest(boxes[at] - left - width / 2) < reach &&
      nearest(boxes[at + 2] - left - width / 2) > -reach &&
      boxes[at + 1] - top - width / 2 < reach &&
      boxes[at + 3] - top - width / 2 > -reach;
    landscape.search(isNear, (buildings, record) => this.#add(buildings, record));
  }

  get isEmpty(): boolean {
    return this.#casters.length === 0;
  }

  /** Fills `shaded` for one sun. */
  cast({ azimuth, altitude }: Sun): void {
    const { metres, lowest } = this.#grid;
    const east = (this.#east = -Math.sin(azimuth * RADIANS));
    const south = (this.#south = Math.cos(azimuth * RADIANS));
    const drop = (this.#drop = Math.tan(altitude * RADIANS) * metres);
    const half = (Math.abs(east) + Math.abs(south)) / 2;
    this.shaded.words.fill(0);
    for (const caster of this.#casters) {
      const { u, v, radius, top } = caster;
      if (Math.abs((0.5 - u) * south - (0.5 - v) * east) > half + radius) continue;
      const ahead = (0.5 - u) * east + (0.5 - v) * south;
      const gap = ahead - half - radius;
      if (ahead < -half - radius || (gap > 0 && gap * drop > top - lowest)) continue;
      this.#shade(caster, Math.min(ahead + half + radius, BUILDING_REACH / metres));
    }
  }

  #add(buildings: Buildings, record: number): void {
    const { left, top, width, landscape, metres, lowest } = this.#grid;
    const { records, walls } = buildings;
    const originX = records[record] - nearest(records[record] - left);
    const u = ((records[record] + records[record + 2]) / 2 - originX) / width;
    const v = ((records[record + 1] + records[record + 3]) / 2 - top) / width;
    const radius = Math.hypot(
      u - (records[record] - originX) / width,
      v - (records[record + 1] - top) / width,
    );
    const footing = landscape.footingOf(buildings, record);
    const roof = footing + records[record + HEIGHT];
    const distance = Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) - 0.5 - radius;
    // Most of a town is too low to matter from afar: it hides the sun for a minute or two.
    if (distance > 0 && roof - lowest < distance * metres * Math.tan(0.4 * RADIANS)) return;

    const first = records[record + FIRST_WALL];
    const placed = new Float32Array(records[record + END_WALL] - first);
    for (let i = 0; i < placed.length; i++) {
      placed[i] = (walls[first + i] - (i & 1 ? top : originX)) / width;
    }
    const base = records[record + BASE];
    const underside = base > 0 ? footing + base : undefined;
    this.#casters.push({ walls: placed, u, v, radius, top: roof, underside });
    if (base > 0 || distance > 0) return;
    for (const mask of [this.covered, this.footprints]) {
      for (let at = 0; at < placed.length; at += 4) {
        this.#edge(mask, placed[at], placed[at + 1], placed[at + 2], placed[at + 3]);
      }
      mask.fill();
    }
  }

  /** A ray from the ground meets a building at a wall that faces away from the sun, or under it. */
  #shade({ walls, top, underside }: Caster, limit: number): void {
    const mask = this.shaded;
    const east = this.#east;
    const south = this.#south;
    for (let at = 0; at < walls.length; at += 4) {
      const u0 = walls[at];
      const v0 = walls[at + 1];
      const u1 = walls[at + 2];
      const v1 = walls[at + 3];
      if ((v1 - v0) * east - (u1 - u0) * south <= 0) continue;
      const near0 = underside === undefined ? 0 : this.#landing(u0, v0, underside, limit);
      const near1 = underside === undefined ? 0 : this.#landing(u1, v1, underside, limit);
      const far0 = this.#landing(u0, v0, top, limit);
      const far1 = this.#landing(u1, v1, top, limit);
      const [au, av, bu, bv] = [
        u0 + east * near0,
        v0 + south * near0,
        u1 + east * near1,
        v1 + south * near1,
      ];
      const [cu, cv, du, dv] = [
        u1 + east * far1,
        v1 + south * far1,
        u0 + east * far0,
        v0 + south * far0,
      ];
      if (Math.max(au, bu, cu, du) < 0 || Math.min(au, bu, cu, du) > 1) continue;
      this.#edge(mask, au, av, bu, bv);
      this.#edge(mask, bu, bv, cu, cv);
      this.#edge(mask, cu, cv, du, dv);
      this.#edge(mask, du, dv, au, av);
      mask.fill();
    }
    if (underside === undefined) return;
    for (let at = 0; at < walls.length; at += 4) {
      const from = this.#landing(walls[at], walls[at + 1], underside, limit);
      const to = this.#landing(walls[at + 2], walls[at + 3], underside, limit);
      const [u, v] = [walls[at + 2] + east * to, walls[at + 3] + south * to];
      this.#edge(mask, walls[at] + east * from, walls[at + 1] + south * from, u, v);
    }
    mask.fill();
  }

  /**
   * How far, in tiles, the light that passes a point goes before it meets the ground. Whatever
   * ground lies under that ray further on is in the terrain's shade.
   */
  #landing(u: number, v: number, height: number, limit: number): number {
    const grid = this.#grid;
    const drop = this.#drop;
    if (grid.lowest === grid.highest) {
      return drop > 0 ? Math.min(Math.max(height - grid.lowest, 0) / drop, limit) : limit;
    }
    let distance = 0;
    let gap = height - grid.heightAt(u, v);
    while (gap > 0 && distance < limit) {
      // The ground seldom rises by more than 1 in 2.
      const step = Math.max(gap / (Math.max(drop, 0) + grid.metres / 2), FINEST_STEP / grid.metres);
      distance += step;
      const ground = grid.heightAt(u + this.#east * distance, v + this.#south * distance);
      const next = height - drop * distance - ground;
      if (next <= 0) return distance + (step * next) / (gap - next);
      gap = next;
    }
    return distance;
  }

  #edge(mask: BitMask, u0: number, v0: number, u1: number, v1: number): void {
    const { size } = mask;
    mask.edge(u0 * size - 0.5, v0 * size - 0.5, u1 * size - 0.5, v1 * size - 0.5);
  }
}
