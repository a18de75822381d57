import { parse, resolveEnvironment } from '@alpenglow/style';
import type { Period, Place, Sunlight } from '@alpenglow/sunlight';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import type { Answers } from '../sunlight/answers.ts';
import type { SunHoursLayer } from '../sunlight/sun-hours-layer.ts';
import type { SunHoursOptions } from '../sunlight/sun-hours-options.ts';
import { SkyApi } from './sky-api.ts';

export interface SunlightOptions {
  /** By default the environment's sun, or else now. */
  date?: Date | string;
  /** Metres above the ground. */
  height?: number;
}

export interface SunPeriodsOptions extends Pick<SunlightOptions, 'height'> {
  from: Date | string;
  to: Date | string;
}

const MAX_YEARS = 10;
const height = parse.number(0, 20_000);

function placeOf(lngLat: LngLatLike, metres: unknown): Place {
  const { lng, lat } = LngLat.convert(lngLat);
  return { lng, lat, height: (metres as number | undefined) ?? 0 };
}

/** The part of `Map` that answers questions about the sun. Its code loads on first use. */
export abstract class SunlightApi extends SkyApi {
  #answers: Promise<Answers> | undefined;

  /** Whether the sun's centre shows from a place, past terrain and buildings, in view or not. */
  async querySunlight(lngLat: LngLatLike, options: SunlightOptions = {}): Promise<Sunlight> {
    const stated = parse.record({ date: parse.date, height })(options, 'options');
    const place = placeOf(lngLat, stated.height);
    const { sun } = this.scene.environment;
    const date = (stated.date ?? (sun ? sun.date : new Date())) as Date | undefined;
    const center = [place.lng, place.lat] as const;
    const resolved = resolveEnvironment({ sun: date ? { date } : sun }, { center });
    return (await this.#load()).sunlight(place, resolved.sun!);
  }

  /** The times between `from` and `to` in which `querySunlight` would find a place sunlit. */
  async querySunPeriods(lngLat: LngLatLike, options: SunPeriodsOptions): Promise<Period[]> {
    const stated = parse.record({ from: parse.date, to: parse.date, height })(options, 'options');
    const [from, to] = ['from', 'to'].map((key) => parse.date(stated[key], `options.${key}`));
    const years = (to.getTime() - from.getTime()) / (366 * 86_400_000);
    if (years < 0 || years > MAX_YEARS) {
      throw new Error(`options.to must be from 0 to ${MAX_YEARS} years after options.from.`);
    }
    const place = placeOf(lngLat, stated.height);
    return (await this.#load()).periods(place, { from, to });
  }

  /** Colours the ground by its hours of direct sun. */
  async addSunHours(options: SunHoursOptions = {}, beforeId?: string): Promise<SunHoursLayer> {
    const [answers, { SunHoursLayer }] = await Promise.all([
      this.#load(),
      import('../sunlight/sun-hours-layer.ts'),
    ]);
    await answers.styleLoaded();
    return new SunHoursLayer(this, answers, options, beforeId);
  }

  #load(): Promise<Answers> {
    const { scene, host, document } = this;
    const { signal: removal } = this.removal;
    removal.throwIfAborted();
    this.#answers ??= import('../sunlight/answers.ts').then(
      ({ Answers }) => new Answers({ scene, host, document, removal }),
      (error: Error) => {
        this.#answers = undefined;
        throw error;
      },
    );
    return this.#answers;
  }
}
