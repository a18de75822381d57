import { metresPerWorld, type TileId } from '@alpenglow/projection';
import type { Landscape } from './landscape.ts';

/** Bilinear in a grid of (cells + 1)² nodes, at a position in cells. */
export function interpolate(nodes: Float32Array, cells: number, u: number, v: number): number {
  const column = u < cells ? u | 0 : cells - 1;
  const row = v < cells ? v | 0 : cells - 1;
  const at = row * (cells + 1) + column;
  const north = nodes[at] + (nodes[at + 1] - nodes[at]) * (u - column);
  const below = at + cells + 1;
  const south = nodes[below] + (nodes[below + 1] - nodes[below]) * (u - column);
  return north + (south - north) * (v - row);
}

/** The exaggerated ground of one tile, at nodes from corner to corner. */
export class GroundGrid {
  readonly landscape: Landscape;
  readonly cells: number;
  readonly heights: Float32Array;
  readonly lowest: number;
  readonly highest: number;
  /** The tile's north-west corner and its side, in Mercator. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  /** Along the tile's side. */
  readonly metres: number;

  constructor(landscape: Landscape, id: TileId, cells: number) {
    const { field, exaggeration } = landscape;
    this.landscape = landscape;
    this.cells = cells;
    this.width = 2 ** -id.z;
    this.left = id.x * this.width;
    this.top = id.y * this.width;
    this.metres = metresPerWorld(this.top + this.width / 2) * this.width;
    const heights = new Float32Array((cells + 1) ** 2);
    field.sampleGrid(heights, 0, id, cells);
    let [lowest, highest] = [Infinity, -Infinity];
    for (let at = 0; at < heights.length; at++) {
      heights[at] *= exaggeration;
      lowest = Math.min(lowest, heights[at]);
      highest = Math.max(highest, heights[at]);
    }
    this.heights = heights;
    this.lowest = lowest;
    this.highest = highest;
  }

  /** At a position in tiles from the corner, which may lie outside. */
  heightAt(u: number, v: number): number {
    const { cells, width } = this;
    return u >= 0 && v >= 0 && u <= 1 && v <= 1
      ? interpolate(this.heights, cells, u * cells, v * cells)
      : this.landscape.groundAt(this.left + u * width, this.top + v * width);
  }
}
