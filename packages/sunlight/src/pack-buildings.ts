import { mercatorX, mercatorY } from '@alpenglow/projection';

export interface Building {
  /** The outline and its courtyards, each as flat x, y in any winding. */
  rings: readonly ArrayLike<number>[];
  /** Metres from the ground to the roof, and to the underside. */
  height: number;
  base?: number;
}

/** A building's numbers in `Buildings.records`. Its box comes first: min x, min y, max x, max y. */
export const BASE = 4;
export const HEIGHT = 5;
export const FIRST_WALL = 6;
export const END_WALL = 7;
export const RECORD = 8;

/** A group is a box, as in a record, then the offset at which its records end. */
export const GROUP_END = 4;
export const GROUP = 5;

/** Neighbouring buildings, such as one tile's, in Mercator. It survives a structured clone. */
export interface Buildings {
  /** x, y of both ends of each wall. The inside is on the right, with y south. */
  walls: Float64Array;
  records: Float64Array;
  /** Runs of records that lie together, so that a ray can pass most of them by. */
  groups: Float64Array;
}

export interface Coordinates {
  x(value: number): number;
  y(value: number): number;
}

const LNG_LAT: Coordinates = { x: mercatorX, y: mercatorY };
const emptyBox = (): number[] => [Infinity, Infinity, -Infinity, -Infinity];

function widen(box: number[], minX: number, minY: number, maxX = minX, maxY = minY): void {
  box[0] = Math.min(box[0], minX);
  box[1] = Math.min(box[1], minY);
  box[2] = Math.max(box[2], maxX);
  box[3] = Math.max(box[3], maxY);
}

function addRing(walls: number[], points: number[], isCourtyard: boolean): void {
  const [originX, originY] = points;
  let area = 0;
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    area += (points[from] - originX) * (points[to + 1] - originY);
    area -= (points[to] - originX) * (points[from + 1] - originY);
  }
  const isForward = area > 0 !== isCourtyard;
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    if (points[from] === points[to] && points[from + 1] === points[to + 1]) continue;
    const [a, b] = isForward ? [from, to] : [to, from];
    walls.push(points[a], points[a + 1], points[b], points[b + 1]);
  }
}

/** Rings hold longitudes and latitudes, unless `toMercator` reads them another way. */
export function packBuildings(
  buildings: Iterable<Building>,
  toMercator: Coordinates = LNG_LAT,
): Buildings {
  const walls: number[] = [];
  const records: number[][] = [];
  const whole = emptyBox();
  for (const { rings, height, base = 0 } of buildings) {
    if (!(height > Math.max(base, 0))) continue;
    const firstWall = walls.length;
    const box = emptyBox();
    for (const [index, ring] of rings.entries()) {
      const points: number[] = [];
      for (let i = 0; i < ring.length; i += 2) {
        points.push(toMercator.x(ring[i]), toMercator.y(ring[i + 1]));
        widen(box, points[i], points[i + 1]);
      }
      addRing(walls, points, index > 0);
    }
    if (!Number.isFinite(box[0] + box[1] + box[2] + box[3])) continue;
    records.push([...box, Math.max(base, 0), height, firstWall, walls.length]);
    widen(whole, box[0], box[1], box[2], box[3]);
  }

  // As many groups as members in each.
  const side = Math.ceil(records.length ** 0.25);
  const cellOf = (record: number[], axis: number): number =>
    Math.floor((side * (record[axis] - whole[axis])) / (whole[axis + 2] - whole[axis]));
  const cells = Map.groupBy(records, (record) => cellOf(record, 1) * side + cellOf(record, 0));
  const sorted = new Float64Array(RECORD * records.length);
  const groups: number[] = [];
  let end = 0;
  for (const members of cells.values()) {
    const box = emptyBox();
    for (const record of members) {
      widen(box, record[0], record[1], record[2], record[3]);
      sorted.set(record, end);
      end += RECORD;
    }
    groups.push(...box, end);
  }
  return { walls: Float64Array.from(walls), records: sorted, groups: Float64Array.from(groups) };
}
