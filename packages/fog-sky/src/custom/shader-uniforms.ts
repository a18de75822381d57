import type { Uniforms } from '@alpenglow/gl';
import { RADIANS, groundRadiance, sunDirection } from '@alpenglow/lighting';
import type { AtmosphereOptions } from '../atmosphere.ts';
import type { Rgba } from '../options.ts';

/** Keeps these apart from the uniforms of the program that a custom shader is added to. */
export const PREFIX = 'custom';

const TYPES = {
  u_sunDir: 'vec3',
  u_sunColor: 'vec4',
  u_sunIntensity: 'float',
  u_sunDisc: 'float',
  u_skyColor: 'vec4',
  u_horizonColor: 'vec4',
  u_groundColor: 'vec4',
  u_horizonBlend: 'float',
  u_atmosphere: 'vec4',
  u_atmosphereColor: 'vec4',
  u_haloColor: 'vec4',
  u_starIntensity: 'float',
  u_time: 'float',
  u_zoom: 'float',
  u_cameraHeight: 'float',
  u_resolution: 'vec2',
  uFogColor: 'vec4',
  uFogHighColor: 'vec4',
  uFogSpaceColor: 'vec4',
  uFogParams: 'vec4',
  uFogVertical: 'vec4',
  uFogRay: 'mat3',
  u_fogShade: 'vec3',
  u_billowFrame: 'vec3',
  u_toStars: 'mat3',
};

export const UNIFORMS_GLSL: string = Object.entries(TYPES)
  .map(([name, type]) => `uniform ${type} ${PREFIX}${name};\n#define ${name} ${PREFIX}${name}\n`)
  .join('');

export interface ShaderInputs extends AtmosphereOptions {
  zoom?: number;
  /** Where the eye is in Mercator, and the metres in one unit. They hold a fog bank in place. */
  anchor?: [x: number, y: number, metres: number];
}

interface Moment {
  seconds: number;
  width: number;
  height: number;
  /** The colour of a fog that states none. */
  haze: ArrayLike<number>;
  starFrame: number[];
}

const CLEAR: Rgba = [0, 0, 0, 0];
/** The largest billows to a Mercator unit, about 1.5 km each, and how many before they repeat. */
const BILLOWS = 2 ** 14;
export const BILLOW_PERIOD = 256;

export function shaderUniforms(inputs: ShaderInputs, moment: Moment): Uniforms {
  const { view, sun, light, zoom = 0, anchor: [x, y, metres] = [0, 0, 3e7] } = inputs;
  const { width, height, haze, starFrame: stars } = moment;
  const [sky, fog] = [inputs.sky || undefined, inputs.fog || undefined];
  const radianceUnder = (sunIntensity = 0): number[] =>
    sun && light ? groundRadiance({ ...light, sunIntensity }, sun.altitude) : [1, 1, 1];
  const radiance = radianceUnder(light?.sunIntensity);
  const lit = (color = CLEAR): number[] => color.map((value, c) => value * (radiance[c] ?? 1));
  const [near, far] = fog?.range ?? [0, 1];
  const ray = Array.from(view.rayBasis, (value, at) => {
    if (at < 6) return (2 * value) / (at < 3 ? width : height);
    return value - view.rayBasis[at - 3] - view.rayBasis[at - 6];
  });
  const values: Record<keyof typeof TYPES, number | number[]> = {
    u_sunDir: sun ? sunDirection(sun) : [0, 0, 1],
    u_sunColor: [...(light?.sunColor ?? [1, 1, 1]), 1],
    u_sunIntensity: light?.sunIntensity ?? 1,
    u_sunDisc: Number(sky?.sunDisc ?? 0),
    u_skyColor: lit(sky?.skyColor),
    u_horizonColor: lit(sky?.horizonColor),
    u_groundColor: lit(sky?.groundColor),
    u_horizonBlend: (sky?.horizonBlend ?? 0) * RADIANS,
    u_atmosphere: [sky?.sunIntensity ?? 10, sky?.luminance ?? 1, 0, 0],
    u_atmosphereColor: sky?.atmosphereColor ?? CLEAR,
    u_haloColor: sky?.haloColor ?? CLEAR,
    u_starIntensity: fog?.starIntensity ?? 0.6,
    u_time: moment.seconds,
    u_zoom: zoom,
    u_cameraHeight: view.eyeHeight,
    u_resolution: [width, height],
    uFogColor: fog && !fog.color ? [...Array.from(haze), 1] : lit(fog?.color),
    uFogHighColor: lit(fog?.highColor),
    uFogSpaceColor: fog?.spaceColor ?? CLEAR,
    uFogParams: [
      near,
      1 / Math.max(far - near, 1e-3),
      1 / view.distance,
      Math.max(fog?.horizonBlend ?? 0, 5e-4),
    ],
    uFogVertical: [...(fog?.verticalRange ?? [0, 0]), 1, view.eyeHeight],
    uFogRay: ray,
    u_fogShade: radianceUnder().map((value, c) => (sun ? 0.92 * value : 1) / (radiance[c] || 1)),
    u_billowFrame: [
      (x * BILLOWS) % BILLOW_PERIOD,
      (-y * BILLOWS) % BILLOW_PERIOD,
      BILLOWS / metres,
    ],
    u_toStars: stars.map((_, at) => stars[3 * (at % 3) + Math.floor(at / 3)]),
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [PREFIX + name, value]));
}
