import type { Area, Member } from './member.ts';
import { wrapTile, type TileId } from './tile-id.ts';

/** A square of a field's quadtree. One with no children has one source all over. */
export interface Region extends Area {
  /** The finest member that contains it. */
  member: Member | undefined;
  /** North-west, north-east, south-west, south-east. */
  children: Region[] | undefined;
}

/** The quadtree of some members. Coarser ones go in first, so that new regions inherit them. */
export function regionsOf(members: readonly Member[]): Region {
  const root = squareRegion(0, 0, 1, undefined);
  for (const member of members.toSorted((a, b) => a.id.z - b.id.z)) {
    const { z, x, y } = member.id;
    let region = root;
    for (let bit = z - 1; bit >= 0; bit--) {
      const { x0, y0, x1, member: inherited } = region;
      const half = (x1 - x0) / 2;
      region.children ??= [0, 1, 2, 3].map((i) =>
        squareRegion(x0 + (i & 1) * half, y0 + (i >> 1) * half, half, inherited),
      );
      region = region.children[quadrant(x, y, bit)];
    }
    region.member = member;
  }
  return root;
}

/** A tile's own region, or the childless one that contains it. */
export function descend(root: Region, z: number, x: number, y: number): Region {
  let region = root;
  while (region.children && z-- > 0) region = region.children[quadrant(x, y, z)];
  return region;
}

export function isInside({ x0, y0, x1, y1 }: Area, x: number, y: number): boolean {
  return x > x0 && x < x1 && y > y0 && y < y1;
}

function quadrant(x: number, y: number, bit: number): number {
  return ((x >> bit) & 1) + 2 * ((y >> bit) & 1);
}

function squareRegion(x0: number, y0: number, width: number, member: Member | undefined): Region {
  return { x0, y0, x1: x0 + width, y1: y0 + width, member, children: undefined };
}

export function tileArea(id: TileId): Area {
  const { z, x, y } = wrapTile(id);
  const width = 1 / (1 << z);
  return { x0: x * width, y0: y * width, x1: (x + 1) * width, y1: (y + 1) * width };
}
