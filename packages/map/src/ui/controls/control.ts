import type { MapEventDetails } from '../../api/map-events.ts';
import { Evented } from '../../api/evented.ts';
import type { Map } from '../../map.ts';
import { create, createSvg } from '../dom.ts';
import { label, type StringId } from '../locale.ts';

export type ControlPosition = `${'top' | 'bottom'}-${'left' | 'right'}`;

export interface IControl {
  onAdd(map: Map): HTMLElement;
  onRemove(map: Map): void;
  getDefaultPosition?(): ControlPosition;
}

/** What the built-in controls share: an element, and listeners that go when it does. */
export abstract class Control<Events = object> extends Evented<Events> implements IControl {
  /** Wrappers style it by this name. */
  _container!: HTMLElement;
  protected map!: Map;
  #closing: AbortController | undefined;

  /** Aborted when the control is removed. */
  protected get signal(): AbortSignal {
    return this.#closing!.signal;
  }

  protected get isAdded(): boolean {
    return this.#closing?.signal.aborted === false;
  }

  onAdd(map: Map): HTMLElement {
    this.map = map;
    this.#closing = new AbortController();
    this._container = this.createContainer();
    this.build();
    return this._container;
  }

  onRemove(): void {
    this.#closing?.abort();
    this._container?.remove();
  }

  protected createContainer(): HTMLElement {
    return create('div', 'ctrl ctrl-group');
  }

  protected abstract build(): void;

  /** Calls `update` now, and on each of these events. */
  protected follow(types: (keyof MapEventDetails)[], update: () => void): void {
    for (const type of types) this.watch(type, update);
    update();
  }

  protected watch<Type extends keyof MapEventDetails>(
    type: Type,
    listener: (event: MapEventDetails[Type]) => void,
  ): void {
    const subscription = this.map.on(type, listener);
    this.signal.addEventListener('abort', () => subscription.unsubscribe());
  }

  protected addButton(
    name: string,
    id: StringId,
    paths: string[],
    onClick: (event: MouseEvent) => void,
  ): HTMLButtonElement {
    const button = create('button', `ctrl-${name}`, this._container);
    button.type = 'button';
    button.addEventListener('click', onClick);
    label(this.map, button, id);
    drawIcon(create('span', 'ctrl-icon', button), paths);
    return button;
  }
}

/** The first path is a stroke and the second is filled. It is inline, as a policy may bar images. */
export function drawIcon(icon: HTMLElement, paths: string[]): void {
  icon.ariaHidden = 'true';
  const svg = createSvg('svg', { viewBox: '0 0 29 29' });
  for (const d of paths) createSvg('path', { d }, svg);
  icon.replaceChildren(svg);
  // A page's own style sheet may bring a picture, which then shows alone.
  requestAnimationFrame(() => {
    if (getComputedStyle(icon).backgroundImage.startsWith('url')) svg.remove();
  });
}
