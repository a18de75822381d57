import type { TileId } from '@alpenglow/projection';

/** The corner and side of `inner` as shares of the tile at `outer`'s zoom that contains it. */
export function windowIn(outer: TileId, inner: TileId): [x: number, y: number, side: number] {
  const side = 2 ** (outer.z - inner.z);
  const [x, y] = [inner.x * side, inner.y * side];
  return [x - Math.floor(x), y - Math.floor(y), side];
}
