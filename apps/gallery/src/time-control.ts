import { sunPosition } from '@alpenglow/lighting';
import type { Map } from '@alpenglow/map';
import { dayTrack } from './day-track.ts';
import { byId } from './dom.ts';
import {
  clockText,
  MINUTES_PER_DAY,
  type SolarTime,
  toInstant,
  toSolarTime,
} from './solar-time.ts';

/** Solar minutes that pass in one second of play. The night is hurried through. */
const PACE = { day: 30, night: 150 };

/** The slider, date and play button. They show the solar time at the centre of the map. */
export class TimeControl {
  readonly #map: Map;
  readonly #slider = byId<HTMLInputElement>('time');
  readonly #date = byId<HTMLInputElement>('date');
  readonly #play = byId('play');
  #time: SolarTime;
  #instant = new Date();
  #altitude = 0;
  #frame?: number;

  constructor(map: Map, time: SolarTime) {
    this.#map = map;
    this.#time = time;
    this.#slider.addEventListener('input', () => {
      this.#pause();
      this.set({ ...this.#time, minutes: this.#slider.valueAsNumber });
    });
    this.#date.addEventListener('change', () => {
      if (this.#date.validity.valid) this.set({ ...this.#time, day: this.#date.value });
    });
    this.#play.addEventListener('click', () => (this.#frame ? this.#pause() : this.#start()));
    // Panning leaves the sun where it is, so it is the clock that changes.
    map.on('moveend', () => this.#show(toSolarTime(this.#instant, this.#centre()[0])));
    this.#date.value = time.day;
    this.set(time);
  }

  get time(): SolarTime {
    return this.#time;
  }

  set(time: SolarTime): void {
    this.#instant = toInstant(time, this.#centre()[0]);
    this.#map.setEnvironment({ sun: { date: this.#instant } });
    this.#show(time);
  }

  #centre(): [number, number] {
    const { lng, lat } = this.#map.getCenter().wrap();
    return [lng, lat];
  }

  #show(time: SolarTime): void {
    // Writing to a date field that is being typed in would move its cursor.
    if (document.activeElement !== this.#date) this.#date.value = time.day;
    this.#time = time;
    this.#altitude = sunPosition(this.#instant, ...this.#centre()).altitude;
    const clock = clockText(time.minutes);
    const degrees = Math.round(Math.abs(this.#altitude));
    const sun = `sun ${degrees}° ${this.#altitude < 0 ? 'down' : 'up'}`;
    byId('clock').textContent = clock;
    byId('sun').textContent = sun;
    this.#slider.valueAsNumber = time.minutes;
    this.#slider.ariaValueText = `${clock}, ${sun}`;
    this.#slider.style.setProperty('--track', dayTrack(time.day, ...this.#centre()));
  }

  #start(): void {
    let previous: number | undefined;
    const advance = (now: number): void => {
      const seconds = Math.min(0.5, (now - (previous ?? now)) / 1000);
      const minutes = this.#time.minutes + seconds * PACE[this.#altitude < -10 ? 'night' : 'day'];
      this.set({ ...this.#time, minutes: minutes % MINUTES_PER_DAY });
      previous = now;
      this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#play.ariaPressed = 'true';
  }

  #pause(): void {
    if (this.#frame) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.#play.ariaPressed = 'false';
  }
}
