export type { FogOptions, Rgba, SkyOptions } from '@alpenglow/lighting';

/** Directions are in the frame of the sun's azimuth and altitude: x east, y north, z up. */
export interface SkyView {
  /** A column-major 3×3 matrix. Times (ndcX, ndcY, 1), the ray through a pixel. */
  rayBasis: ArrayLike<number>;
  forward: ArrayLike<number>;
  /** The vertical at the eye. */
  up: ArrayLike<number>;
  /** Metres above sea level. */
  eyeHeight: number;
  /** Metres from the eye to the map's centre. */
  distance: number;
  /** Metres to the far plane. */
  far: number;
  /** The lowest NDC y at which sky can show; 1 or more when none is in view. */
  horizonNdcY: number;
  /** 0 on the plane and 1 on the sphere. */
  curvature: number;
}
