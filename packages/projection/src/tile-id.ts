/** An `x` outside 0..2^z - 1 is a copy of the world. */
export interface TileId {
  z: number;
  x: number;
  y: number;
}

/** A number that only this tile and its world copies have, up to zoom 25. */
export function tileKey({ z, x, y }: TileId): number {
  const count = 1 << z;
  return (count + y) * count + (x & (count - 1));
}

export function wrapTile({ z, x, y }: TileId): TileId {
  return { z, x: x & ((1 << z) - 1), y };
}

/** The tile at zoom `z`, no deeper than `id`, that holds it, in the same copy of the world. */
export function ancestorTile(id: TileId, z: number): TileId {
  return { z, x: id.x >> (id.z - z), y: id.y >> (id.z - z) };
}

/** North-west, north-east, south-west, south-east. */
export function childTiles({ z, x, y }: TileId): TileId[] {
  return [0, 1, 2, 3].map((i) => ({ z: z + 1, x: 2 * x + (i & 1), y: 2 * y + (i >> 1) }));
}

/** A tile contains itself, but nothing of another copy of the world. */
export function tileContains(outer: TileId, inner: TileId): boolean {
  const levels = inner.z - outer.z;
  return levels >= 0 && inner.x >> levels === outer.x && inner.y >> levels === outer.y;
}
