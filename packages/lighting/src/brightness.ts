import { luminance, mapRgb, type Rgb } from './color.ts';
import type { Light } from './day-cycle-light.ts';
import { saturate } from './math.ts';

/** The value of `["measure-light", "brightness"]`: the two lights' mean, the sun by its height. */
export function brightness(light: Light, altitude: number): number {
  const ambient = light.ambientIntensity * relativeLuminance(light.ambientColor);
  const sun = light.sunIntensity * relativeLuminance(light.sunColor);
  return (ambient + sun * saturate(altitude / 90)) / 2;
}

/** As WCAG 2.0 defines it. */
function relativeLuminance(color: Rgb): number {
  return luminance(mapRgb(color, (c) => (c <= 0.03928 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)));
}
