import { GAMMA, mapRgb, type Rgb } from './color.ts';
import { mix, smoothstep } from './math.ts';

export interface Light {
  ambientColor: Rgb;
  ambientIntensity: number;
  sunColor: Rgb;
  sunIntensity: number;
}

export interface LightStop extends Light {
  sunAltitude: number;
}

/** Each list runs from the lowest sun to the highest. */
export interface DayCycle {
  stops: readonly LightStop[];
  /** For the morning. Without any, `stops` holds all day. */
  risingStops?: readonly LightStop[];
}

/** Eases between the two nearest stops in linear light, and holds past the first and the last. */
export function dayCycleLight(cycle: DayCycle, altitude: number, rising = false): Light {
  const stops = rising && cycle.risingStops?.length ? cycle.risingStops : cycle.stops;
  if (stops.length === 0) throw new Error('A day cycle needs at least one stop.');
  const low = stops.findLast((stop) => stop.sunAltitude <= altitude) ?? stops[0];
  const high = stops.find((stop) => stop.sunAltitude > altitude) ?? low;
  const share = low === high ? 0 : smoothstep(low.sunAltitude, high.sunAltitude, altitude);
  return mixLight(low, high, share);
}

/** Mixes in linear light. */
export function mixLight(from: Light, to: Light, share: number): Light {
  const mixIntensity = (a: number, b: number): number => (share === 1 ? b : mix(a, b, share));
  return {
    ambientColor: mixColor(from.ambientColor, to.ambientColor, share),
    ambientIntensity: mixIntensity(from.ambientIntensity, to.ambientIntensity),
    sunColor: mixColor(from.sunColor, to.sunColor, share),
    sunIntensity: mixIntensity(from.sunIntensity, to.sunIntensity),
  };
}

function mixColor(from: Rgb, to: Rgb, share: number): Rgb {
  return mapRgb(share === 1 ? to : from, (value, channel) =>
    share === 0 || value === to[channel]
      ? value
      : mix(value ** GAMMA, to[channel] ** GAMMA, share) ** (1 / GAMMA),
  );
}
