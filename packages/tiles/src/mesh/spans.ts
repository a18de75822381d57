import { EXTENT } from '../features/tile-feature.ts';
import { GROUND_VERTEX_BYTES, type GroundBuffer } from './ground-buffer.ts';

/** A span is a run of triangles that can be skipped: first index, count, minX, minY, maxX, maxY. */
export const GROUND_SPAN_STRIDE = 6;

const SHORTS = GROUND_VERTEX_BYTES / 2;
/** Fewer indices than this are cheaper to draw than to sort and test. */
const SMALLEST_SPAN = 3 * 32;
const ORDERED_SPAN = 3 * 256;
const FINEST_GRID = 16;

export interface SpanOptions {
  /** The index at which the triangles start. They run to the end of the buffer. */
  first: number;
  /** Tile units by which the shader may move a vertex. */
  reach: number;
  /** Triangles of one colour may be drawn in any order, and so be grouped by place. */
  anyOrder: boolean;
}

/** Cuts the last triangles of `buffer` into spans, and appends those to `spans`. */
export function appendSpans(spans: number[], buffer: GroundBuffer, options: SpanOptions): void {
  const { first, reach, anyOrder } = options;
  const count = buffer.indexCount - first;
  const sizes =
    anyOrder && count >= 4 * SMALLEST_SPAN
      ? groupByPlace(buffer, options)
      : Array.from({ length: Math.ceil(count / ORDERED_SPAN) }, (_, i) =>
          Math.min(ORDERED_SPAN, count - i * ORDERED_SPAN),
        );
  const { indices, shorts } = buffer;
  let start = first;
  for (const size of sizes) {
    if (size === 0) continue;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = start; i < start + size; i++) {
      const x = shorts[indices[i] * SHORTS];
      const y = shorts[indices[i] * SHORTS + 1];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    spans.push(start, size, minX - reach, minY - reach, maxX + reach, maxY + reach);
    start += size;
  }
}

/**
 * Sorts triangles into a grid of cells, and gives each cell's index count. Those wider than a cell
 * go by quarters of the tile, so that they do not swell the boxes of the rest.
 */
function groupByPlace(buffer: GroundBuffer, { first }: SpanOptions): number[] {
  const { indices, shorts } = buffer;
  const source = indices.slice(first, buffer.indexCount);
  const side = Math.min(2 ** Math.floor(Math.log2(source.length / SMALLEST_SPAN) / 2), FINEST_GRID);
  const column = (sum: number, count: number): number =>
    Math.min(Math.max(Math.floor((sum * count) / (3 * EXTENT)), 0), count - 1);
  const isWide = (a: number, b: number, c: number): boolean =>
    (Math.max(a, b, c) - Math.min(a, b, c)) * side > EXTENT;

  const sizes: number[] = Array(side * side + 4).fill(0);
  const cells = new Uint16Array(source.length / 3);
  for (let i = 0; i < source.length; i += 3) {
    const a = source[i] * SHORTS;
    const b = source[i + 1] * SHORTS;
    const c = source[i + 2] * SHORTS;
    const x = shorts[a] + shorts[b] + shorts[c];
    const y = shorts[a + 1] + shorts[b + 1] + shorts[c + 1];
    const cell =
      isWide(shorts[a], shorts[b], shorts[c]) || isWide(shorts[a + 1], shorts[b + 1], shorts[c + 1])
        ? side * side + 2 * column(y, 2) + column(x, 2)
        : column(y, side) * side + column(x, side);
    cells[i / 3] = cell;
    sizes[cell] += 3;
  }
  let end = first;
  const cursors = sizes.map((size) => (end += size) - size);
  for (let i = 0; i < source.length; i++) indices[cursors[cells[(i / 3) | 0]]++] = source[i];
  return sizes;
}
