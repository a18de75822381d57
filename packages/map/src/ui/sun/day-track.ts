import { sunPosition } from '@alpenglow/lighting';
import { MINUTES_PER_DAY, toInstant, type Clock } from './clock.ts';

/** Each phase lasts while the sun is below that altitude. The style sheet gives them colours. */
const PHASES = [
  { below: -12, name: 'night' },
  { below: -6, name: 'dusk' },
  { below: 0, name: 'twilight' },
  { below: 8, name: 'golden' },
  { below: Infinity, name: 'day' },
];
/** In minutes. */
const STEP = 10;
const HALVINGS = 6;
/** The apparent altitude of the sun's centre when its upper edge touches the horizon. */
const HORIZON = -0.3;

export interface DayTrack {
  /** CSS, from midnight to midnight. */
  gradient: string;
  /** In minutes. A polar day or night has neither. */
  Sunrise?: number;
  Sunset?: number;
}

export function dayTrack(day: string, clock: Clock, [lng, lat]: [number, number]): DayTrack {
  const altitudeAt = (minutes: number): number =>
    sunPosition(toInstant({ day, minutes }, clock), lng, lat).altitude;
  const altitudes = Array.from({ length: MINUTES_PER_DAY / STEP + 1 }, (_, i) =>
    altitudeAt(i * STEP),
  );
  const stops = altitudes.map(
    (altitude) => `var(--${PHASES.find(({ below }) => altitude < below)!.name})`,
  );
  const track: DayTrack = { gradient: `linear-gradient(to right, ${stops.join(', ')})` };
  for (let i = 0; i < altitudes.length - 1; i++) {
    const wasUp = altitudes[i] > HORIZON;
    if (wasUp === altitudes[i + 1] > HORIZON) continue;
    let minutes = i * STEP;
    for (let step = STEP / 2; step > STEP / 2 ** HALVINGS; step /= 2) {
      if (wasUp === altitudeAt(minutes + step) > HORIZON) minutes += step;
    }
    track[wasUp ? 'Sunset' : 'Sunrise'] = Math.round(minutes);
  }
  return track;
}
