import { type DemEncoding, encodeDem } from './encode-dem.ts';
import { latAt, lngAt, type TileId } from './mercator.ts';

export interface DemTileOptions {
  /** Pixels a side; 512 by default. */
  size?: number;
  /** `terrarium` by default. */
  encoding?: DemEncoding;
}

/** A raster-dem PNG whose pixels hold `heightAt` (metres) at their centres. */
export function demTile(
  heightAt: (lng: number, lat: number) => number,
  id: TileId,
  { size = 512, encoding = 'terrarium' }: DemTileOptions = {},
): Buffer {
  const centre = (tile: number, pixel: number): number => (tile + (pixel + 0.5) / size) / 2 ** id.z;
  const lngs = Array.from({ length: size }, (_, column) => lngAt(centre(id.x, column)));
  const heights = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const lat = latAt(centre(id.y, row));
    for (let column = 0; column < size; column++) {
      heights[row * size + column] = heightAt(lngs[column], lat);
    }
  }
  return encodeDem(heights, encoding);
}
