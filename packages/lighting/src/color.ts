/** sRGB in 0..1, unless a name says that it is linear. */
export type Rgb = [number, number, number];

/** Lights use a plain power curve, so that a linear product is also a product in sRGB. */
export const GAMMA = 2.2;

export function mapRgb(color: Rgb, change: (value: number, channel: number) => number): Rgb {
  return [change(color[0], 0), change(color[1], 1), change(color[2], 2)];
}

export function linearLight(color: Rgb, intensity: number): Rgb {
  return mapRgb(color, (value) => intensity * value ** GAMMA);
}

/** ITU-R BT.709's weights. */
export function luminance([red, green, blue]: Rgb): number {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
