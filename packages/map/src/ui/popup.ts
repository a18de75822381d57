import type { Padding } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { readPadding, type PointLike } from '../camera/camera-options.ts';
import type { LngLatLike } from '../geo/lng-lat.ts';
import type { Map } from '../map.ts';
import { create, mark } from './dom.ts';
import { label } from './locale.ts';
import { Pinned, directionOf, type PinOptions, type PositionAnchor } from './pinned.ts';

/** A distance from the place, a shift, or a shift for each anchor. In CSS pixels. */
export type Offset = number | PointLike | Partial<Record<PositionAnchor, PointLike>>;

export interface PopupOptions extends PinOptions {
  closeButton?: boolean;
  closeOnClick?: boolean;
  closeOnMove?: boolean;
  focusAfterOpen?: boolean;
  /** By default, the one that keeps the popup inside the map. */
  anchor?: PositionAnchor;
  offset?: Offset;
  /** CSS; 240px by default. */
  maxWidth?: string;
  /** While its place is behind the globe or the terrain. */
  locationOccludedOpacity?: number | string;
  /** The popup keeps this far from the map's edges. */
  padding?: Partial<Padding>;
}

const FOCUSABLE =
  ':is(a[href],button,input,select,textarea,[tabindex],[contenteditable]):not(:disabled,[tabindex="-1"])';

function shiftFor(offset: Offset = 0, anchor: PositionAnchor): Point {
  if (typeof offset === 'number') {
    const direction = directionOf(anchor);
    return direction.mult(-offset / (direction.mag() || 1));
  }
  const isOne = Array.isArray(offset) || 'x' in offset;
  return Point.convert(isOne ? offset : (offset[anchor] ?? [0, 0]));
}

/** A speech bubble on a place, or on the pointer. */
export class Popup extends Pinned<Record<'open' | 'close', object>> {
  readonly options: PopupOptions;
  protected readonly kind = 'popup';
  readonly #element = create('div', 'popup');
  readonly #content: HTMLElement;
  readonly #closeButton: HTMLButtonElement | undefined;
  #tracksPointer = false;
  #pointer: Point | undefined;
  /** What had the focus before the popup took it. */
  #opener: HTMLElement | null = null;

  constructor(options: PopupOptions = {}) {
    super(options);
    this.options = { closeButton: true, closeOnClick: true, focusAfterOpen: true, ...options };
    create('div', 'popup-tip', this.#element);
    this.#content = create('div', 'popup-content', this.#element);
    this.#element.addEventListener(
      'keydown',
      ({ key }) => key === 'Escape' && this.#closeButton?.click(),
    );
    this.addClassName(options.className ?? '').setMaxWidth(options.maxWidth ?? '240px');
    if (!this.options.closeButton) return;
    this.#closeButton = Object.assign(create('button', 'popup-close-button'), {
      type: 'button',
      textContent: '×',
      onclick: () => this.remove(),
    });
  }

  addTo(map: Map): this {
    this.attach(map, map.getContainer());
    if (this.#closeButton) label(map, this.#closeButton, 'Popup.Close');
    const { options, subscriptions } = this;
    if (options.closeOnClick) subscriptions.push(map.on('click', () => this.remove()));
    if (options.closeOnMove) subscriptions.push(map.on('move', () => this.remove()));
    if (this.#tracksPointer) this.trackPointer();
    this.#opener = document.activeElement as HTMLElement;
    return this.update().#focus().fire('open');
  }

  isOpen(): boolean {
    return Boolean(this._map);
  }

  override remove(): this {
    if (!this.isOpen()) return this;
    if (this.#element.matches(':focus-within')) this.#opener?.focus({ preventScroll: true });
    return super.remove().fire('close');
  }

  getElement(): HTMLElement {
    return this.#element;
  }

  override setLngLat(lngLat: LngLatLike): this {
    this.#tracksPointer = false;
    return super.setLngLat(lngLat);
  }

  /** Follows the mouse, until `setLngLat`. */
  trackPointer(): this {
    this.#tracksPointer = true;
    for (const type of ['mousemove', 'mouseout'] as const) {
      const subscription = this._map?.on(type, ({ point }) => {
        this.#pointer = type === 'mousemove' ? point : undefined;
        this.update();
      });
      if (subscription) this.subscriptions.push(subscription);
    }
    return this.update();
  }

  setText(text: string): this {
    return this.setDOMContent(new Text(text));
  }

  /** The HTML is not cleaned. Use `setText` for anything that you do not trust. */
  setHTML(html: string): this {
    return this.setDOMContent(Object.assign(create('template', ''), { innerHTML: html }).content);
  }

  setDOMContent(node: Node): this {
    this.#content.replaceChildren(node, this.#closeButton ?? '');
    return this.update().#focus();
  }

  getMaxWidth(): string {
    return this.#element.style.maxWidth;
  }

  setMaxWidth(maxWidth: string): this {
    this.#element.style.maxWidth = this.options.maxWidth = maxWidth;
    return this.update();
  }

  setOffset(offset?: Offset): this {
    this.options.offset = offset;
    return this.update();
  }

  setPadding(padding?: Partial<Padding>): this {
    this.options.padding = padding;
    return this.update();
  }

  protected update(): this {
    const map = this._map;
    if (!map) return this;
    const { style } = this.#element;
    const { offset, locationOccludedOpacity: faded } = this.options;
    const located = this.lngLat && !this.#tracksPointer ? this.locate(map) : undefined;
    const point = this.#tracksPointer ? this.#pointer : located?.point;
    mark(this.#element, { 'popup-track-pointer': this.#tracksPointer });
    style.display = point && this.#content.firstChild ? '' : 'none';
    if (!point) return this;
    const anchor = this.options.anchor ?? this.#anchorAt(point, map.getContainer());
    this.moveTo(point.add(shiftFor(offset, anchor)), anchor);
    if (faded != null)
      style.opacity =
        located && map.queryOccluder(located.place, this.lift(map)) ? String(faded) : '';
    return this;
  }

  #anchorAt({ x, y }: Point, { clientWidth, clientHeight }: HTMLElement): PositionAnchor {
    const { offsetWidth: width, offsetHeight: height } = this.#element;
    const { top, bottom, left, right } = readPadding(this.options.padding);
    const sides = [];
    if (y + shiftFor(this.options.offset, 'bottom').y < height + top) sides.push('top');
    else if (y > clientHeight - height - bottom) sides.push('bottom');
    if (x < width / 2 + left) sides.push('left');
    else if (x > clientWidth - width / 2 - right) sides.push('right');
    return (sides.join('-') || 'bottom') as PositionAnchor;
  }

  #focus(): this {
    if (!this.options.focusAfterOpen || !this.isOpen()) return this;
    this.#content.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
    return this;
  }
}
