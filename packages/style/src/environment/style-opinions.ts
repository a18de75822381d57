import { saturate, type Light, type Rgb, type Sun } from '@alpenglow/lighting';
import { Color } from '@maplibre/maplibre-gl-style-spec';
import type { Properties, Scope } from '../properties.ts';
import { DEFAULT_FOG } from './defaults.ts';
import type { FogOptions, SkyOptions } from './environment.ts';
import { mergeKeys } from './merge-keys.ts';
import type { StyleEnvironment } from './style-environment.ts';

/** A style's own sun, which shines while the app has none. */
export interface StyleSun extends Sun {
  /** For the values that nobody states. */
  light: Light & { prelit?: boolean };
  castsShadows: boolean;
}

/** What a style states about the environment, in the options' terms. */
export interface StyleOpinions {
  sun: StyleSun | undefined;
  light: Partial<Light>;
  castsShadows: boolean | undefined;
  shadows: { strength?: number };
  sky: Partial<SkyOptions>;
}

export interface StyleCamera extends Scope {
  bearing: number;
}

/** MapLibre measures `sky-horizon-blend` in half screens, which span this many degrees. */
const HALF_SCREEN = 18.4;

/** Reads the stated values of `properties`, and no default. Colours come as arrays. */
function statedIn(properties: Properties | undefined, camera: Scope) {
  return <Value = number>(name: string): Value | undefined => {
    if (properties?.stated(name) === undefined) return undefined;
    const value = properties.value<unknown>(name, camera);
    if (value instanceof Color) return value.rgb.slice() as Value;
    // Every number here is a share, which an expression can take out of range.
    return (typeof value === 'number' ? saturate(value) : value) as Value;
  };
}

function when<From, To>(value: From, change: (value: NonNullable<From>) => To): To | undefined {
  return value == null ? undefined : change(value);
}

const withoutAlpha = (color: number[]) => color.slice(0, 3) as Rgb;

function sunAt(azimuth: number, fromZenith: number): Sun {
  return { azimuth, altitude: Math.min(Math.max(90 - fromZenith, -90), 90) };
}

/** From the root `lights`, or else from a root `light` that asks for shadows. */
function styleSun(style: StyleEnvironment, camera: StyleCamera): StyleSun | undefined {
  const { ambient, directional, light } = style;
  if (ambient || directional) {
    const [azimuth, fromZenith] = directional?.value<number[]>('direction', camera) ?? [210, 30];
    const sunIntensity = directional ? 0.5 : 0;
    return {
      ...sunAt(azimuth, fromZenith),
      light: { ambientColor: [1, 1, 1], ambientIntensity: 0.5, sunColor: [1, 1, 1], sunIntensity },
      castsShadows: false,
    };
  }
  const stated = statedIn(light, camera);
  if (!stated('shadow-intensity')) return undefined;
  const [, azimuth, fromZenith] = light.value<number[]>('position', camera);
  const turn = light.value<string>('anchor', camera) === 'viewport' ? camera.bearing : 0;
  const sunColor = withoutAlpha(light.value<Color>('color', camera).rgb);
  const sunIntensity = saturate(light.value('intensity', camera));
  const lamps = {
    ambientColor: when(stated<number[]>('ambient-color'), withoutAlpha) ?? sunColor,
    ambientIntensity: stated('ambient-intensity') ?? 1 - sunIntensity,
    sunColor,
    sunIntensity,
    // A root `light` never lights the ground.
    prelit: true,
  };
  return { ...sunAt(azimuth + turn, fromZenith), light: lamps, castsShadows: true };
}

export function fogOpinions(style: StyleEnvironment, camera: Scope): Partial<FogOptions> {
  const sky = statedIn(style.sky, camera);
  const fog = statedIn(style.fog, camera);
  const ordered = (min: number, [start, end]: number[]) => [
    Math.max(start, min),
    Math.max(start, min, end),
  ];
  // The blend runs from the map's centre, one camera distance away, to the horizon.
  const skyRange = when(sky<number>('fog-ground-blend'), (blend) => [
    1 / (1 - 0.95 * blend),
    DEFAULT_FOG.range[1],
  ]);
  const skyBlend = when(sky<number>('horizon-fog-blend'), (blend) => blend / 6);
  return mergeKeys(
    {},
    {
      color: fog('color') ?? sky('fog-color'),
      highColor: fog('high-color'),
      spaceColor: fog('space-color'),
      range: when(fog<number[]>('range'), (range) => ordered(0, range)) ?? skyRange,
      horizonBlend: fog('horizon-blend') ?? skyBlend,
      verticalRange: when(fog<number[]>('vertical-range'), (range) => ordered(-11_000, range)),
      starIntensity: fog('star-intensity'),
    },
  );
}

export function styleOpinions(style: StyleEnvironment, camera: StyleCamera): StyleOpinions {
  const [light, sky, ambient, directional] = [
    style.light,
    style.sky,
    style.ambient,
    style.directional,
  ].map((properties) => statedIn(properties, camera));
  const lamps = {
    ambientColor: when(ambient<number[]>('color'), withoutAlpha),
    ambientIntensity: ambient('intensity'),
    sunColor: when(directional<number[]>('color'), withoutAlpha),
    sunIntensity: directional('intensity'),
  };
  const gradient = {
    skyColor: sky('sky-color'),
    horizonColor: sky('horizon-color'),
    horizonBlend: when(sky<number>('sky-horizon-blend'), (blend) => blend * HALF_SCREEN),
  };
  const strength = directional('shadow-intensity') ?? light('shadow-intensity');
  return {
    sun: styleSun(style, camera),
    light: mergeKeys({}, lamps),
    castsShadows: directional<boolean>('cast-shadows'),
    shadows: mergeKeys({}, { strength }),
    sky: mergeKeys({}, gradient),
  };
}
