import type { Period, Sunlight } from '@alpenglow/sunlight';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import type { Answers } from '../sunlight/answers.ts';
import type { SunPeriodsOptions, SunlightOptions } from '../sunlight/questions.ts';
import type { SunHoursLayer } from '../sunlight/sun-hours-layer.ts';
import type { SunHoursOptions } from '../sunlight/sun-hours-options.ts';
import { SkyApi } from './sky-api.ts';

/** The part of `Map` that answers questions about the sun. Its code loads on first use. */
export abstract class SunlightApi extends SkyApi {
  #answers: Promise<Answers> | undefined;

  /** Whether the sun's centre shows from a place, past terrain and buildings, in view or not. */
  async querySunlight(lngLat: LngLatLike, options: SunlightOptions = {}): Promise<Sunlight> {
    // Copied now, since the caller may move its date on while the code loads.
    const asked = structuredClone([LngLat.convert(lngLat), options] as const);
    const { environment } = this.scene;
    return (await this.#load()).sunlight(...asked, environment);
  }

  /** The times between `from` and `to` in which `querySunlight` would find a place sunlit. */
  async querySunPeriods(lngLat: LngLatLike, options: SunPeriodsOptions): Promise<Period[]> {
    const asked = structuredClone([LngLat.convert(lngLat), options] as const);
    return (await this.#load()).periods(...asked);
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
