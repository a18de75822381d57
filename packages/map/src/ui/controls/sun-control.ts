import { create } from '../dom.ts';
import type { SunPanel } from '../sun/sun-panel.ts';
import { Control, type ControlPosition } from './control.ts';

export interface SunControlOptions {
  /** The date to start from. By default the map's, or now. */
  date?: Date | string;
  /** An IANA name. By default the clock shows solar time at the map's centre. */
  timeZone?: string;
}

/** A date, a slider through the day that marks sunrise and sunset, and a play button. */
export class SunControl extends Control<Record<'play' | 'pause', object>> {
  readonly options: SunControlOptions;
  #panel: SunPanel | undefined;
  #isPlaying = false;

  constructor(options: SunControlOptions = {}) {
    super();
    this.options = options;
  }

  getDefaultPosition(): ControlPosition {
    return 'bottom-left';
  }

  isPlaying(): boolean {
    return this.#isPlaying;
  }

  /** Runs through the day, over and over. */
  play(): this {
    return this.#setPlaying(true);
  }

  pause(): this {
    return this.#setPlaying(false);
  }

  protected override createContainer(): HTMLElement {
    return create('div', 'ctrl');
  }

  protected build(): void {
    const { map } = this;
    map.setEnvironment({
      sun: { date: this.options.date ?? map.getEnvironment().sun?.date ?? new Date() },
    });
    this.signal.addEventListener('abort', () => this.pause());
    this.#load(this.signal).catch((error: Error) => map.fire('error', { error }));
  }

  async #load(signal: AbortSignal): Promise<void> {
    const { SunPanel } = await import('../sun/sun-panel.ts');
    if (signal.aborted) return;
    const panel = new SunPanel(this.map, this._container, this.options.timeZone, (isOn) =>
      this.#setPlaying(isOn),
    );
    this.#panel = panel;
    this.follow(['environment', 'moveend'], () => panel.show());
    panel.setPlaying(this.#isPlaying);
  }

  #setPlaying(isPlaying: boolean): this {
    if (isPlaying === this.#isPlaying) return this;
    this.#isPlaying = isPlaying;
    this.#panel?.setPlaying(isPlaying && this.isAdded);
    return this.fire(isPlaying ? 'play' : 'pause');
  }
}
