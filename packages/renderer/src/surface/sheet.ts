import type { TileId } from '@alpenglow/projection';

/** A square of the map in a layer of an array texture, inside a border as wide as `inset`. */
export interface Sheet {
  id: TileId;
  layer: number;
  inset?: number;
}

/** Writes where the square `id` lies in a sheet: u, v, side and layer, which is -1 for none. */
export function writeWindow(
  out: Float32Array | number[],
  at: number,
  id: TileId,
  sheet: Sheet | undefined,
): void {
  const count = sheet ? 1 << (id.z - sheet.id.z) : 1;
  const inset = sheet?.inset ?? 0;
  const side = (1 - 2 * inset) / count;
  out[at] = inset + (id.x & (count - 1)) * side;
  out[at + 1] = inset + (id.y & (count - 1)) * side;
  out[at + 2] = side;
  out[at + 3] = sheet?.layer ?? -1;
}
