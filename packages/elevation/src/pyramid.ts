import { interpolate, type Raster } from './raster.ts';

// A pyramid is a quadtree of blocks over one DEM tile, stored level by level from the whole tile
// down to blocks of about 16 pixels. Each block holds these three numbers.
export const LOW = 0;
export const HIGH = 1;
export const ERROR = 2;

/** Cells along a side of the grid whose error is measured. */
export const GRID_CELLS = 8;

/** The last level of a pyramid over `size` pixels. */
export function pyramidDepth(size: number): number {
  return Math.max(0, 27 - Math.clz32(size));
}

/** Where a block's numbers start. The levels above hold (4^level - 1) / 3 blocks. */
export function blockOffset(level: number, column: number, row: number): number {
  return (1 << (2 * level)) - 1 + 3 * ((row << level) + column);
}

export function buildPyramid(raster: Raster): Float32Array {
  const depth = pyramidDepth(raster.size);
  const pyramid = new Float32Array(blockOffset(depth + 1, 0, 0));
  for (let level = 0; level <= depth; level++) {
    const width = raster.size / (1 << level);
    for (let row = 0; row < 1 << level; row++) {
      for (let column = 0; column < 1 << level; column++) {
        const at = blockOffset(level, column, row);
        const block = { left: column * width, top: row * width, width };
        pyramid[at + LOW] = Infinity;
        pyramid[at + HIGH] = -Infinity;
        pyramid[at + ERROR] = blockError(raster, block);
        if (level === depth) pyramid.set(blockRange(raster, block), at);
      }
    }
  }
  propagate(pyramid, depth);
  return pyramid;
}

/** Widens every block to take in its children. */
export function propagate(pyramid: Float32Array, depth: number): void {
  for (let level = depth; level > 0; level--) {
    for (let row = 0; row < 1 << level; row++) {
      for (let column = 0; column < 1 << level; column++) {
        const child = blockOffset(level, column, row);
        const parent = blockOffset(level - 1, column >> 1, row >> 1);
        pyramid[parent + LOW] = Math.min(pyramid[parent + LOW], pyramid[child + LOW]);
        pyramid[parent + HIGH] = Math.max(pyramid[parent + HIGH], pyramid[child + HIGH]);
        pyramid[parent + ERROR] = Math.max(pyramid[parent + ERROR], pyramid[child + ERROR]);
      }
    }
  }
}

/** In pixels from the tile's corner. */
export interface Block {
  left: number;
  top: number;
  width: number;
}

/** Takes in the ring of pixels around the block, which its edges interpolate towards. */
function blockRange({ size, heights }: Raster, { left, top, width }: Block): [number, number] {
  const first = Math.max(0, Math.floor(left - 0.5));
  const last = Math.min(size - 1, Math.ceil(left + width - 0.5));
  const lastRow = Math.min(size - 1, Math.ceil(top + width - 0.5));
  let low = Infinity;
  let high = -Infinity;
  for (let row = Math.max(0, Math.floor(top - 0.5)); row <= lastRow; row++) {
    for (let at = row * size + first, end = row * size + last; at <= end; at++) {
      if (heights[at] < low) low = heights[at];
      if (heights[at] > high) high = heights[at];
    }
  }
  return [low, high];
}

const NODES = GRID_CELLS + 1;
const nodes = new Float64Array(NODES * NODES);

/**
 * The most that a grid over the block misses a pixel by. Wide cells are read at 4×4 pixels:
 * whatever lies between those shows in the errors of the block's children.
 */
function blockError(raster: Raster, { left, top, width }: Block): number {
  const { size, heights } = raster;
  const cell = width / GRID_CELLS;
  for (let row = 0, at = 0; row < NODES; row++) {
    for (let column = 0; column < NODES; column++) {
      nodes[at++] = interpolate(raster, left + column * cell - 0.5, top + row * cell - 0.5);
    }
  }
  const stride = Math.max(1, width >> 5);
  const perPixel = 1 / cell;
  const first = Math.ceil(left - 0.5) | 0;
  const end = Math.ceil(left + width - 0.5) | 0;
  let error = 0;
  for (let row = Math.ceil(top - 0.5) | 0; row + 0.5 < top + width; row += stride) {
    const v = (row + 0.5 - top) * perPixel;
    const south = v - (v | 0);
    let u = (first + 0.5 - left) * perPixel;
    for (let pixel = row * size + first; pixel < row * size + end; pixel += stride) {
      const at = (v | 0) * NODES + (u | 0);
      const east = u - (u | 0);
      // Both triangles hold the diagonal. The third corner is the north-west or the south-east.
      const beyond = east + south - 1;
      const corner = beyond > 0 ? nodes[at + NODES + 1] : nodes[at];
      const past = Math.max(beyond, 0);
      const grid =
        corner * Math.abs(beyond) +
        nodes[at + 1] * (east - past) +
        nodes[at + NODES] * (south - past);
      const miss = Math.abs(grid - heights[pixel]);
      if (miss > error) error = miss;
      u += stride * perPixel;
    }
  }
  return error;
}
