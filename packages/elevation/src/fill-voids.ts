import { interpolateClamped, type Raster } from './raster.ts';

/**
 * Replaces each NaN with a smooth blend of the heights around it, by pull-push interpolation: from a
 * half-size average, itself filled in the same way. With no height at all, it fills with 0.
 */
export function fillVoids({ size, heights }: Raster): void {
  const half = Math.max(2, (size + 1) >> 1);
  const coarse = { size: half, heights: new Float32Array(half * half) };
  const counts = new Uint8Array(half * half);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const height = heights[row * size + column];
      if (Number.isNaN(height)) continue;
      const at = (row >> 1) * half + (column >> 1);
      coarse.heights[at] += (height - coarse.heights[at]) / ++counts[at];
    }
  }
  if (size > 2) {
    for (let at = 0; at < counts.length; at++) if (!counts[at]) coarse.heights[at] = NaN;
    fillVoids(coarse);
  } else {
    coarse.heights.fill(coarse.heights[0]);
  }
  for (let at = 0; at < heights.length; at++) {
    if (!Number.isNaN(heights[at])) continue;
    const row = Math.floor(at / size);
    heights[at] = interpolateClamped(coarse, (at % size) / 2 - 0.25, row / 2 - 0.25);
  }
}
