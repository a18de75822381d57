import type { TileId } from '@alpenglow/projection';

/** The corner and side of `inner` as shares of the tile at `outer`'s zoom that contains it. */
export function windowIn(outer: TileId, inner: TileId): [x: number, y: number, side: number] {
  const count = 1 << (inner.z - outer.z);
  return [(inner.x & (count - 1)) / count, (inner.y & (count - 1)) / count, 1 / count];
}
