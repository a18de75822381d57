import { mapRgb } from './color.ts';
import type { Light } from './day-cycle-light.ts';
import { directShare, flatLight, type FlatLight } from './flat-light.ts';
import { smoothstep } from './math.ts';
import { sunDirection } from './sun-direction.ts';
import type { Sun } from './sun-position.ts';

export interface SceneLight extends Light {
  /** The ambient intensity of walls and roofs, where it differs from the ground's. */
  buildingAmbient?: number;
  /** The ground's colours already carry the light, so it takes shadows only. */
  prelit?: boolean;
}

/** The linear light that a surface square to the sun may reach in its brightest channel. */
const CEILING = 1.3;

/** How much more of the sky's light a slope gets for facing the sun's side of it. */
const SKY_LEAN = 0.42;

/** The uniforms of `LIGHT_GLSL`. */
export function lightUniforms(light: SceneLight, sun: Sun): Record<string, number | number[]> {
  const { altitude, azimuth } = sun;
  const { buildingAmbient: ambientIntensity = light.ambientIntensity } = light;
  return {
    u_sunDir: sunDirection(sun),
    u_sunBearing: sunDirection({ azimuth, altitude: 0 }),
    u_groundLight: light.prelit
      ? shadowsOnly(directShare(light, altitude))
      : pack(flatLight(light, altitude), altitude),
    u_solidLight: pack(flatLight({ ...light, ambientIntensity }, altitude), altitude),
  };
}

/** Columns: ambient light, direct light, and (flat ground's N·L, compression, sky lean). */
function pack({ ambient, direct, facing }: FlatLight, altitude: number): number[] {
  // The earth hides the sun from the highest peak at 3° under the horizon.
  const reach = smoothstep(-4, -1.5, altitude);
  const reaching = mapRgb(direct, (value) => value * reach);
  // Solves excess / (1 + compression * excess) = room for a surface square to the sun. It is 0
  // where that surface stays under the ceiling anyway.
  const compressions = mapRgb(reaching, (value, i) => {
    const headroom = CEILING - Math.min(ambient[i] + value * facing, 1);
    return value / headroom - 1 / (1 - facing);
  });
  return [...ambient, ...reaching, facing, Math.max(0, ...compressions), SKY_LEAN];
}

/** A negative N·L for flat ground tells the shader that every slope counts as flat. */
function shadowsOnly(share: number): number[] {
  const rest = 1 - share;
  return [rest, rest, rest, share, share, share, -1, 0, 0];
}
