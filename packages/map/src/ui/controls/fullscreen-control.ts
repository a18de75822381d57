import { listener, mark } from '../dom.ts';
import { label } from '../locale.ts';
import { Control, drawIcon } from './control.ts';

export interface FullscreenControlOptions {
  /** What fills the screen; the map's container by default. */
  container?: HTMLElement | null;
  /** Fills the window with CSS, as it does anyway where the browser has no full screen. */
  pseudo?: boolean;
}

const ENTER = 'M8 12V8h4m5 0h4v4m0 5v4h-4m-5 0H8v-4';
const EXIT = 'M8 12h4V8m5 0v4h4m0 5h-4v4m-5 0v-4H8';

export class FullscreenControl extends Control<
  Record<'fullscreenstart' | 'fullscreenend', object>
> {
  readonly #options: FullscreenControlOptions;
  #button!: HTMLButtonElement;
  #isFull = false;
  #wasCooperative = false;

  constructor(options: FullscreenControlOptions = {}) {
    super();
    this.#options = options;
  }

  /** Wrappers style it by this name. */
  get _controlContainer(): HTMLElement {
    return this._container;
  }

  protected build(): void {
    const target = this.#options.container ?? this.map.getContainer();
    const page = target.ownerDocument;
    const isPseudo = this.#options.pseudo || !page.fullscreenEnabled;
    const fillWindow = (isFull: boolean): void => {
      mark(target, { 'pseudo-fullscreen': isFull });
      this.#show(isFull);
      this.map.resize();
    };
    this.#button = this.addButton('fullscreen', 'FullscreenControl.Enter', [ENTER], () => {
      if (isPseudo) return fillWindow(!this.#isFull);
      const change = this.#isFull ? page.exitFullscreen() : target.requestFullscreen();
      change.catch((error: Error) => this.map.fire('error', { error }));
    });
    const on = listener(this.signal);
    if (!isPseudo)
      return on(page, 'fullscreenchange', () => this.#show(target.matches(':fullscreen')));
    on(page, 'keydown', ({ key }) => key === 'Escape' && this.#isFull && fillWindow(false));
    this.signal.addEventListener('abort', () => this.#isFull && fillWindow(false));
  }

  #show(isFull: boolean): void {
    if (isFull === this.#isFull) return;
    this.#isFull = isFull;
    const button = this.#button;
    mark(button, { 'ctrl-fullscreen': !isFull, 'ctrl-shrink': isFull });
    label(this.map, button, `FullscreenControl.${isFull ? 'Exit' : 'Enter'}`);
    drawIcon(button.firstElementChild as HTMLElement, [isFull ? EXIT : ENTER]);
    // There is no page left to scroll.
    const { cooperativeGestures } = this.map;
    if (isFull) this.#wasCooperative = cooperativeGestures.isEnabled();
    if (this.#wasCooperative) cooperativeGestures[isFull ? 'disable' : 'enable']();
    this.fire(isFull ? 'fullscreenstart' : 'fullscreenend');
  }
}
