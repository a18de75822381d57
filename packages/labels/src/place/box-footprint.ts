import { boundsOf, lengthOf, type Box, type Vec2 } from '../geometry/box.ts';
import type { Figure } from '../layout/design.ts';
import type { Footprint } from './collision-grid.ts';
import type { Lens } from './lens.ts';
import { perspectiveAt, type Site } from './site.ts';

/** The bounds on the screen of a figure at a point, which is moved by pixels east and south. */
export function boxFootprint(lens: Lens, site: Site, figure: Figure, moved: Vec2): Footprint {
  // As in MapLibre, the text's alignment holds for the icon's box too.
  const { liesOnMap, turns } = site.anchor.home.rules.text;
  const { height, depth } = site;
  const x = site.x + moved[0] * lens.pixel;
  const y = site.y + moved[1] * lens.pixel;
  const { box: own, shift, scale } = figure;
  const [shiftX, shiftY] = [shift[0] * scale, shift[1] * scale];
  const box: Box = [own[0] + shiftX, own[1] + shiftY, own[2] + shiftX, own[3] + shiftY];

  if (liesOnMap) {
    const growth = figure.isMovable ? 1 : Math.min(0.5 + 0.5 * depth, 4);
    const size = lens.pixelAt(y) * growth;
    const [a, b, c, d] = turns ? [1, 0, 0, 1] : lens.axes;
    const bounds = boundsOf(box, (right, down) => {
      lens.project(x + (a * right + c * down) * size, y + (b * right + d * down) * size, height);
      return [lens.x, lens.y];
    });
    return [...bounds, 0];
  }

  const { x: screenX, y: screenY } = lens.project(x, y, height);
  const size = perspectiveAt(lens.depth);
  let bounds = box;
  if (turns) {
    lens.project(x + lens.pixel, y, height);
    const length = lengthOf(lens.x - screenX, lens.y - screenY);
    const [cos, sin] = [(lens.x - screenX) / length, (lens.y - screenY) / length];
    bounds = boundsOf(box, (right, down) => [right * cos - down * sin, right * sin + down * cos]);
  }
  const [left, top] = [screenX + bounds[0] * size, screenY + bounds[1] * size];
  return [left, top, screenX + bounds[2] * size, screenY + bounds[3] * size, 0];
}
