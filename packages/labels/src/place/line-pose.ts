import type { Vec2 } from '../geometry/box.ts';
import { Polyline } from '../geometry/polyline.ts';
import type { Figure } from '../layout/design.ts';
import type { PartRules } from '../layout/rules.ts';
import type { Footprint } from './collision-grid.ts';
import type { Lens } from './lens.ts';
import { pathFrom, spanOf, walkPath } from './line-path.ts';
import { perspectiveAt, type Pose, type Site } from './site.ts';

export interface LineStance {
  rules: PartRules;
  /** Pixels in a unit of the figure, at this zoom. */
  scale: number;
  /** Pixels east and south. */
  moved: Vec2;
  /** Metres that the line rises in a Mercator unit. */
  slope: number;
}

/** How many times its length on the screen a label may need of a line that leads away. */
export const FORESHORTENING = 16;
/** Circles along a label stand this many radii apart. */
const CIRCLE_STEP = 2.5;

/** The line on the screen from a figure's first glyph to its last, if there is room for both. */
function trace(lens: Lens, site: Site, stance: LineStance, pose: Omit<Pose, 'footprint'>) {
  const { figure, isFlipped } = pose;
  const { liesOnMap } = stance.rules;
  const x = site.x + stance.moved[0] * lens.pixel;
  const y = site.y + stance.moved[1] * lens.pixel;
  const pixel = lens.pixelAt(y);
  const perspective = perspectiveAt(site.depth);
  const scale = liesOnMap ? (stance.scale * pixel) / perspective : stance.scale * perspective;
  const { x: screenX, y: screenY } = lens.project(x, y, site.height);

  const [first, last] = spanOf(figure, isFlipped).map((along, isEnd) => {
    // A single glyph still needs two ends, to have a direction.
    const length = (along + (isEnd ? 0.02 : -0.01)) * scale;
    const way = length > 0 !== Boolean(isFlipped) ? 1 : -1;
    const toScreen = (points: number[], fromX: number, fromY: number): number[] => {
      const shown: number[] = [];
      const rise = way * stance.slope;
      for (let i = 0; i < points.length; i += 2) {
        const height = site.height + rise * Math.hypot(points[i], points[i + 1]);
        const { depth } = lens.project(x + points[i], y + points[i + 1], height);
        // A point behind the eye is drawn back towards the anchor.
        const share = (0.9 * site.depth) / Math.max(site.depth - depth, 0.9 * site.depth);
        if (share < 1) lens.project(x + points[i] * share, y + points[i + 1] * share, site.height);
        shown.push(lens.x - fromX, lens.y - fromY);
      }
      return shown;
    };
    const gap = way * figure.shift[1] * scale;
    const reach = (Math.abs(length) + Math.abs(gap)) * (liesOnMap ? 2 : FORESHORTENING * pixel);
    const path = pathFrom(site.anchor, way * reach);
    const plane = liesOnMap ? path : toScreen(path, screenX, screenY);
    const walked = walkPath(plane, Math.abs(length), gap);
    if (!walked || liesOnMap) return walked && toScreen(walked, 0, 0);
    return walked.map((value, i) => value + (i % 2 ? screenY : screenX));
  });
  if (!first?.length || !last?.length) return undefined;
  // Reversing flat pairs also swaps each one.
  return [...first.toReversed().map((_, i, reversed) => reversed[i ^ 1]), ...last];
}

function circlesAlong(points: number[], radius: number): Footprint {
  const line = new Polyline(points);
  const inset = Math.min(radius / 4, line.length / 2);
  const length = line.length - 2 * inset;
  const steps = Math.min(Math.ceil(length / (CIRCLE_STEP * radius)), 256);
  const circles: Footprint = [];
  for (let i = 0; i <= steps; i++) {
    const [x, y] = line.at(inset + (length * i) / (steps || 1));
    circles.push(x, y, x, y, radius);
  }
  return circles;
}

/** Lays level text, or else upright text where the line is steep, the way round that reads. */
export function linePose(
  lens: Lens,
  site: Site,
  [level, upright]: Figure[],
  stance: LineStance,
): Pose | undefined {
  let pose = { figure: level, isFlipped: false };
  let points = trace(lens, site, stance, pose);
  if (points && stance.rules.keepsUpright) {
    const [run, drop] = [points.at(-2)! - points[0], points.at(-1)! - points[1]];
    const isSteep = upright && Math.abs(drop) > Math.abs(run);
    pose = isSteep
      ? { figure: upright, isFlipped: drop < 0 }
      : { figure: level, isFlipped: run < 0 };
    const [from, to] = spanOf(level);
    const isSymmetric = Math.abs(from + to) < (to - from) / 8;
    if (isSteep || (pose.isFlipped && !isSymmetric)) points = trace(lens, site, stance, pose);
  }
  if (!points) return undefined;
  const { box, scale } = level;
  const diameter = Math.max(box[3] - box[1], 10 * scale) * perspectiveAt(site.depth);
  return { ...pose, footprint: circlesAlong(points, diameter / 2 + site.design.padding) };
}
