import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type { StyleLayer } from '@alpenglow/style';

/**
 * A raster layer's hue, saturation, contrast, brightness and opacity, in MapLibre's order and with
 * its factors. Each is affine in straight colour, so together they are one premultiplied matrix.
 */
export function colorAdjustment(layer: StyleLayer, zoom: number): number[] {
  const value = (name: string): number => layer.value(`raster-${name}`, { zoom });
  const angle = value('hue-rotate') * RADIANS_PER_DEGREE;
  const saturation = value('saturation');
  const contrast = value('contrast');
  const darkest = value('brightness-min');
  const opacity = value('opacity');

  const greying = saturation > 0 ? 1 - 1 / (1.001 - saturation) : -saturation;
  const steepness = contrast > 0 ? 1 / (1 - Math.min(contrast, 0.999)) : 1 + contrast;
  const span = value('brightness-max') - darkest;
  const weight = (from: number, to: number): number => {
    // A turn about the grey axis.
    const hue = (1 + 2 * Math.cos(angle + ((from - to) * 2 * Math.PI) / 3)) / 3;
    return (hue + (1 / 3 - hue) * greying) * steepness * span;
  };
  const lift = darkest + 0.5 * (1 - steepness) * span;
  const columns = [0, 1, 2].flatMap((from) => [
    weight(from, 0),
    weight(from, 1),
    weight(from, 2),
    0,
  ]);
  return [...columns, lift, lift, lift, 1].map((entry) => entry * opacity);
}
