import { PNG } from 'pngjs';

export type DemEncoding = 'terrarium' | 'mapbox';

/** Both formats hold `(height + shift) × stepsPerMetre` as one 24-bit integer. */
const FORMATS = {
  terrarium: { shift: 32768, stepsPerMetre: 256 },
  mapbox: { shift: 10000, stepsPerMetre: 10 },
};
const RGB = 2;
const FILTER_UP = 2;

/** A square of heights in metres, row by row from the north-west, as a PNG. */
export function encodeDem(heights: ArrayLike<number>, encoding: DemEncoding): Buffer {
  const { shift, stepsPerMetre } = FORMATS[encoding];
  const png = new PNG();
  png.width = png.height = Math.sqrt(heights.length);
  png.data = Buffer.alloc(heights.length * 3);
  for (let i = 0; i < heights.length; i++) {
    const value = Math.round((heights[i] + shift) * stepsPerMetre);
    if (!(value >= 0 && value < 2 ** 24)) {
      throw new RangeError(`A height of ${heights[i]} m does not fit the ${encoding} encoding`);
    }
    png.data[3 * i] = value >> 16;
    png.data[3 * i + 1] = value >> 8;
    png.data[3 * i + 2] = value;
  }
  return PNG.sync.write(png, {
    colorType: RGB,
    inputColorType: RGB,
    inputHasAlpha: false,
    filterType: FILTER_UP,
    deflateLevel: 1,
  });
}
