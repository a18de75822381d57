import { DAY_CYCLES, dayCycleLight, sunPosition, type Sun } from '@alpenglow/lighting';
import type { StyleSpecification } from '@maplibre/maplibre-gl-style-spec';
import {
  DEFAULT_FOG,
  DEFAULT_LIGHT,
  DEFAULT_SHADOWS,
  DEFAULT_SKY,
  DEFAULT_SUN,
} from './defaults.ts';
import type { Environment, LightOptions, ResolvedEnvironment, SunOptions } from './environment.ts';
import { styleOpinions } from './style-opinions.ts';

export interface EnvironmentContext {
  center: readonly [lng: number, lat: number];
  style: Pick<StyleSpecification, 'sky'>;
}

/**
 * The one merge of defaults, the app's options and the style's opinions, in rising order of rank.
 * The app's `false` always holds. With no sun, only a sky or fog that the app asks for is on.
 */
export function resolveEnvironment(
  environment: Environment,
  { center, style }: EnvironmentContext,
): ResolvedEnvironment {
  const sun = environment.sun && resolveSun(environment.sun, center);
  const unstated = sun ? {} : false;
  const { shadows = {}, sky = unstated, fog = unstated }: Environment = environment;
  const opinions = styleOpinions(style);
  // Only the gradient sky can show the style's colours.
  const type = opinions.sky.skyColor || opinions.sky.horizonColor ? 'gradient' : DEFAULT_SKY.type;
  return {
    ...(sun && { sun, light: resolveLight(environment.light ?? {}, sun) }),
    shadows: !!sun &&
      shadows && {
        ...DEFAULT_SHADOWS,
        ...shadows,
        distance: shadows.distance || DEFAULT_SHADOWS.distance,
      },
    sky: sky && { ...DEFAULT_SKY, type, ...sky, ...opinions.sky },
    fog: fog && { ...DEFAULT_FOG, ...fog, ...opinions.fog },
  };
}

function resolveSun(
  stated: Partial<SunOptions>,
  [lng, lat]: EnvironmentContext['center'],
): SunOptions {
  if (stated.date) return { ...sunPosition(stated.date, lng, lat), date: new Date(stated.date) };
  const { azimuth, altitude } = { ...DEFAULT_SUN, ...stated };
  return { azimuth: azimuth - 360 * Math.floor(azimuth / 360), altitude };
}

/** A colour or intensity that the app states replaces the day cycle's. */
function resolveLight(stated: Partial<LightOptions>, { azimuth, altitude }: Sun): LightOptions {
  const { dayCycle = 'natural' } = stated;
  const cycle = typeof dayCycle === 'string' ? DAY_CYCLES[dayCycle] : dayCycle;
  const light = cycle ? dayCycleLight(cycle, altitude, azimuth <= 180) : DEFAULT_LIGHT;
  return { ...light, dayCycle, prelit: false, ...stated };
}
