import type { TileId } from './mercator.ts';

export type DemEncoding = 'terrarium' | 'mapbox';

/** Both formats hold `(height + shift) × stepsPerMetre` as one 24-bit integer. */
const FORMATS = {
  terrarium: { shift: 32768, stepsPerMetre: 256 },
  mapbox: { shift: 10000, stepsPerMetre: 10 },
};

/** RGBA, row by row from the north-west, of `heightAt` (Mercator x and y) at each pixel's centre. */
export function demPixels(
  heightAt: (x: number, y: number) => number,
  id: TileId,
  size: number,
  encoding: DemEncoding,
): Uint8Array<ArrayBuffer> {
  const { shift, stepsPerMetre } = FORMATS[encoding];
  const step = 1 / (size * 2 ** id.z);
  const pixels = new DataView(new ArrayBuffer(4 * size * size));
  for (let row = 0; row < size; row++) {
    const y = (id.y * size + row + 0.5) * step;
    for (let column = 0; column < size; column++) {
      const height = heightAt((id.x * size + column + 0.5) * step, y);
      const value = Math.round((height + shift) * stepsPerMetre);
      if (!(value >= 0 && value < 2 ** 24)) {
        throw new RangeError(`A height of ${height} m does not fit the ${encoding} encoding`);
      }
      pixels.setUint32(4 * (row * size + column), 256 * value + 255);
    }
  }
  return new Uint8Array(pixels.buffer);
}
