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
  const heights = samplePixels((x, y) => heightAt(lngAt(x), latAt(y)), id, size);
  return encodeDem(heights, encoding);
}

/** A function of Mercator x and y at the centre of each of a tile's pixels. */
export function samplePixels(
  valueAt: (x: number, y: number) => number,
  id: TileId,
  size: number,
): Float64Array {
  const step = 1 / (size * 2 ** id.z);
  const values = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const y = (id.y * size + row + 0.5) * step;
    for (let column = 0; column < size; column++) {
      values[row * size + column] = valueAt((id.x * size + column + 0.5) * step, y);
    }
  }
  return values;
}
