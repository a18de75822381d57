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
  return {
    ambientColor: mixColor(low.ambientColor, high.ambientColor, share),
    ambientIntensity: mix(low.ambientIntensity, high.ambientIntensity, share),
    sunColor: mixColor(low.sunColor, high.sunColor, share),
    sunIntensity: mix(low.sunIntensity, high.sunIntensity, share),
  };
}

function mixColor(from: Rgb, to: Rgb, share: number): Rgb {
  return mapRgb(from, (value, channel) =>
    share === 0 || value === to[channel]
      ? value
      : mix(value ** GAMMA, to[channel] ** GAMMA, share) ** (1 / GAMMA),
  );
}
