import { RADIANS_PER_DEGREE, WORLD_PIXELS } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import { lengthOf, type Box } from '../geometry/box.ts';
import { clipLine } from '../geometry/clip-line.ts';
import { joinLines } from '../geometry/join-lines.ts';
import { fitsLine, lineAnchors, type LineFit } from '../geometry/line-anchors.ts';
import { Polyline } from '../geometry/polyline.ts';
import type { Design } from '../layout/design.ts';
import { EM } from '../sprite.ts';
import type { Anchor, Home } from './anchor.ts';

const TILE: Box = [0, 0, EXTENT, EXTENT];
const UNITS_PER_PIXEL = EXTENT / WORLD_PIXELS;
/** Labels are spaced by their size at this zoom, so that a change of size moves no anchor. */
const SPACING_ZOOM = 18;

const isOnEdge = (value: number): boolean => value === 0 || value === EXTENT;
const isInside = (value: number): boolean => value >= 0 && value < EXTENT;

/** Tile units in a unit of the design, and the room that it needs on a line. */
function measure({ layer }: Home, design: Design): LineFit & { scale: number } {
  const { scope, icon, choices } = design;
  const size = layer.value('text-size', { ...scope, zoom: SPACING_ZOOM });
  const scale = (UNITS_PER_PIXEL * size) / EM;
  const iconLength = icon
    ? icon.quads.at(-1)!.box[2] - icon.quads[0].box[0] - 2 / icon.quads[0].sprite.pixelRatio
    : 0;
  return {
    scale,
    length: Math.max(design.length, iconLength) * scale,
    window: choices.length > 0 ? 0.6 * EM * scale : 0,
    maxAngle: layer.value('text-max-angle', scope) * RADIANS_PER_DEGREE,
  };
}

/** Where a tile's symbols lie on their lines. The spacing rules are MapLibre's. */
export function anchorsOnLines(home: Home, designs: readonly (Design | undefined)[]): Anchor[] {
  const { layer, packed, rules } = home;
  const spacing = Math.max(layer.value('symbol-spacing', { zoom: home.id.z }), 1) * UNITS_PER_PIXEL;
  const fits = designs.map((design) =>
    design?.icon || design?.choices.length ? measure(home, design) : undefined,
  );
  const lines = packed.features.flatMap(([index, traits, paths]) => {
    const design = designs[traits];
    const text = design?.choices.length ? design.key.split('\0')[0] : '';
    const joins = rules.placement === 'line';
    return fits[traits]
      ? paths.map((points, i) => ({ index, traits, points, text, name: joins && !i ? text : '' }))
      : [];
  });

  const anchors: Anchor[] = [];
  const namesakes = new Map<string, Anchor[]>();
  for (const { index, traits, points, text } of joinLines(lines)) {
    const fit = fits[traits]!;
    const add = (line: Polyline, distance: number, gap: number): void => {
      const [x, y] = line.at(distance);
      const others = namesakes.get(text) ?? [];
      if (!isInside(x) || !isInside(y)) return;
      if (others.some((other) => lengthOf(other.x - x, other.y - y) < gap)) return;
      anchors.push({ home, index, traits, x, y, line, distance });
      if (text) namesakes.set(text, [...others, anchors.at(-1)!]);
    };
    if (rules.placement === 'line-center') {
      const line = new Polyline(points);
      const middle = line.length / 2;
      if (middle > 0 && (!fit.window || fitsLine(line, middle, fit))) add(line, middle, 0);
      continue;
    }
    for (const piece of clipLine(points, TILE)) {
      const line = new Polyline(piece);
      const isContinued = isOnEdge(piece[0]) || isOnEdge(piece[1]);
      // Two ems from the start of a street, so that its name stays out of the junction.
      const lead = (step: number): number =>
        isContinued ? step / 2 : fit.length / 2 + 2 * EM * fit.scale;
      for (const distance of lineAnchors(line, fit, { spacing, lead, triesMiddle: !isContinued })) {
        add(line, distance, spacing / 2);
      }
    }
  }
  return anchors;
}
