import type { TileId } from '@alpenglow/projection';

/** The corner and side of `inner` as shares of the tile at `outer`'s zoom that contains it. */
export function windowIn(outer: TileId, inner: TileId): [x: number, y: number, side: number] {
  const count = 1 << (inner.z - outer.z);
  return [(inner.x & (count - 1)) / count, (inner.y & (count - 1)) / count, 1 / count];
}

/** Whether `tile`, grown on every side by `reach` of its widths, overlaps `other`. */
export function tilesMeet(tile: TileId, other: TileId, reach = 0): boolean {
  const side = 2 ** (tile.z - other.z);
  const [x, y] = [other.x * side - tile.x, other.y * side - tile.y];
  return Math.max(x, y) < 1 + reach && Math.min(x, y) + side > -reach;
}
