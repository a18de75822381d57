import type { Raster } from './raster.ts';

/** The lines at one height. Higher ground lies on a line's left, seen with y pointing down. */
export interface Contour {
  height: number;
  /** Flat x, y pairs, in cells from the first sample. A closed line ends on its first point. */
  lines: number[][];
}

/** More levels than this in one grid can only come from a slip of units. */
const MAX_LEVELS = 10_000;

/** For each level, the grid edge by which a line leaves the cell that it entered by another. */
function linksByLevel(
  { size, heights }: Raster,
  interval: number,
): Map<number, Map<number, number>> {
  const levels = new Map<number, Map<number, number>>();
  for (let row = 0; row < size - 1; row++) {
    for (let at = row * size; at < (row + 1) * size - 1; at++) {
      // Clockwise from the north-west. Edge 2n runs east from sample n, and 2n + 1 south.
      const corners = [heights[at], heights[at + 1], heights[at + size + 1], heights[at + size]];
      const edges = [2 * at, 2 * at + 3, 2 * (at + size), 2 * at + 1];
      const highest = Math.max(...corners) / interval;
      for (let level = Math.ceil(Math.min(...corners) / interval); level < highest; level++) {
        const isHigh = (corner: number): boolean => corners[corner & 3] / interval > level;
        // At a saddle, the middle decides whether the two high corners are joined.
        const middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4 / interval;
        const turn = middle > level ? 3 : 1;
        if (!levels.has(level)) levels.set(level, new Map());
        for (let side = 0; side < 4; side++) {
          if (isHigh(side) || !isHigh(side + 1)) continue;
          let exit = side + turn;
          while (!isHigh(exit) || isHigh(exit + 1)) exit += turn;
          levels.get(level)!.set(edges[side], edges[exit & 3]);
        }
      }
    }
  }
  return levels;
}

/**
 * The contours of a square grid of heights at every multiple of `interval`, lowest first, by
 * marching squares. Grids that share a row of samples get lines that meet on it.
 */
export function traceContours(grid: Raster, interval: number): Contour[] {
  const { size, heights } = grid;
  const relief =
    heights.reduce((a, b) => Math.max(a, b)) - heights.reduce((a, b) => Math.min(a, b));
  if (!(interval > 0 && relief / interval <= MAX_LEVELS)) {
    throw new RangeError(
      `A contour interval of ${interval} is too small for a relief of ${relief}.`,
    );
  }
  const contours = [...linksByLevel(grid, interval)].map(([level, links]) => {
    const height = level * interval + 0;
    const crossing = (edge: number): number[] => {
      const [at, isSouth] = [edge >> 1, edge & 1];
      const share = (height - heights[at]) / (heights[at + (isSouth ? size : 1)] - heights[at]);
      return [(at % size) + (isSouth ? 0 : share), Math.floor(at / size) + (isSouth ? share : 0)];
    };
    // Lines that start on the rim go first. What is left is closed.
    const exits = new Set(links.values());
    const starts = [...links.keys().filter((edge) => !exits.has(edge)), ...links.keys()];
    const lines: number[][] = [];
    for (let edge of starts) {
      if (!links.has(edge)) continue;
      const line = crossing(edge);
      for (let next; (next = links.get(edge)) !== undefined; edge = next) {
        links.delete(edge);
        line.push(...crossing(next));
      }
      lines.push(line);
    }
    return { height, lines };
  });
  return contours.sort((a, b) => a.height - b.height);
}

/** Chaikin's corner cutting, once. The ends of an open line stay, so that it still meets the next. */
export function smoothLine(line: readonly number[]): number[] {
  const cut: number[] = [];
  for (let i = 2; i < line.length; i += 2) {
    const [dx, dy] = [line[i] - line[i - 2], line[i + 1] - line[i - 1]];
    cut.push(line[i - 2] + dx / 4, line[i - 1] + dy / 4, line[i] - dx / 4, line[i + 1] - dy / 4);
  }
  const isClosed = line[0] === line.at(-2) && line[1] === line.at(-1);
  return isClosed ? [...cut, cut[0], cut[1]] : [line[0], line[1], ...cut, ...line.slice(-2)];
}
