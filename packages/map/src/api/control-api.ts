import type { Map } from '../map.ts';
import {
  AttributionControl,
  type AttributionControlOptions,
} from '../ui/controls/attribution-control.ts';
import type { ControlPosition, IControl } from '../ui/controls/control.ts';
import { hintAtCooperation } from '../ui/cooperative-hint.ts';
import { create } from '../ui/dom.ts';
import { Hash } from '../ui/hash.ts';
import { DEFAULT_LOCALE, label, type StringId } from '../ui/locale.ts';
import { CanvasApi } from './canvas-api.ts';

export interface UiOptions {
  attributionControl?: boolean | AttributionControlOptions;
  /** Keeps the view in the address. A string names it there, among other parameters. */
  hash?: boolean | string;
  /** Replaces texts of the controls, by id. */
  locale?: Record<string, string>;
}

const POSITIONS: ControlPosition[] = ['top-left', 'top-right', 'bottom-left', 'bottom-right'];

/** The part of `Map` that holds its controls and their texts. */
export abstract class ControlApi extends CanvasApi {
  readonly #controls = new Set<IControl>();
  readonly #corners = create('div', 'control-container');
  readonly #locale = { ...DEFAULT_LOCALE };

  addControl(this: Map, control: IControl, position?: ControlPosition): Map {
    if (typeof control?.onAdd !== 'function')
      return this.refuse('A control needs an onAdd method.');
    const place = position ?? control.getDefaultPosition?.() ?? 'top-right';
    const corner = this.#corners.children[POSITIONS.indexOf(place)];
    if (!corner)
      return this.refuse(`A control's position is one of ${POSITIONS.join(', ')}, not "${place}".`);
    // The first control of a corner stays nearest to it.
    corner[place.startsWith('top') ? 'append' : 'prepend'](control.onAdd(this));
    this.#controls.add(control);
    return this;
  }

  removeControl(this: Map, control: IControl): Map {
    if (this.#controls.delete(control)) control.onRemove(this);
    return this;
  }

  hasControl(control: IControl): boolean {
    return this.#controls.has(control);
  }

  /** Texts that are left out stay as they are. */
  setLocale(locale: Record<string, string>): this {
    Object.assign(this.#locale, locale);
    for (const element of this.getContainer().querySelectorAll<HTMLElement>('[data-string-id]')) {
      label(this, element, element.dataset.stringId as StringId);
    }
    this.triggerRepaint();
    return this;
  }

  _getUIString(id: StringId): string {
    return this.#locale[id];
  }

  /** The credits, as HTML from their servers, of the sources that the view draws from. */
  getAttributions(): string[] {
    const { visible, terrain, sources } = this.scene;
    const used = new Set(visible.map(({ layer }) => layer.style.spec.source)).add(
      terrain?.source.id,
    );
    return [...used].flatMap((id) => sources.get(id)?.attribution ?? []);
  }

  /** Gives the function that takes it all away again. */
  protected addUi(this: Map, { attributionControl = true, hash, locale }: UiOptions): () => void {
    Object.assign(this.#locale, locale);
    label(this, this.getCanvas(), 'Map.Title');
    for (const position of POSITIONS) create('div', `ctrl-${position}`, this.#corners);
    this.getContainer().append(this.#corners);
    hintAtCooperation(this, this.getContainer());
    if (attributionControl) {
      this.addControl(
        new AttributionControl(attributionControl === true ? {} : attributionControl),
      );
    }
    const address = hash ? new Hash(hash === true ? null : hash).addTo(this) : undefined;
    return () => {
      address?.remove();
      for (const control of this.#controls) this.removeControl(control);
      this.#corners.remove();
    };
  }
}
