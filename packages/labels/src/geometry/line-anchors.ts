import type { Polyline } from './polyline.ts';

/** What a label asks of a line, in the line's units. */
export interface LineFit {
  length: number;
  /** The turns within any stretch of `window` may add up to `maxAngle` radians. 0 allows all. */
  window: number;
  maxAngle: number;
}

export interface Repeat {
  spacing: number;
  /** From the start of the line to the first label, before it is wrapped by the spacing. */
  lead(spacing: number): number;
  /** Whether a line that would get no label tries its middle. */
  triesMiddle: boolean;
}

/** Whether a label centred `distance` along a line stays on it, and bends little enough. */
export function fitsLine(line: Polyline, distance: number, fit: LineFit): boolean {
  const { points, distances } = line;
  const [from, to] = [distance - fit.length / 2, distance + fit.length / 2];
  if (from < 0 || to > line.length) return false;
  if (!fit.window) return true;
  const heading = (i: number): number =>
    Math.atan2(points[2 * i + 1] - points[2 * i - 1], points[2 * i] - points[2 * i - 2]);
  const first = line.segmentEnd(from);
  const turns: number[] = [];
  let sum = 0;
  for (let i = first, oldest = first; distances[i] < to; i++) {
    const turn = Math.abs(heading(i + 1) - heading(i));
    sum += turns[i - first] = Math.min(turn, 2 * Math.PI - turn);
    while (distances[i] - distances[oldest] > fit.window) sum -= turns[oldest++ - first];
    if (sum > fit.maxAngle) return false;
  }
  return true;
}

/** The distances along a line at which a label repeats. */
export function lineAnchors(line: Polyline, fit: LineFit, repeat: Repeat): number[] {
  // Long labels keep a quarter of the spacing between their ends.
  const step = Math.max(repeat.spacing, fit.length + repeat.spacing / 4);
  const from = (start: number): number[] => {
    const found: number[] = [];
    for (let distance = start; distance < line.length; distance += step) {
      if (fitsLine(line, distance, fit)) found.push(distance);
    }
    return found;
  };
  const anchors = from(repeat.lead(step) % step);
  return anchors.length === 0 && repeat.triesMiddle ? from(line.length / 2) : anchors;
}
