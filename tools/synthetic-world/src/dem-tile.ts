import { PNG } from 'pngjs';
import { type DemEncoding, demPixels } from './dem-pixels.ts';
import { latAt, lngAt, type TileId } from './mercator.ts';

const RGB = 2;
const FILTER_UP = 2;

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
  return encodePng(demPixels((x, y) => heightAt(lngAt(x), latAt(y)), id, size, encoding));
}

/** A square of opaque RGBA pixels. */
export function encodePng(pixels: Uint8Array): Buffer {
  const png = new PNG();
  png.width = png.height = Math.sqrt(pixels.length / 4);
  png.data = Buffer.alloc(0.75 * pixels.length);
  for (let i = 0; i < png.data.length; i++) png.data[i] = pixels[i + Math.floor(i / 3)];
  return PNG.sync.write(png, {
    colorType: RGB,
    inputColorType: RGB,
    inputHasAlpha: false,
    filterType: FILTER_UP,
    deflateLevel: 1,
  });
}
