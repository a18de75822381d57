import type { Footprint, Relief } from '../footprint.ts';

export type ReliefFootprint = Footprint & { relief: Relief };

export function emptyFootprint(rise: number, isPitched: boolean): ReliefFootprint {
  return { points: [], roof: [], walls: [], relief: { rise, isPitched, levels: [], normals: [] } };
}

/** Returns the new point's number. */
export function addPoint(
  { points, relief }: ReliefFootprint,
  [x, y]: readonly number[],
  level: number,
  [east, north]: readonly number[] = [0, 0],
): number {
  points.push(Math.round(x), Math.round(y));
  relief.normals.push(east, north);
  return relief.levels.push(level) - 1;
}

/** Adds a convex face whose points run clockwise on the map. */
export function addFace({ roof }: Footprint, corners: readonly number[]): void {
  for (let i = 2; i < corners.length; i++) roof.push(corners[0], corners[i - 1], corners[i]);
}
