import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type { Padding, Scope, StyleLayer } from '@alpenglow/style';
import { padBox, scaleBox, turnBox, type Box, type Sides, type Vec2 } from '../geometry/box.ts';
import { EM, type Icon } from '../sprite.ts';
import { CURSIVE, UPRIGHT } from '../text/scripts.ts';
import type { TextOptions } from '../text/shape-text.ts';
import type { Typesetter } from '../text/typesetter.ts';
import { calloutChoices } from './callout.ts';
import type { Choice, Design, Figure } from './design.ts';
import { readIconName, readSections } from './read-content.ts';
import type { PartRules, Rules } from './rules.ts';
import { shapeIcon } from './shape-icon.ts';
import { alignOf, fixedSide, variableSides, type Side } from './sides.ts';

export interface Brief {
  layer: StyleLayer;
  rules: Rules;
  scope: Scope;
  typesetter: Typesetter;
}

const JUSTIFY: Record<string, number | undefined> = { left: 0, center: 0.5, right: 1 };
const NO_SHIFT: Vec2 = [0, 0];

const isUpright = ({ turns, liesOnMap }: PartRules): boolean => !turns && !liesOnMap;

/** A tile shows until the next zoom, so its symbols keep clear the room that they need there. */
function sizeOf({ layer, scope }: Brief, name: string): number {
  return layer.value(name, { ...scope, zoom: scope.zoom + 1 });
}

/** `around` is the text's box in pixels, for an icon that may be fitted to it. */
function iconFigure(brief: Brief, image: Icon, around?: Box, extraTurn = 0): Figure {
  const read = <T = number>(name: string): T => brief.layer.value<T>(name, brief.scope);
  const scale = sizeOf(brief, 'icon-size');
  const fit = read<string>('icon-text-fit');
  const axes: [boolean, boolean] = [fit !== 'height', fit !== 'width'];
  const margins = read<Sides>('icon-text-fit-padding').map((side, i) =>
    axes[1 - (i % 2)] ? side : 0,
  ) as Sides;
  const offset = read<Vec2>('icon-offset');
  const { quads, bounds } = shapeIcon(image, {
    align: alignOf(read('icon-anchor')),
    offset,
    fit: around && { box: scaleBox(padBox(around, margins), 1 / (scale || 1)), axes },
  });
  const turn = read('icon-rotate') * RADIANS_PER_DEGREE + extraTurn;
  const padding = read<Padding>('icon-padding').values as Sides;
  const box = turnBox(padBox(scaleBox(bounds, scale), padding), turn);
  // MapLibre also moves an icon along its line, by its offset taken as text's.
  const shift = brief.rules.icon.followsLine
    ? ([offset[0] / EM, offset[1] / EM] as Vec2)
    : NO_SHIFT;
  const { layer, rules } = brief;
  const varies = layer.isPerFeature('icon-size') || layer.isPerFeature('icon-rotate');
  const isPlain = isUpright(rules.icon) && turn === extraTurn && scale === 1 && !varies;
  return {
    id: 'icon',
    isText: false,
    rules: rules.icon,
    isPlain,
    quads,
    origin: NO_SHIFT,
    turn,
    scale,
    box,
    shift,
  };
}

/** Shapes a feature's text and icon. Gives nothing while glyphs are wanted. */
export function designSymbol(brief: Brief): Design | undefined {
  const { layer, rules, scope, typesetter } = brief;
  const read = <T = number>(name: string): T => layer.value<T>(name, scope);
  const sections = readSections(layer, scope);
  const text = sections.map((section) => section.text).join('');
  const iconName = readIconName(layer, scope);
  const image = iconName ? typesetter.image(iconName) : undefined;
  const design: Design = {
    key: `${text}\0${iconName}`,
    scope,
    choices: [],
    icon: image && iconFigure(brief, image),
    length: 0,
    padding: read('text-padding'),
    lift: read('symbol-height-offset'),
    isTight: false,
  };
  if (!text) return design;

  const { followsLine, keepsUpright } = rules.text;
  const isCursive = CURSIVE.test(text);
  const spacing = isCursive ? 0 : read('text-letter-spacing') * EM;
  const scale = sizeOf(brief, 'text-size') / EM;
  const padding = Array(4).fill(design.padding) as Sides;
  const isFitted = read<string>('icon-text-fit') !== 'none';
  const sides = followsLine || rules.isCallout ? undefined : variableSides(layer, scope);
  const own: Side = sides ? { align: [0.5, 0.5], offset: NO_SHIFT } : fixedSide(layer, scope);
  const maxWidth = rules.placement === 'point' ? read('text-max-width') * EM : Infinity;
  const lineHeight = read('text-line-height') * EM;
  design.isTight = isCursive || spacing < 0;
  const isMovable = Boolean(sides);
  let isWaiting = false;

  const choose = (vertical: TextOptions['vertical'], side: Side, index: number): Choice[] => {
    const stated = followsLine ? 0.5 : JUSTIFY[read<string>('text-justify')];
    const justify = vertical === 'column' ? 0 : (stated ?? side.align[0]);
    const options = { maxWidth, lineHeight, spacing, justify, vertical };
    const block = typesetter.shape(sections, options, read('text-size'));
    isWaiting ||= !block;
    if (!block?.quads.length) return [];
    const { width, height, quads } = block;
    const corner: Vec2 = [-own.align[0] * width, -own.align[1] * height];
    const [left, top] = [corner[0] + own.offset[0], corner[1] + own.offset[1]];
    const bounds = scaleBox([left, top, left + width, top + height], scale);
    const quarter = vertical === 'column' ? Math.PI / 2 : 0;
    const turn = read('text-rotate') * RADIANS_PER_DEGREE + quarter;
    const box = followsLine ? bounds : turnBox(padBox(bounds, padding), turn);
    const toSide = (axis: number): number =>
      ((0.5 - side.align[axis]) * (box[axis + 2] - box[axis])) / (scale || 1) + side.offset[axis];
    const id = `${vertical ?? 'row'} ${index}`;
    const origin: Vec2 = followsLine ? corner : [left, top];
    const shift: Vec2 = sides ? [toSide(0), toSide(1)] : followsLine ? own.offset : NO_SHIFT;
    design.length = width;
    let { icon } = design;
    if (image && isFitted && vertical !== 'line') {
      icon = iconFigure(brief, image, bounds, quarter);
      if (!vertical) design.icon = icon;
      const ratio = scale / (icon.scale || 1);
      icon = { ...icon, id: `icon ${id}`, isMovable };
      if (sides) icon.shift = [shift[0] * ratio, shift[1] * ratio];
    }
    return [
      {
        text: {
          id,
          isText: true,
          rules: rules.text,
          isPlain: isUpright(rules.text) && turn === quarter,
          quads,
          origin,
          turn,
          scale,
          box,
          shift,
          isMovable,
        },
        icon,
      },
    ];
  };

  let modes: TextOptions['vertical'][] = [undefined];
  if (UPRIGHT.test(text) && followsLine && keepsUpright) modes.push('line');
  else if (UPRIGHT.test(text) && rules.placement === 'point') {
    const stated = [...new Set(read<string[] | undefined>('text-writing-mode'))];
    if (stated.length > 0)
      modes = stated.map((mode) => (mode === 'vertical' ? 'column' : undefined));
  }
  design.choices = modes
    .map((mode) => (sides ?? [own]).flatMap((side, index) => choose(mode, side, index)))
    .filter((group) => group.length > 0);
  if (rules.isCallout) {
    const [height, rows] = [read('symbol-callout-height'), read('symbol-callout-rows')];
    design.choices = design.choices.map(([choice]) => calloutChoices(choice, height, rows));
  }
  return isWaiting ? undefined : design;
}
