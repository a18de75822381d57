import { mix, saturate } from '@alpenglow/lighting';
import type { HoursMap } from '@alpenglow/sunlight';
import type { SunHoursSettings } from './sun-hours-options.ts';

const SHADES = 256;

/** RGBA bytes, as one number for each shade. */
function paletteOf(colors: number[][]): Uint32Array {
  const bytes = new Uint8ClampedArray(4 * SHADES).map((_, at) => {
    const place = ((at >> 2) / (SHADES - 1)) * (colors.length - 1);
    const low = Math.min(Math.floor(place), colors.length - 2);
    return 255 * mix(colors[low][at & 3], colors[low + 1][at & 3], place - low);
  });
  return new Uint32Array(bytes.buffer);
}

/** The ground under a building is left clear, except for a rim that keeps its walls from glowing. */
export function paintHours({ size, hours }: HoursMap, settings: SunHoursSettings): ImageData {
  const palette = paletteOf(settings.colors);
  const [min, max] = settings.range;
  const perHour = 1 / (max - min || 1e-6);
  const image = new ImageData(size, size);
  const pixels = new Uint32Array(image.data.buffer);
  const around = [-1, 1, -size, size];
  for (let at = 0; at < pixels.length; at++) {
    let value = hours[at];
    for (let side = 0; side < 4 && Number.isNaN(value); side++) {
      const isOverEdge = side < 2 && at % size === side * (size - 1);
      if (!isOverEdge) value = hours[at + around[side]] ?? NaN;
    }
    if (value >= 0)
      pixels[at] = palette[Math.round(saturate((value - min) * perHour) * (SHADES - 1))];
  }
  return image;
}
