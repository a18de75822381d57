import type { StyleSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { FogOptions, SkyOptions } from './environment.ts';
import { mergeKeys } from './merge-keys.ts';
import { cssColor } from './parsers.ts';

export interface StyleOpinions {
  sky: Partial<SkyOptions>;
  fog: Partial<FogOptions>;
}

/** What a style states about the environment, in the options' terms. Expressions are not read. */
export function styleOpinions({ sky = {} }: Pick<StyleSpecification, 'sky'>): StyleOpinions {
  const skyColor = cssColor(sky['sky-color']);
  const horizonColor = cssColor(sky['horizon-color']);
  return {
    sky: mergeKeys({}, { skyColor, horizonColor }),
    fog: mergeKeys({}, { color: cssColor(sky['fog-color']) }),
  };
}
