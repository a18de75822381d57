import type { Dem } from '@alpenglow/elevation';

/** A slope needs one texel beyond its own, and filtering between slopes needs another. */
export const PADDING = 2;

/** A DEM's heights with a rim from the tiles around it. Where one is missing, the slope runs on. */
export function paddedHeights(
  { size, heights }: Dem,
  neighbourAt: (east: number, south: number) => Dem | undefined,
): Float32Array {
  const side = size + 2 * PADDING;
  const out = new Float32Array(side * side);
  const around = Array.from({ length: 9 }, (_, i) =>
    neighbourAt((i % 3) - 1, Math.floor(i / 3) - 1),
  );
  const clamp = (at: number): number => Math.min(Math.max(at, 0), size - 1);
  const own = (x: number, y: number): number => heights[clamp(y) * size + clamp(x)];
  const rim = (x: number, y: number): number => {
    const [east, south] = [Math.floor(x / size), Math.floor(y / size)];
    const other = around[3 * south + east + 4];
    if (other?.size === size) return other.heights[(y - south * size) * size + x - east * size];
    return 2 * own(x, y) - own(2 * clamp(x) - x, 2 * clamp(y) - y);
  };
  for (let y = -PADDING; y < size + PADDING; y++) {
    const row = (y + PADDING) * side + PADDING;
    const isInside = y >= 0 && y < size;
    if (isInside) out.set(heights.subarray(y * size, (y + 1) * size), row);
    for (let x = -PADDING; x < size + PADDING; x++) {
      if (isInside && x === 0) x = size;
      out[row + x] = rim(x, y);
    }
  }
  return out;
}
