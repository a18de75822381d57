import { EXTENT } from '../features/tile-feature.ts';
import { clipLine, clipRing, isWithin, type Stretch } from './clip.ts';
import type { LineMesher, Stroke } from './line-mesher.ts';
import { TOLERANCE, simplify } from './simplify.ts';
import { UNITS_PER_PIXEL, type SizedStroke } from './stroke-of.ts';

/** The distance at the end of a line with a gradient. As in MapLibre, its dashes go by this too. */
export const GRADIENT_LENGTH = 32_767;
/** Dashes shear towards a corner. Past a turn of 75°, only within this many tile units of it. */
const SHEAR_ZONE = 15 * UNITS_PER_PIXEL;
const SHARP_TURN = Math.cos((75 * Math.PI) / 180);
/** In a tile cut from a coarser one, MapLibre starts dashes this many tile units outside. */
const CUT_BUFFER = 256;

export interface LineOptions {
  stroke: SizedStroke;
  /** Tile units by which the line may be outside the tile and still show in it. */
  margin: number;
  isRing: boolean;
  restartsDashes?: boolean;
  /** The most that a segment may span from north to south. */
  maxRise?: number;
  /** For a gradient: the share of the whole line that this piece is. */
  span?: readonly [start: number, end: number];
}

function lengthOf(line: number[]): number {
  let length = 0;
  for (let i = 2; i < line.length; i += 2) {
    length += Math.hypot(line[i] - line[i - 2], line[i + 1] - line[i - 1]);
  }
  return length;
}

/** Drops the corners that lie under an arrowhead, where they would fold the shaft back. */
function clearHeads(points: number[], { arrow, halfWidth }: Stroke): number[] {
  if (!arrow) return points;
  const reach = arrow.inradius * halfWidth * UNITS_PER_PIXEL;
  const last = points.length - 2;
  const isUnder = (at: number, end: number): boolean =>
    Math.hypot(points[at] - points[end], points[at + 1] - points[end + 1]) < reach;
  let [from, to] = [2, last];
  while (arrow.atStart && from < to && isUnder(from, 0)) from += 2;
  while (arrow.atEnd && from < to && isUnder(to - 2, last)) to -= 2;
  return [...points.slice(0, 2), ...points.slice(from, to), ...points.slice(last)];
}

/** Adds a point on either side of each sharp corner. */
function confineShear(points: number[], closed: boolean): number[] {
  const last = points.length - 2;
  const out: number[] = [];
  for (let i = 0; i <= last; i += 2) {
    const [x, y] = [points[i], points[i + 1]];
    const [back, on] = [i ? i - 2 : last - 2, i < last ? i + 2 : 2].map((at) => {
      const length = Math.hypot(points[at] - x, points[at + 1] - y);
      return { x: (points[at] - x) / length, y: (points[at + 1] - y) / length, length };
    });
    const isCorner = closed || (i > 0 && i < last);
    const isSharp = isCorner && -(back.x * on.x + back.y * on.y) < SHARP_TURN;
    const fence = (way: typeof on): void => {
      if (isSharp && way.length > 2 * SHEAR_ZONE + 1) {
        out.push(x + way.x * SHEAR_ZONE, y + way.y * SHEAR_ZONE);
      }
    };
    if (i > 0) fence(back);
    out.push(x, y);
    if (i < last) fence(on);
  }
  return out;
}

/** On the sphere, widths follow the latitude, and are set only at vertices. */
function splitTall(points: number[], maxRise: number, { halfWidth }: Stroke): number[] {
  // A point inside a join would fold the line over itself.
  const clearance = 2 * halfWidth * UNITS_PER_PIXEL;
  const out = points.slice(0, 2);
  for (let i = 2; i < points.length; i += 2) {
    const [dx, dy] = [points[i] - points[i - 2], points[i + 1] - points[i - 1]];
    const steps = Math.ceil(Math.abs(dy) / maxRise);
    for (let left = steps - 1; left > 0; left--) {
      if ((Math.hypot(dx, dy) * Math.min(left, steps - left)) / steps < clearance) continue;
      out.push(points[i] - (dx * left) / steps, points[i + 1] - (dy * left) / steps);
    }
    out.push(points[i], points[i + 1]);
  }
  return out;
}

function closedRing(ring: number[]): number[] {
  return ring[0] === ring.at(-2) && ring[1] === ring.at(-1) ? ring : [...ring, ring[0], ring[1]];
}

/** Clips, simplifies and meshes one line or ring. */
export function meshLine(mesher: LineMesher, line: number[], options: LineOptions): void {
  const { isRing, span, maxRise = Infinity } = options;
  if (line.length < 4) return;
  if (isRing) line = closedRing(line);
  const stroke =
    isRing && options.stroke.arrow ? { ...options.stroke, arrow: undefined } : options.stroke;
  const restarts = options.restartsDashes && stroke.textured && !span;
  // A stroke's reach allows for a zoom level more than a cut tile needs, and for its corners.
  const margin = restarts
    ? Math.max(options.margin - stroke.reach * 0.6, CUT_BUFFER)
    : options.margin;
  const scale = span ? (GRADIENT_LENGTH * (span[1] - span[0])) / lengthOf(line) : 1;
  const add = ({ points, start }: Stretch, closed: boolean): void => {
    const distance = span ? GRADIENT_LENGTH * span[0] + start * scale : restarts ? 0 : start;
    // MapLibre counts a ring's closing edge first.
    const lead = closed && !span ? lengthOf(points.slice(-4)) : 0;
    const simple = simplify(clearHeads(points, stroke), TOLERANCE);
    const fenced = stroke.textured ? confineShear(simple, closed) : simple;
    const split = maxRise < EXTENT ? splitTall(fenced, maxRise, stroke) : fenced;
    mesher.add({ points: split, start: lead + distance }, stroke, closed, scale);
  };
  if (isWithin(line, -margin, EXTENT + margin)) return add({ points: line, start: 0 }, isRing);
  if (isRing && restarts) {
    const ring = clipRing(line, -margin, EXTENT + margin);
    return ring.length < 6 ? undefined : add({ points: closedRing(ring), start: 0 }, true);
  }

  const stretches = clipLine(line, -margin, EXTENT + margin);
  // A cut ring has no ends inside the tile: its last stretch runs on into its first.
  if (isRing && stretches.length > 1 && stretches[0].start === 0) {
    const first = stretches.shift()!;
    const last = stretches.at(-1)!;
    last.points = last.points.concat(first.points);
  }
  for (const stretch of stretches) add(stretch, false);
}
