import { RADIANS_PER_DEGREE, WORLD_PIXELS } from '@alpenglow/projection';
import type { Color } from '@alpenglow/style';
import { EXTENT } from '@alpenglow/tiles';
import { lengthOf, type Vec2 } from '../geometry/box.ts';
import { clipLine } from '../geometry/clip-line.ts';
import { joinLines } from '../geometry/join-lines.ts';
import { fitsLine, lineAnchors, type LineFit } from '../geometry/line-anchors.ts';
import { Polyline } from '../geometry/polyline.ts';
import type { Design } from '../layout/design.ts';
import { EM } from '../sprite.ts';
import type { Anchor, Home } from './anchor.ts';

const UNITS_PER_PIXEL = EXTENT / WORLD_PIXELS;
/** Labels are spaced by their size at this zoom, so that a change of size moves no anchor. */
const SPACING_ZOOM = 18;

function isWithin(x: number, y: number, margin: number): boolean {
  return Math.min(x, y) >= -margin && Math.max(x, y) < EXTENT + margin;
}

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
  const { frame } = packed;
  // Scaling the first gap keeps a frame's anchors of one zoom among those of the next.
  const overscale = (frame[2] - frame[0]) / EXTENT;
  const fits = designs.map((design) =>
    design?.icon || design?.choices.length ? measure(home, design) : undefined,
  );
  const hasOwnColors = layer.isPerFeature('text-color');
  const lines = packed.features.flatMap(([index, traits, paths]) => {
    const design = designs[traits];
    const text = design?.choices.length ? design.key.split('\0')[0] : '';
    const color = text && hasOwnColors ? layer.value<Color>('text-color', design!.scope) : '';
    const name = rules.placement === 'line' ? text + color.toString() : '';
    return fits[traits] ? paths.map((points) => ({ index, traits, points, text, name })) : [];
  });

  const anchors: Anchor[] = [];
  const namesakes = new Map<string, Vec2[]>();
  for (const { index, traits, points, text } of joinLines(lines)) {
    const fit = fits[traits]!;
    const add = (line: Polyline, distance: number, gap: number): void => {
      const [x, y] = line.at(distance).map(Math.round);
      if (!isWithin(x, y, 2 * gap)) return;
      if (text) {
        const others = namesakes.get(text) ?? [];
        if (others.some((other) => lengthOf(other[0] - x, other[1] - y) < gap)) return;
        others.push([x, y]);
        namesakes.set(text, others);
      }
      if (isWithin(x, y, 0)) anchors.push({ home, index, traits, x, y, line, distance });
    };
    if (rules.placement === 'line-center') {
      const line = new Polyline(points);
      const middle = line.length / 2;
      if (middle > 0 && (!fit.window || fitsLine(line, middle, fit))) add(line, middle, 0);
      continue;
    }
    for (const piece of clipLine(points, frame)) {
      const line = new Polyline(piece);
      const isContinued = frame.some((edge, i) => piece[i % 2] === edge);
      // Two ems from the start of a street, so that its name stays out of the junction.
      const lead = (step: number): number =>
        overscale * (isContinued ? step / 2 : fit.length / 2 + 2 * EM * fit.scale);
      for (const distance of lineAnchors(line, fit, { spacing, lead, triesMiddle: !isContinued })) {
        add(line, distance, spacing / 2);
      }
    }
  }
  return anchors;
}
