import { fillVoids } from './fill-voids.ts';
import { buildPyramid } from './pyramid.ts';
import type { Raster } from './raster.ts';

/** height = red × redFactor + green × greenFactor + blue × blueFactor - baseShift */
export interface DemFactors {
  redFactor: number;
  greenFactor: number;
  blueFactor: number;
  baseShift: number;
}

export type DemEncoding = 'mapbox' | 'terrarium' | DemFactors;

/** Plain data, which survives a structured clone. */
export interface Dem extends Raster {
  /** Height ranges and grid errors of the tile's quadtree. */
  pyramid: Float32Array;
  /** No pixel has a height. A `HeightField` passes over such a tile. */
  empty: boolean;
}

const ENCODINGS = {
  mapbox: { redFactor: 6553.6, greenFactor: 25.6, blueFactor: 0.1, baseShift: 10000 },
  terrarium: { redFactor: 256, greenFactor: 1, blueFactor: 1 / 256, baseShift: 32768 },
};

/** Decodes a square RGBA image. Pixels with no data are filled in from those around them. */
export function decodeDem(
  rgba: Uint8Array | Uint8ClampedArray,
  size: number,
  encoding: DemEncoding,
): Dem {
  if (!Number.isInteger(size) || size < 2 || rgba.length !== size * size * 4) {
    throw new RangeError(
      `A DEM must be a square of 2 px or more, not ${rgba.length} bytes at ${size} px.`,
    );
  }
  const factors = typeof encoding === 'string' ? ENCODINGS[encoding] : encoding;
  if (!factors) throw new RangeError(`Unknown DEM encoding ${JSON.stringify(encoding)}.`);
  const raster = { size, heights: new Float32Array(size * size) };
  const voids = unpack(raster.heights, rgba, factors);
  if (voids) fillVoids(raster);
  return { ...raster, pyramid: buildPyramid(raster), empty: voids === size * size };
}

/** Writes NaN where there is no data, and returns how often it did. */
function unpack(
  heights: Float32Array,
  rgba: Uint8Array | Uint8ClampedArray,
  { redFactor, greenFactor, blueFactor, baseShift }: DemFactors,
): number {
  let voids = 0;
  for (let i = 0, at = 0; i < heights.length; i++, at += 4) {
    const height = Math.fround(
      rgba[at] * redFactor + rgba[at + 1] * greenFactor + rgba[at + 2] * blueFactor - baseShift,
    );
    // Between the deepest trench and the highest peak lie two marks for no data: Terrain-RGB's
    // black, and the -9999 of GIS rasters.
    const possible = height > -11500 && height < 9000 && height !== -10000 && height !== -9999;
    if (possible && rgba[at + 3] > 127) {
      heights[i] = height;
    } else {
      heights[i] = NaN;
      voids++;
    }
  }
  return voids;
}
