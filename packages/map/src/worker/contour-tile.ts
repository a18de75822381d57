import { smoothLine, traceContours } from '@alpenglow/elevation';
import type { ContourOptions } from '@alpenglow/style';
import { EXTENT, encodeLines } from '@alpenglow/tiles';

export interface ContourRequest extends ContourOptions {
  /** Metres, at the nodes of a square grid whose rim is the tile's. */
  heights: Float32Array;
  zoom: number;
  /** The last zoom's tile is also shown enlarged, so its corners are rounded. */
  isLast: boolean;
}

const FEET_PER_METRE = 1 / 0.3048;

/** Up to each zoom: the steps between lines and between major lines, in base intervals. They nest. */
const STEPS = [
  { lastZoom: 9, minor: 50, major: 100 },
  { lastZoom: 11, minor: 10, major: 50 },
  { lastZoom: 13, minor: 5, major: 25 },
  { lastZoom: Infinity, minor: 1, major: 5 },
];
const DIVISORS = [100, 50, 10, 5, 1];

/** A vector tile with the layer `contours`. */
export function contourTile({
  heights,
  zoom,
  isLast,
  interval = 10,
  unit,
}: ContourRequest): Uint8Array {
  const size = Math.sqrt(heights.length);
  const { minor, major } = STEPS.find(({ lastZoom }) => zoom <= lastZoom)!;
  const grid = { size, heights: unit === 'ft' ? heights.map((h) => h * FEET_PER_METRE) : heights };
  const features = traceContours(grid, minor * interval).map(({ height, lines }) => {
    const count = Math.round(height / interval);
    const div = DIVISORS.find((divisor) => count % divisor === 0)! * interval;
    return {
      properties: { ele: Number(height.toPrecision(12)), level: Number(count % major === 0), div },
      lines: lines.map((line) =>
        (isLast ? smoothLine(smoothLine(line)) : line).map((at) => (at * EXTENT) / (size - 1)),
      ),
    };
  });
  return encodeLines('contours', features);
}
