import { create, createSvg } from './dom.ts';
import type { Offset } from './popup.ts';

/** From the middle of the default pin down to its tip, in CSS pixels. */
export const TIP = 14;
/** Its head's radius, and how far the head's centre is above the tip. */
const [RADIUS, RISE] = [13.5, 21];

export function createPin(color = '#3FB1CE', scale = 1): HTMLElement {
  const element = create('div', '');
  const svg = createSvg(
    'svg',
    { viewBox: '0 0 27 41', width: 27 * scale, height: 41 * scale },
    element,
  );
  createSvg('ellipse', { cx: 13.5, cy: 35, rx: 7, ry: 3, opacity: 0.2 }, svg);
  const d = 'M13.5 34.5C9 27 .5 21 .5 13.5a13 13 0 0 1 26 0c0 7.5-8.5 13.5-13 21z';
  createSvg('path', { d, fill: color, stroke: '#0004' }, svg);
  createSvg('circle', { cx: 13.5, cy: 13.5, r: 5, fill: '#fff' }, svg);
  return element;
}

/** Keeps a popup clear of the pin's head. */
export function offsetsAroundPin(scale = 1): Offset {
  const [side, corner] = [RADIUS * scale, RADIUS * Math.SQRT1_2 * scale];
  const rise = RISE * scale;
  return {
    bottom: [0, -rise - side - 3],
    'bottom-left': [corner, -rise - corner],
    'bottom-right': [-corner, -rise - corner],
    left: [side, -rise],
    right: [-side, -rise],
  };
}
