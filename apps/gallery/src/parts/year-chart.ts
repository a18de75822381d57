import type { Period } from '@alpenglow/map';
import { create } from '../site/dom.ts';

const HOUR = 3_600_000;
const YEAR = 2027;
const monthName = new Intl.DateTimeFormat('en', { month: 'short', timeZone: 'UTC' });

/** The sunny hours of the 21st of each month, from midnight to midnight of mean solar time. */
export class YearChart {
  readonly element: HTMLElement = create('div', { className: 'year' });
  readonly #periodsOf: (from: Date, to: Date) => Promise<Period[]>;
  readonly #rows: { day: number; track: HTMLElement; total: HTMLElement }[] = [];
  #round = 0;

  constructor(periodsOf: (from: Date, to: Date) => Promise<Period[]>) {
    this.#periodsOf = periodsOf;
    for (let month = 0; month < 12; month++) {
      const row = { day: Date.UTC(YEAR, month, 21), track: create('div'), total: create('span') };
      this.element.append(create('span', {}, monthName.format(row.day)), row.track, row.total);
      this.#rows.push(row);
    }
    const marks = ['06:00', '12:00', '18:00'].map((time) => create('span', {}, time));
    this.element.append(create('p', {}, ...marks));
  }

  /** A later call takes over from this one. */
  async fill(lng: number): Promise<void> {
    const round = ++this.#round;
    this.element.ariaBusy = 'true';
    for (const { day, track, total } of this.#rows) {
      const midnight = day - (lng / 15) * HOUR;
      const periods = await this.#periodsOf(new Date(midnight), new Date(midnight + 24 * HOUR));
      if (round !== this.#round) return;
      const bars = periods.map(({ start, end }) => {
        const bar = create('i');
        bar.style.left = `${(100 * (+start - midnight)) / (24 * HOUR)}%`;
        bar.style.width = `${(100 * (+end - +start)) / (24 * HOUR)}%`;
        return bar;
      });
      track.replaceChildren(...bars);
      const hours = periods.reduce((sum, { start, end }) => sum + (+end - +start) / HOUR, 0);
      total.textContent = `${hours.toFixed(1)} h`;
    }
    this.element.ariaBusy = 'false';
  }
}
