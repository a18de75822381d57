import { DisjointSets } from './disjoint-sets.ts';
import { boxOf, joinBoxes } from './ring.ts';

export interface BuildingPart {
  /** Flat x, y. */
  outline: ArrayLike<number>;
  /** The data's `building_id`. A feature id will not do: sources pack many buildings under one. */
  building?: unknown;
}

/**
 * Finds the parts that stand on one base: those with one `building`, and those that share a point,
 * while together they span at most `maxSize`. (A grid of cells must not rise to its highest
 * summit.) Gives a number for each part, which is equal within a group.
 */
export function groupParts(parts: readonly BuildingPart[], maxSize: number): number[] {
  const sets = new DisjointSets(parts.length);
  const boxes = parts.map(({ outline }) => boxOf(outline));
  const join = (part: number, other: number, limit: number): void => {
    const [a, b] = [sets.find(other), sets.find(part)];
    if (a === b) return;
    const box = joinBoxes(boxes[a], boxes[b]);
    if (box[2] - box[0] > limit || box[3] - box[1] > limit) return;
    sets.join(a, b);
    boxes[a] = box;
  };

  const byBuilding = new Map<unknown, number>();
  const byPoint = new Map<number, number>();
  parts.forEach(({ outline, building }, part) => {
    if (building !== undefined && building !== null) {
      join(part, byBuilding.get(building) ?? part, Infinity);
      byBuilding.set(building, part);
    }
    for (let i = 0; i < outline.length; i += 2) {
      // Small integers make fast keys. Points that only alias are too far apart to be joined.
      const key = (outline[i] & 0x7fff) | ((outline[i + 1] & 0x7fff) << 15);
      const other = byPoint.get(key);
      if (other === undefined) byPoint.set(key, part);
      else join(part, other, maxSize);
    }
  });
  return parts.map((_, part) => sets.find(part));
}
