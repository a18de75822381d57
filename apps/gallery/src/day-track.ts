import { sunPosition } from '@alpenglow/lighting';
import { MINUTES_PER_DAY, toInstant } from './solar-time.ts';

/** Each phase lasts while the sun is below that altitude. The page's CSS gives them colours. */
const PHASES = [
  { below: -12, name: 'night' },
  { below: -6, name: 'dusk' },
  { below: 0, name: 'twilight' },
  { below: 8, name: 'golden' },
  { below: Infinity, name: 'day' },
];
const STEP = 10;

/** A CSS gradient of one solar day at a place, from midnight to midnight. */
export function dayTrack(day: string, lng: number, lat: number): string {
  const stops = Array.from({ length: MINUTES_PER_DAY / STEP + 1 }, (_, i) => {
    const { altitude } = sunPosition(toInstant({ day, minutes: i * STEP }, lng), lng, lat);
    return `var(--${PHASES.find(({ below }) => altitude < below)!.name})`;
  });
  return `linear-gradient(to right, ${stops.join(', ')})`;
}
