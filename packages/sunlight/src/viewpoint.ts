import { horizonAngle } from '@alpenglow/elevation';
import { RADIANS, saturate, type Sun } from '@alpenglow/lighting';
import { mercatorX, mercatorY, metresPerWorld } from '@alpenglow/projection';
import { BUILDING_REACH, type Landscape } from './landscape.ts';
import { BASE, END_WALL, FIRST_WALL, HEIGHT, type Buildings } from './pack-buildings.ts';

export interface Place {
  lng: number;
  lat: number;
  /** Metres above the ground. The default is 0. */
  height?: number;
}

export interface Sunlight {
  sunlit: boolean;
  blockedBy: 'night' | 'terrain' | 'building' | null;
}

/** An eye this many metres under a roof counts as on it. */
const ON_ROOF = 0.01;

/** A place in Mercator, on the square. */
export function positionOf({ lng, lat }: Place): [x: number, y: number] {
  const x = mercatorX(lng);
  return [x - Math.floor(x), Math.min(saturate(mercatorY(lat)), 1 - 1e-9)];
}

/** What stands between one place and the sky. */
export class Viewpoint {
  readonly #landscape: Landscape;
  readonly #x: number;
  readonly #y: number;
  readonly #height: number;
  readonly #eye: number;

  constructor(landscape: Landscape, place: Place) {
    [this.#x, this.#y] = positionOf(place);
    this.#landscape = landscape;
    this.#height = place.height ?? 0;
    this.#eye = landscape.groundAt(this.#x, this.#y) + this.#height;
  }

  /** Whether the sun's centre shows. Where terrain hides it, buildings are not asked. */
  sunlight({ azimuth, altitude }: Sun): Sunlight {
    if (altitude <= this.horizon(azimuth)) {
      return { sunlit: false, blockedBy: altitude <= 0 ? 'night' : 'terrain' };
    }
    const sunlit = !isWithin(this.walls(azimuth), altitude);
    return { sunlit, blockedBy: sunlit ? null : 'building' };
  }

  /** The altitude at which terrain, or else the sea, meets the sky. */
  horizon(azimuth: number): number {
    const { field, exaggeration } = this.#landscape;
    const query = { x: this.#x, y: this.#y, azimuth, height: this.#height, exaggeration };
    return horizonAngle(field, query);
  }

  /** The altitudes that buildings hide, as flat pairs of lowest and highest. */
  walls(azimuth: number): number[] {
    const [x, y] = [this.#x, this.#y];
    const east = Math.sin(azimuth * RADIANS);
    const south = -Math.cos(azimuth * RADIANS);
    const metres = metresPerWorld(y);
    const reach = BUILDING_REACH / metres;
    const [wide, tall] = [Math.abs(east), Math.abs(south)];
    const meetsRay = (boxes: Float64Array, at: number): boolean => {
      const halfX = (boxes[at + 2] - boxes[at]) / 2;
      const halfY = (boxes[at + 3] - boxes[at + 1]) / 2;
      const toX = nearest(boxes[at] + halfX - x);
      const toY = boxes[at + 1] + halfY - y;
      return (
        Math.abs(toX * south - toY * east) <= halfX * tall + halfY * wide &&
        Math.abs(toX * east + toY * south - reach / 2) <= reach / 2 + halfX * wide + halfY * tall
      );
    };

    // Slopes. All that stands on the ground shares the first pair.
    const hidden = [-Infinity, -Infinity];
    this.#landscape.search(meetsRay, (buildings, record) => {
      const crossings = this.#crossings(buildings, record, east, south);
      if (crossings.length === 0) return;
      const footing = this.#landscape.footingOf(buildings, record) - this.#eye;
      const base = buildings.records[record + BASE];
      const top = footing + buildings.records[record + HEIGHT] - ON_ROOF;
      for (let i = 0; i < crossings.length; i += 2) {
        const near = Math.max(crossings[i] * metres, 1e-6);
        const far = crossings[i + 1] * metres;
        if (far <= near) continue;
        const highest = top / (top > 0 ? near : far);
        if (base === 0) hidden[1] = Math.max(hidden[1], highest);
        else hidden.push((footing + base) / (footing + base > 0 ? far : near), highest);
      }
    });
    return hidden.map((slope) => Math.atan(slope) / RADIANS);
  }

  /** Where the line through this place enters and leaves a footprint, in order along it. */
  #crossings({ records, walls }: Buildings, record: number, east: number, south: number): number[] {
    const x = records[record] - nearest(records[record] - this.#x);
    const y = this.#y;
    const crossings: number[] = [];
    for (let at = records[record + FIRST_WALL]; at < records[record + END_WALL]; at += 4) {
      const from = (walls[at] - x) * south - (walls[at + 1] - y) * east;
      const to = (walls[at + 2] - x) * south - (walls[at + 3] - y) * east;
      if (from < 0 === to < 0) continue;
      const share = from / (from - to);
      const toX = walls[at] - x + (walls[at + 2] - walls[at]) * share;
      const toY = walls[at + 1] - y + (walls[at + 3] - walls[at + 1]) * share;
      crossings.push(toX * east + toY * south);
    }
    return crossings.sort((a, b) => a - b);
  }
}

/** A difference in x, by the shorter way round the world. */
export function nearest(east: number): number {
  return east > 0.5 ? east - 1 : east < -0.5 ? east + 1 : east;
}

export function isWithin(pairs: readonly number[], value: number): boolean {
  for (let i = 0; i < pairs.length; i += 2) {
    if (value >= pairs[i] && value <= pairs[i + 1]) return true;
  }
  return false;
}
