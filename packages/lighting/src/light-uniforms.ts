import { mapRgb } from './color.ts';
import type { Light } from './day-cycle-light.ts';
import { directShare, flatLight } from './flat-light.ts';
import { mix, smoothstep } from './math.ts';
import { sunDirection } from './sun-direction.ts';
import type { Sun } from './sun-position.ts';

export interface SceneLight extends Light {
  /** The ambient intensity of walls and roofs, where it differs from the ground's. */
  buildingAmbient?: number;
  /** The ground's colours already carry the light, so it takes shadows only. */
  prelit?: boolean;
}

/** The linear light that a wall square to the sun may reach in its brightest channel. */
const SOLID_CEILING = 1.3;

/** Styles paint the ground nearly white, so its slopes have less room. */
const GROUND_CEILING = 1.18;

/** The uniforms of `LIGHT_GLSL`. */
export function lightUniforms(light: SceneLight, sun: Sun): Record<string, number | number[]> {
  const { altitude, azimuth } = sun;
  const { buildingAmbient: ambientIntensity = light.ambientIntensity } = light;
  return {
    u_sunDir: sunDirection(sun),
    u_sunBearing: sunDirection({ azimuth, altitude: 0 }),
    u_groundLight: light.prelit
      ? shadowsOnly(directShare(light, altitude))
      : packGround(light, altitude),
    u_solidLight: pack({ ...light, ambientIntensity }, altitude, SOLID_CEILING),
  };
}

export function packGround(light: Light, altitude: number): number[] {
  return pack(light, altitude, GROUND_CEILING);
}

/** Columns: ambient light, direct light, and (flat ground's N·L, the shoulder's two terms). */
function pack(light: Light, altitude: number, ceiling: number): number[] {
  const { ambient, direct, facing } = flatLight(light, altitude);
  // The earth hides the sun from the highest peak at 3° under the horizon.
  const reach = smoothstep(-4, -1.5, altitude);
  const reaching = mapRgb(direct, (value) => value * reach);
  // The shader shrinks N·L's excess over flat ground to excess / (base + bend * excess). This puts
  // a surface square to the sun on the ceiling, or changes nothing where it is under it anyway.
  const most = 1 - facing;
  const needs = mapRgb(reaching, (value, i) => {
    const room = ceiling - Math.min(ambient[i] + value * facing, 1);
    return value / room - 1 / most;
  });
  const need = Math.max(0, ...needs);
  // A sharp bend spends all the room on the gentlest slopes. Only sunset has that much to spend.
  const bend = Math.min(need, mix(4, 1, smoothstep(0, 12, altitude)));
  return [...ambient, ...reaching, facing, 1 + (need - bend) * most, bend];
}

function shadowsOnly(share: number): number[] {
  const rest = 1 - share;
  return [rest, rest, rest, share, share, share, -1, 1, 0];
}
