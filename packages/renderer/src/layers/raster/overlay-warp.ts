import { clamp } from '@alpenglow/projection';
import type { Overlay } from '../../tile-content.ts';

/** Up to this ratio between the nearest and the farthest corner, a quad is a plausible view. */
const PLAUSIBLE = 4;
/** From this ratio on, it is a rubber sheet. */
const IMPLAUSIBLE = 512;

/**
 * A weight for each corner. The weighted bilinear mean of the corners is the perspective view of a
 * plane when the weights put the picture's middle where the diagonals cross. With equal weights it
 * is a rubber sheet. `perspective` says how far to go from the sheet to the view.
 */
export function cornerWeights({ xs, ys, warp }: Pick<Overlay, 'xs' | 'ys' | 'warp'>): {
  weights: number[];
  perspective: number;
} {
  const cross = (a: number, b: number, c: number, d: number): number =>
    (xs[b] - xs[a]) * (ys[d] - ys[c]) - (ys[b] - ys[a]) * (xs[d] - xs[c]);
  // The shares of each diagonal at which they cross.
  const s = cross(0, 1, 1, 3) / cross(0, 2, 1, 3);
  const t = cross(0, 1, 0, 2) / cross(0, 2, 1, 3);
  const isConvex = s > 0 && s < 1 && t > 0 && t < 1;
  if (!isConvex || warp === 'flat') return { weights: [1, 1, 1, 1], perspective: 0 };
  const planar = [1 - s, 1 - t, s, t];
  const ratio = Math.max(...planar) / Math.min(...planar);
  const share = (1 / ratio - 1 / IMPLAUSIBLE) / (1 / PLAUSIBLE - 1 / IMPLAUSIBLE);
  return {
    weights: planar.map((weight) => 2 * weight),
    perspective: warp === 'auto' ? clamp(share, 0, 1) : 1,
  };
}
