import {
  DAY_CYCLES,
  brightness,
  dayCycleLight,
  mixLight,
  smoothstep,
  sunPosition,
} from '@alpenglow/lighting';
import {
  DEFAULT_FOG,
  DEFAULT_LIGHT,
  DEFAULT_SHADOWS,
  DEFAULT_SKY,
  DEFAULT_SUN,
} from './defaults.ts';
import type { Environment, LightOptions, ResolvedEnvironment, SunOptions } from './environment.ts';
import { StyleEnvironment } from './style-environment.ts';
import { fogOpinions, styleOpinions, type StyleOpinions } from './style-opinions.ts';

export interface EnvironmentContext {
  center: readonly [lng: number, lat: number];
  zoom?: number;
  bearing?: number;
  pitch?: number;
  style?: StyleEnvironment;
}

/** The altitude by which the day cycle has taken over from a style's `lights`. */
const NIGHTFALL = -6;

/**
 * The one merge of defaults, the app's options and the style's opinions, in rising order of rank.
 * The app's `sun` sets the direction and its `false` always holds. The app's sun turns everything
 * on; without it, a thing is on only when the app or the style asks for it.
 */
export function resolveEnvironment(
  environment: Environment,
  { center, zoom = 0, bearing = 0, pitch = 0, style = new StyleEnvironment() }: EnvironmentContext,
): ResolvedEnvironment {
  const opinions = styleOpinions(style, { zoom, bearing });
  const stated = environment.sun ?? opinions.sun;
  const sun = stated && resolveSun(stated, center);
  // A root `fog` colours the sky too.
  const air = environment.sun || style.fog ? {} : false;
  const { sky = air, fog = air }: Environment = environment;
  // Only the gradient sky can show the style's colours.
  const type = opinions.sky.skyColor || opinions.sky.horizonColor ? 'gradient' : DEFAULT_SKY.type;
  const prelit = style.isPrelit && { prelit: true };
  const light = sun && { ...resolveLight(environment, opinions, sun), ...prelit };
  Object.assign(style.inputs, { pitch, brightness: light ? brightness(light, sun.altitude) : 1 });
  return {
    ...(sun && { sun, light }),
    shadows: !!sun && resolveShadows(environment, opinions),
    sky: sky && { ...DEFAULT_SKY, type, ...sky, ...opinions.sky },
    fog: fog && { ...DEFAULT_FOG, ...fog, ...fogOpinions(style, { zoom }) },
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
function resolveLight(
  { sun: appSun, light: stated = {} }: Environment,
  opinions: StyleOpinions,
  { azimuth, altitude }: SunOptions,
): LightOptions {
  const { dayCycle = appSun ? 'natural' : false } = stated;
  const cycle = typeof dayCycle === 'string' ? DAY_CYCLES[dayCycle] : dayCycle;
  const fixed = appSun ? DEFAULT_LIGHT : opinions.sun!.light;
  const unstated = cycle ? dayCycleLight(cycle, altitude, azimuth <= 180) : fixed;
  const own = { prelit: false, ...unstated, dayCycle, ...stated };
  // No style stays daytime at midnight.
  const styleShare = cycle ? smoothstep(NIGHTFALL, 0, altitude) : 1;
  return { ...own, ...mixLight(own, { ...own, ...opinions.light }, styleShare) };
}

function resolveShadows(
  { sun: appSun, shadows }: Environment,
  opinions: StyleOpinions,
): ResolvedEnvironment['shadows'] {
  const isOn = opinions.castsShadows ?? (appSun || shadows || opinions.sun!.castsShadows);
  if (shadows === false || !isOn) return false;
  const distance = shadows?.distance || DEFAULT_SHADOWS.distance;
  return { ...DEFAULT_SHADOWS, ...shadows, distance, ...opinions.shadows };
}
