import { sunPosition } from '@alpenglow/lighting';
import type { Map } from '../../map.ts';
import { label } from '../locale.ts';
import { adoptStyles } from '../style-sheet.ts';
import { MINUTES_PER_DAY, clockText, sundial, toInstant, toReading, zoneClock } from './clock.ts';
import type { Clock, Reading } from './clock.ts';
import { dayTrack } from './day-track.ts';
import { SUN_CSS } from './sun-css.ts';

/** Minutes that pass in one second of play. The night is hurried through. */
const PACE = { day: 30, night: 150 };
const NIGHT_ALTITUDE = -10;
/** In seconds, so that a tab that was hidden does not leap ahead. */
const LONGEST_FRAME = 0.5;

/** The elements of a sun control. They show the map's own date, whoever set it. */
export class SunPanel {
  readonly #map: Map;
  readonly #zone: Clock | undefined;
  readonly #root: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #clockFace: HTMLElement;
  readonly #caption: HTMLElement;
  readonly #date: HTMLInputElement;
  readonly #slider: HTMLInputElement;
  readonly #marks: HTMLElement;
  #reading!: Reading;
  #altitude = 0;
  #trackKey = '';
  #frame: number | undefined;

  constructor(
    map: Map,
    root: HTMLElement,
    timeZone: string | undefined,
    onPlay: (isOn: boolean) => void,
  ) {
    this.#map = map;
    this.#root = root;
    this.#zone = timeZone ? zoneClock(timeZone) : undefined;
    adoptStyles(map.getContainer(), SUN_CSS);
    root.classList.add('alpenglow-sun');
    this.#play = this.#add('button', 'play', { type: 'button', ariaPressed: 'false' });
    this.#clockFace = this.#add('span', 'clock');
    this.#caption = this.#add('span', 'caption', { ariaHidden: 'true' });
    this.#date = this.#add('input', 'date', {
      type: 'date',
      required: true,
      min: '1900-01-01',
      max: '2100-12-31',
    });
    this.#slider = this.#add('input', 'time', { type: 'range', max: String(MINUTES_PER_DAY - 1) });
    this.#marks = this.#add('div', 'marks');
    label(map, this.#play, 'SunControl.Play');
    label(map, this.#date, 'SunControl.Date');
    label(map, this.#slider, timeZone ? 'SunControl.Time' : 'SunControl.SolarTime');
    this.#play.onclick = () => onPlay(this.#frame === undefined);
    this.#date.onchange = () => this.#date.validity.valid && this.#set({ day: this.#date.value });
    this.#slider.oninput = () => {
      const minutes = this.#slider.valueAsNumber;
      onPlay(false);
      this.#set({ minutes });
    };
  }

  /** Panning leaves the sun where it is, and so changes a sundial's reading. */
  show(): void {
    const map = this.#map;
    const instant = map.getEnvironment().sun?.date ?? new Date();
    const place = map.getCenter().wrap().toArray();
    const { day, minutes } = (this.#reading = toReading(instant, this.#clock()));
    this.#altitude = sunPosition(instant, ...place).altitude;
    const height = `☀\ufe0e ${Math.round(this.#altitude) + 0}°`;
    // Writing to a date field that is being typed in would move its cursor.
    if (!this.#date.matches(':focus')) this.#date.value = day;
    this.#clockFace.textContent = this.#slider.ariaValueText = clockText(minutes);
    this.#caption.textContent = `${this.#slider.ariaLabel}\n${height}`;
    this.#slider.valueAsNumber = minutes;
    if (this.#trackKey === (this.#trackKey = [day, ...place].join())) return;
    const track = dayTrack(day, this.#clock(), place);
    this.#slider.style.setProperty('--track', track.gradient);
    this.#marks.replaceChildren();
    for (const [event, arrow] of [
      ['Sunrise', '↑'],
      ['Sunset', '↓'],
    ] as const) {
      const time = track[event];
      if (time === undefined) continue;
      const ariaLabel = `${map._getUIString(`SunControl.${event}`)} ${clockText(time)}`;
      const mark = this.#add('span', event.toLowerCase(), {
        role: 'img',
        ariaLabel,
        textContent: `${arrow} ${clockText(time)}`,
      });
      mark.style.left = `${(100 * time) / MINUTES_PER_DAY}%`;
      this.#marks.append(mark);
    }
  }

  setPlaying(isPlaying: boolean): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.#play.ariaPressed = String(isPlaying);
    let previous: number | undefined;
    /** The part of a minute that the reading has no room for. */
    let spare = 0;
    const advance = (now: number): void => {
      this.#frame = requestAnimationFrame(advance);
      const seconds = Math.min(LONGEST_FRAME, (now - (previous ?? now)) / 1000);
      const pace = PACE[this.#altitude < NIGHT_ALTITUDE ? 'night' : 'day'];
      let minutes = this.#reading.minutes + spare + seconds * pace;
      if (minutes >= MINUTES_PER_DAY - 1) minutes = 0;
      previous = now;
      this.#set({ minutes });
      spare = minutes - this.#reading.minutes;
    };
    if (isPlaying) this.#frame = requestAnimationFrame(advance);
  }

  #clock(): Clock {
    return this.#zone ?? sundial(this.#map.getCenter().wrap().lng);
  }

  #set(change: Partial<Reading>): void {
    this.#map.setEnvironment({
      sun: { date: toInstant({ ...this.#reading, ...change }, this.#clock()) },
    });
  }

  #add<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    name: string,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.className = `alpenglow-sun-${name}`;
    return this.#root.appendChild(element);
  }
}
