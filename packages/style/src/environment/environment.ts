import type { DayCycle, Light, Rgb, SceneLight, Sun } from '@alpenglow/lighting';
import type { FogOptions, Rgba, SkyOptions } from '@alpenglow/lighting';

export type { FogOptions, Rgba, SkyOptions };

export interface LightOptions extends SceneLight {
  dayCycle: 'natural' | 'standard' | DayCycle | false;
}

export interface ShadowOptions {
  /** The share of the direct light that a shadow removes. */
  strength: number;
  /** In texels of the shadow map, like `normalOffset`. */
  softness: number;
  bias: number;
  normalOffset: number;
  /** In camera distances. */
  distance: number;
  mapSize: number;
  cascades: number;
}

export interface SunOptions extends Sun {
  date?: Date;
}

/** What the app has stated, checked and parsed. Start from `{}`. */
export interface Environment {
  sun?: Partial<SunOptions>;
  light?: Partial<LightOptions>;
  shadows?: false | Partial<ShadowOptions>;
  sky?: false | Partial<SkyOptions>;
  fog?: false | Partial<FogOptions>;
}

/** The values in force. `light` is there whenever `sun` is. */
export interface ResolvedEnvironment {
  sun?: SunOptions;
  light?: LightOptions;
  shadows: false | ShadowOptions;
  sky: false | SkyOptions;
  fog: false | FogOptions;
}

/** CSS text, or sRGB in 0..1. */
export type ColorInput = string | Readonly<Rgb> | Readonly<Rgba>;

export type LightStopInput = { sunAltitude: number } & { [Key in keyof Light]?: Input<Light[Key]> };

type Input<Value> = Value extends Rgb | Rgba
  ? ColorInput
  : Value extends Date
    ? Date | string
    : Value extends DayCycle
      ? { stops: readonly LightStopInput[]; risingStops?: readonly LightStopInput[] }
      : Value;

type Patch<Options> = { [Key in keyof Options]?: Input<Options[Key]> | null } | null;

/** A change to the environment. `null` resets a key, at either level. */
export interface EnvironmentPatch {
  sun?: Patch<SunOptions>;
  light?: Patch<LightOptions>;
  shadows?: false | Patch<ShadowOptions>;
  sky?: false | Patch<SkyOptions>;
  fog?: false | Patch<FogOptions>;
}
