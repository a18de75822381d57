/** Flat ground's radiance under the standard cycle, with the sun setting. */
export const STANDARD_RADIANCES = [
  [12, [0.294, 0.275, 0.349]],
  [10, [0.28, 0.267, 0.347]],
  [-9, [0.2, 0.22, 0.3]],
] as const;

/** Altitude, then the standard cycle's direct share with the sun setting and with it rising. */
export const STANDARD_SHARES = [
  [0, 0, 0],
  [2.5, 0.126, 0.022],
  [7.5, 0.301, 0.062],
  [12.5, 0.412, 0.099],
  [20, 0.187, 0.137],
  [30, 0.127, 0.139],
  [41, 0.141, 0.141],
] as const;
