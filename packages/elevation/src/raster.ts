/** A square of heights in metres, row by row from the north-west. Each is its pixel's centre. */
export interface Raster {
  size: number;
  heights: Float32Array;
}

/** Bilinear height at (u, v), in pixels from the first centre. Outside, it extrapolates. */
export function interpolate({ size, heights }: Raster, u: number, v: number): number {
  const column = Math.min(Math.max(u | 0, 0), size - 2);
  const row = Math.min(Math.max(v | 0, 0), size - 2);
  return mixSquare(heights, row * size + column, size, u - column, v - row);
}

/** Bilinear within the four pixels whose north-west one is at `at`, in rows of `size`. */
export function mixSquare(
  heights: Float32Array,
  at: number,
  size: number,
  east: number,
  south: number,
): number {
  const north = mix(heights[at], heights[at + 1], east);
  return mix(north, mix(heights[at + size], heights[at + size + 1], east), south);
}

/** As `interpolate`, but level outside the outer centres. */
export function interpolateClamped(raster: Raster, u: number, v: number): number {
  return interpolate(raster, clamp(u, 0, raster.size - 1), clamp(v, 0, raster.size - 1));
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}
