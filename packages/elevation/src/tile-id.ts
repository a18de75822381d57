/** A Web Mercator tile. An `x` outside 0..2^z-1 is a world copy. */
export interface TileId {
  z: number;
  x: number;
  y: number;
}

export function wrapTile({ z, x, y }: TileId): TileId {
  return { z, x: x & ((1 << z) - 1), y };
}

/** Unique for a wrapped tile up to z25. */
export function tileKey({ z, x, y }: TileId): number {
  const count = 1 << z;
  return (count + y) * count + x;
}

/**
 * Whether adding or removing the DEM tile `changed` can alter the heights over `id`.
 * That reaches a little past its edges, since neighbours interpolate towards its outer pixels.
 */
export function tileAffects(changed: TileId, id: TileId): boolean {
  const count = 1 << changed.z;
  const scale = count / (1 << id.z);
  const reach = (1 + scale) / 2 + 1 / 128;
  const east = (id.x + 0.5) * scale - changed.x - 0.5;
  const south = (id.y + 0.5) * scale - changed.y - 0.5;
  return Math.abs(east - count * Math.round(east / count)) < reach && Math.abs(south) < reach;
}
