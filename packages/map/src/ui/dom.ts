import Point from '@mapbox/point-geometry';

type On = <Type extends keyof HTMLElementEventMap>(
  target: EventTarget,
  type: Type,
  handle: (event: HTMLElementEventMap[Type]) => unknown,
) => void;

/** Gives a function that adds listeners, which last until the signal. */
export function listener(signal?: AbortSignal, options?: AddEventListenerOptions): On {
  return (target, type, handle) =>
    target.addEventListener(type, handle as EventListener, { signal, passive: false, ...options });
}

/** Each of the space-separated `names` becomes a class with MapLibre's prefix. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  names: string,
  parent?: Element,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (names) element.className = names.replace(/\S+/g, 'maplibregl-$&');
  parent?.append(element);
  return element;
}

/** Where a mouse or a finger is, in an element's own pixels. */
export function pointIn(element: HTMLElement, { clientX, clientY }: MouseEvent | Touch): Point {
  const { left, top, width } = element.getBoundingClientRect();
  // The two widths differ under a CSS transform, and by a rounding otherwise.
  const isScaled = width > 0 && Math.abs(width - element.offsetWidth) >= 1;
  return new Point(clientX - left, clientY - top).mult(isScaled ? element.offsetWidth / width : 1);
}

export function createSvg(
  tag: string,
  attributes: Record<string, string | number>,
  parent?: Element,
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  parent?.append(element);
  return element;
}

/** Sets or clears each class, whose name gets MapLibre's prefix. */
export function mark(element: Element, classes: Record<string, unknown>): void {
  for (const [name, isOn] of Object.entries(classes)) {
    element.classList.toggle(`maplibregl-${name}`, Boolean(isOn));
  }
}
