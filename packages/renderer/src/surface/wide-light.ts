import { Texture, type Gpu, type Uniforms } from '@alpenglow/gl';
import { lightTable, smoothstep, sunDirection } from '@alpenglow/lighting';
import { isometricLatitude, type View } from '@alpenglow/projection';
import type { ResolvedEnvironment } from '@alpenglow/style';
import type { Frame } from '../frame.ts';

/** Metres from the eye to the centre, over which one sun for the whole view gives way. */
const WIDENING = [150_000, 600_000] as const;

/** 0 while one sun lights the whole view, and 1 once each place has its own. */
export function sunSpread(view: View, { sun, light }: ResolvedEnvironment): number {
  // On the plane, only a date says that the sun belongs to the earth and not to the map.
  const isPlaced = light?.dayCycle && !light.prelit && (sun?.date || view.curvature > 0);
  return isPlaced ? smoothstep(...WIDENING, view.distance) : 0;
}

export const WIDE_VERTEX_GLSL: string = /* glsl */ `
// Towards the sun: out through the origin's meridian, east, and along the earth's axis. Then the
// origin's isometric latitude.
uniform vec4 u_earthSun;
uniform float u_sunSpread;

// East, north and up at a Mercator offset. A poleward of -1 or 1 moves it to that pole.
vec3 sunAt(vec2 offset, float poleward) {
  const float TURN = 6.2831853;
  float longitude = TURN * offset.x;
  float latitude = atan(sinh(u_earthSun.w - TURN * offset.y));
  latitude = mix(latitude, -0.25 * TURN * sign(poleward), abs(poleward));
  vec2 meridian = vec2(cos(longitude), sin(longitude));
  vec2 across = vec2(dot(meridian, u_earthSun.xy), u_earthSun.z);
  vec2 parallel = vec2(cos(latitude), sin(latitude));
  vec3 local = vec3(
    dot(vec2(-meridian.y, meridian.x), u_earthSun.xy),
    dot(vec2(-parallel.y, parallel.x), across),
    dot(parallel, across)
  );
  return mix(u_sunDir, local, u_sunSpread);
}
`;

/** Lights each place by its own sun, which draws the terminator and its twilight. */
export class WideLight {
  readonly #gpu: Gpu;
  #texture: Texture | undefined;
  #source: Frame['lightUnder'] | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Nothing while one sun will do. */
  uniforms({ view, environment, lightUnder }: Frame): Uniforms | undefined {
    const spread = sunSpread(view, environment);
    if (spread === 0) return undefined;
    if (lightUnder !== this.#source) {
      const { width, height, texels } = lightTable((this.#source = lightUnder));
      const shape = { width, height, format: 'RGBA16F', filter: 'linear' } as const;
      (this.#texture ??= new Texture(this.#gpu, shape)).write(new Uint16Array(texels.buffer));
    }
    const { sinLatitude, cosLatitude, y } = view.surface;
    const [east, north, up] = sunDirection(environment.sun!);
    const outwards = up * cosLatitude - north * sinLatitude;
    const polewards = up * sinLatitude + north * cosLatitude;
    return {
      u_earthSun: [outwards, east, polewards, isometricLatitude(y)],
      u_sunSpread: spread,
      u_lightTable: this.#texture,
    };
  }
}
