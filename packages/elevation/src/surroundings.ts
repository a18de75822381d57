import type { DemTile } from './member.ts';
import { interpolateClamped } from './raster.ts';
import type { TileId } from './tile-id.ts';

/** Finds the finest tile that contains another. */
export type TileFinder = (id: TileId) => DemTile | undefined;

/**
 * Reads the pixels on and around a tile of `size` pixels, from the finest tiles of its zoom or
 * coarser. Where there is none, the nearest edge carries on level.
 */
export function surroundings(
  { z, x, y }: TileId,
  size: number,
  find: TileFinder,
): (column: number, row: number) => number {
  const source = (east: number, south: number) => {
    const tile = find({ z, x: x + east, y: y + south });
    if (!tile) return undefined;
    const { dem, id } = tile;
    const span = 1 << (z - id.z);
    const ratio = dem.size / size / span;
    const left = (((x + east) & (span - 1)) - east) * size + 0.5;
    const top = (((y + south) & (span - 1)) - south) * size + 0.5;
    return { dem, ratio, u: left * ratio - 0.5, v: top * ratio - 0.5 };
  };
  const sources = [-1, 0, 1].flatMap((south) =>
    [-1, 0, 1].map(
      (east) => source(east, south) ?? source(east, 0) ?? source(0, south) ?? source(0, 0),
    ),
  );
  return (column, row) => {
    const from =
      sources[(row < 0 ? 0 : row < size ? 3 : 6) + (column < 0 ? 0 : column < size ? 1 : 2)];
    return from
      ? interpolateClamped(from.dem, from.u + column * from.ratio, from.v + row * from.ratio)
      : 0;
  };
}
