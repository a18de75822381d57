import type { Vec2 } from '../geometry/box.ts';
import type { Choice, Figure } from '../layout/design.ts';
import type { Overlap } from '../layout/rules.ts';
import { boxFootprint } from './box-footprint.ts';
import { MARGIN, meetsScreen, type CollisionGrid } from './collision-grid.ts';
import type { Lens } from './lens.ts';
import { linePose } from './line-pose.ts';
import { perspectiveAt, type Pose, type Site } from './site.ts';

/** What the symbols of one layer are placed in, and with. */
export interface Stage {
  lens: Lens;
  grid: CollisionGrid;
  /** Pixels east and south. */
  textMoved: Vec2;
  iconMoved: Vec2;
  /** Pixels in a unit of a site's text, at this zoom. */
  textScale(site: Site): number;
  slopeOf(site: Site): number;
}

/** Smaller than this, near the horizon, labels are clutter. */
const LEAST_PERSPECTIVE = 0.6;

interface PlacedText {
  poses: Pose[];
  icon: Figure | undefined;
}

function textOnLine(stage: Stage, site: Site): PlacedText | undefined {
  const { choices } = site.design;
  const rules = site.anchor.home.rules.text;
  const scale = stage.textScale(site);
  const stance = { rules, scale, moved: stage.textMoved, slope: stage.slopeOf(site) };
  const figures = choices.map(([{ text }]) => text);
  const pose = linePose(stage.lens, site, figures, stance);
  if (!pose || !stage.grid.isFree(pose.footprint, rules.overlap)) return undefined;
  return { poses: [pose], icon: choices[0][0].icon };
}

function textAtPoint(stage: Stage, site: Site, lastSide?: string): PlacedText | undefined {
  const { lens, grid } = stage;
  const { rules } = site.anchor.home;
  const attempt = ({ text, icon, leader }: Choice, overlap: Overlap): PlacedText | undefined => {
    const footprint = boxFootprint(lens, site, text, stage.textMoved);
    if (!meetsScreen(footprint, lens.view, MARGIN) || !grid.isFree(footprint, overlap)) return;
    const poses = [{ figure: text, footprint }];
    if (leader) {
      if (footprint[1] < 0) return;
      poses.push({ figure: leader, footprint: boxFootprint(lens, site, leader, stage.textMoved) });
      if (!grid.isFree(poses[1].footprint, overlap)) return;
    }
    const movesIcon = icon?.isMovable && rules.icon.overlap === 'never';
    if (movesIcon && !grid.isFree(boxFootprint(lens, site, icon, stage.iconMoved), overlap)) return;
    return { poses, icon };
  };
  const { overlap } = rules.text;
  for (const sides of site.design.choices) {
    const last = sides.length > 1 && sides.find(({ text }) => text.id === lastSide);
    let placed = last ? attempt(last, 'never') : undefined;
    // A side that is free beats an earlier one that would overlap.
    if (sides.length > 1 && overlap !== 'never') {
      for (const side of sides) placed ??= attempt(side, 'never');
    }
    for (const side of sides) placed ??= attempt(side, overlap);
    if (placed) return placed;
  }
  return undefined;
}

function placeIcon(stage: Stage, site: Site, figure: Figure): Pose | undefined {
  const { lens, grid, iconMoved: moved } = stage;
  const rules = site.anchor.home.rules.icon;
  const footprint = boxFootprint(lens, site, figure, moved);
  if (!grid.isFree(footprint, rules.overlap)) return undefined;
  const stance = rules.followsLine && rules.keepsUpright && { rules, scale: 1, moved, slope: 0 };
  const isFlipped = stance && linePose(lens, site, [figure], stance)?.isFlipped;
  return { figure, footprint, isFlipped };
}

/** What can show of a symbol without overlapping those before it. It takes no room yet. */
export function placeSymbol(stage: Stage, site: Site, lastSide?: string): Pose[] {
  const { design } = site;
  const { rules } = site.anchor.home;
  const hasText = design.choices.length > 0;
  if (perspectiveAt(site.depth) < LEAST_PERSPECTIVE && !rules.isCallout) {
    const part = hasText ? rules.text : rules.icon;
    if (part.overlap !== 'always') return [];
  }
  let text: PlacedText | undefined;
  if (hasText) {
    text = rules.text.followsLine ? textOnLine(stage, site) : textAtPoint(stage, site, lastSide);
    if (!text && !rules.text.isOptional && rules.text.overlap !== 'always') return [];
  }
  const figure = text ? text.icon : design.icon;
  const icon = figure && placeIcon(stage, site, figure);
  if (figure && !icon && !rules.icon.isOptional) return [];
  const poses = text?.poses ?? [];
  if (icon) poses.push(icon);
  return poses.some(({ footprint }) => meetsScreen(footprint, stage.lens.view, MARGIN))
    ? poses
    : [];
}
