import { create } from '../dom.ts';
import { Control, type ControlPosition } from './control.ts';

export type Unit = 'metric' | 'imperial' | 'nautical';

export interface ScaleControlOptions {
  /** In CSS pixels; 100 by default. */
  maxWidth?: number;
  unit?: Unit;
}

/** With the metres in each, the largest first. */
const UNITS = {
  metric: [
    ['Kilometers', 1000],
    ['Meters', 1],
  ],
  imperial: [
    ['Miles', 1609.344],
    ['Feet', 0.3048],
  ],
  nautical: [['NauticalMiles', 1852]],
} as const;

/** The largest of 1, 2, 3 and 5 times a power of ten that is not above `length`. */
export function roundLength(length: number): number {
  const power = Math.floor(Math.log10(length));
  const digit = [5, 3, 2].find((each) => each * 10 ** power <= length) ?? 1;
  return Number(`${digit}e${power}`);
}

/** A bar that shows a round distance at the map's centre. */
export class ScaleControl extends Control {
  readonly options: ScaleControlOptions;

  constructor(options?: ScaleControlOptions) {
    super();
    this.options = { maxWidth: 100, unit: 'metric', ...options };
  }

  getDefaultPosition(): ControlPosition {
    return 'bottom-left';
  }

  setUnit(unit: Unit): void {
    this.options.unit = unit;
    if (this.isAdded) this.#update();
  }

  protected override createContainer(): HTMLElement {
    return create('div', 'ctrl ctrl-scale');
  }

  protected build(): void {
    this.follow(['move', 'idle'], () => this.#update());
  }

  #update(): void {
    const { map, _container: bar } = this;
    const { maxWidth = 100, unit = 'metric' } = this.options;
    const metres = maxWidth * map.getMetersPerPixel();
    const units = UNITS[unit];
    const [name, size] = units.find(([, each]) => metres >= each) ?? units.at(-1)!;
    const length = roundLength(metres / size);
    const text = `${length}\u00a0${map._getUIString(`ScaleControl.${name}`)}`;
    bar.style.width = `${(maxWidth * length * size) / metres}px`;
    if (bar.textContent !== text) bar.textContent = text;
  }
}
