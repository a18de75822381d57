import { padBox, scaleBox, type Box, type Vec2 } from '../geometry/box.ts';
import type { Icon, Quad } from '../sprite.ts';

export interface IconOptions {
  /** The point of the image that lies on the anchor, from 0 to 1 across and down. */
  align: Vec2;
  offset: Vec2;
  /** The box to fill, and whether to fill it across and down. */
  fit?: { box: Box; axes: [boolean, boolean] };
}

/** An icon at size 1. */
export interface IconShape {
  /** Without the border that lies outside a fitted image's content. */
  box: Box;
  bounds: Box;
  quads: Quad[];
}

/** Keeps the content's proportions, where the image asks for that. */
function inProportion(box: Box, { content, textFitWidth, textFitHeight }: Icon): Box {
  if (!content) return box;
  const aspect = (content[2] - content[0]) / (content[3] - content[1]);
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const isNarrow = width / height < aspect;
  let [x, y] = [1, 1];
  if (textFitHeight === 'proportional') {
    if (textFitWidth === 'proportional' || (textFitWidth === 'stretchOnly' && isNarrow)) {
      x = Math.ceil(height * aspect) / width;
    }
  } else if (textFitWidth === 'proportional' && textFitHeight === 'stretchOnly' && !isNarrow) {
    y = Math.ceil(width / aspect) / height;
  }
  return [box[0] * x, box[1] * y, box[2] * x, box[3] * y];
}

/** Where the image is cut along one axis, as [texel, position], so that its content fills `box`. */
function cutsAlong(axis: number, icon: Icon, box: Box, isFitted: boolean): Vec2[] {
  const size = axis ? icon.height : icon.width;
  const stated = isFitted ? (axis ? icon.stretchY : icon.stretchX) : undefined;
  const isWhole = !isFitted || !(icon.stretchX ?? icon.stretchY);
  const zones = stated ?? [isWhole ? [-1, size + 1] : [0, size]];
  const content = (isFitted && icon.content) || [0, 0, icon.width, icon.height];
  const [from, to] = [content[axis], content[axis + 2]];
  const stretchBefore = (texel: number): number =>
    zones.reduce((sum, [start, end]) => sum + Math.min(Math.max(texel, start), end) - start, 0);
  const stretch = stretchBefore(to) - stretchBefore(from);
  const fixed = (to - from - stretch) / icon.pixelRatio;
  const wanted = box[axis + 2] - box[axis];
  // What does not stretch cannot shrink either, so a box that is too small grows about the anchor.
  const growth = Math.max(1, fixed / wanted || 0);
  // The stretch that lies outside the content takes its share of the fixed part too.
  const all = stretchBefore(size + 1);
  const texels = new Set([-1, ...zones.flat(), size + 1]);
  return [...texels].map((texel) => {
    const stretched = stretchBefore(texel) - stretchBefore(from);
    const rigid =
      (texel - from - stretched) / icon.pixelRatio - (fixed * stretchBefore(texel)) / all;
    return [texel, (box[axis] + (wanted * stretched) / (stretch || 1)) * growth + rigid];
  });
}

export function shapeIcon(icon: Icon, { align, offset, fit }: IconOptions): IconShape {
  const { width, height, pixelRatio, content } = icon;
  let box: Box = [0, 0, 0, 0];
  for (const [axis, texels] of [width, height].entries()) {
    const natural = texels / pixelRatio;
    const [from, to] = fit ? [fit.box[axis], fit.box[axis + 2]] : [0, 0];
    const size = fit?.axes[axis] ? to - from : natural;
    box[axis] = offset[axis] + (fit ? (from + to - size) / 2 : -size * align[axis]);
    box[axis + 2] = box[axis] + size;
  }
  let bounds = box;
  if (fit && content) {
    box = inProportion(box, icon);
    const [left, top, right, bottom] = scaleBox(content, 1 / pixelRatio);
    bounds = padBox(box, [top, width / pixelRatio - right, height / pixelRatio - bottom, left]);
  }
  const [columns, rows] = [0, 1].map((axis) => cutsAlong(axis, icon, box, Boolean(fit)));
  const quads = columns.slice(1).flatMap(([u, x], i) =>
    rows.slice(1).map(([v, y], j): Quad => ({
      sprite: icon,
      x: 0,
      y: 0,
      box: [columns[i][1], rows[j][1], x, y],
      source: [columns[i][0], rows[j][0], u, v],
    })),
  );
  return { box, bounds, quads };
}
