import type { Dem } from './decode-dem.ts';
import { ERROR, GRID_CELLS, HIGH, LOW, blockOffset, propagate, pyramidDepth } from './pyramid.ts';
import { clamp, interpolate, mix, mixSquare } from './raster.ts';
import { surroundings, type TileFinder } from './surroundings.ts';
import type { TileId } from './tile-id.ts';

export interface DemTile {
  id: TileId;
  dem: Dem;
}

/** A Mercator rectangle, edges included. */
export interface Area {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

export type Range = [min: number, max: number];

const HALF_CELLS = 2 * GRID_CELLS;
/** A grid's nodes, and the points half way between them. */
const halfGrid = new Float32Array((HALF_CELLS + 1) ** 2);

const gridColumns: number[] = [];

/** One tile of a height field, joined to its neighbours by a rim of their pixels. */
export class Member implements DemTile {
  readonly id: TileId;
  readonly dem: Dem;
  /** The pyramid's last level. */
  readonly depth: number;
  /** Pixels in one Mercator unit. */
  readonly scale: number;
  /** The first pixel's centre, in pixels from the world's corner. */
  readonly #left: number;
  readonly #top: number;
  readonly #find: TileFinder;
  readonly #neighbours: (Dem | undefined)[] = [];
  /** The pixels just outside: the north row, the south row, the west and the east column. */
  #rim: Float32Array | undefined;
  #pyramid: Float32Array | undefined;

  constructor({ id, dem }: DemTile, find: TileFinder) {
    this.id = id;
    this.dem = dem;
    this.depth = pyramidDepth(dem.size);
    this.scale = dem.size * 2 ** id.z;
    this.#left = id.x * dem.size + 0.5;
    this.#top = id.y * dem.size + 0.5;
    this.#find = find;
  }

  /** Call when a neighbour may have come or gone. */
  checkRim(): void {
    const { z, x, y } = this.id;
    for (let i = 0; i < 9; i++) {
      const dem = this.#find({ z, x: x + (i % 3) - 1, y: y + Math.floor(i / 3) - 1 })?.dem;
      if (dem !== this.#neighbours[i]) this.#rim = this.#pyramid = undefined;
      this.#neighbours[i] = dem;
    }
  }

  /** The DEM's pyramid, widened by the rim. */
  get pyramid(): Float32Array {
    return (this.#pyramid ??= this.#joinPyramid());
  }

  /** Height at a Mercator position on this tile. */
  heightAt(x: number, y: number): number {
    const u = x * this.scale - this.#left;
    const v = y * this.scale - this.#top;
    const last = this.dem.size - 1;
    return u >= 0 && v >= 0 && u < last && v < last
      ? interpolate(this.dem, u, v)
      : this.#heightAtEdge(u, v);
  }

  /** Writes `heightAt` for the (cells + 1)² nodes of a grid over a square on this tile. */
  sampleGrid(out: Float32Array, offset: number, { x0, y0, x1 }: Area, cells: number): void {
    const { size, heights } = this.dem;
    const { scale } = this;
    const width = x1 - x0;
    for (let column = 0; column <= cells; column++) {
      gridColumns[column] = (x0 + width * (column / cells)) * scale - this.#left;
    }
    for (let row = 0; row <= cells; row++) {
      const v = (y0 + width * (row / cells)) * scale - this.#top;
      const isInnerRow = v >= 0 && v < size - 1;
      const rowStart = (v | 0) * size;
      const south = v - (v | 0);
      for (let column = 0; column <= cells; column++) {
        const u = gridColumns[column];
        if (isInnerRow && u >= 0 && u < size - 1) {
          out[offset++] = mixSquare(heights, rowStart + (u | 0), size, u - (u | 0), south);
        } else {
          out[offset++] = this.#heightAtEdge(u, v);
        }
      }
    }
  }

  /** Widens `range` by the heights over a part of this tile: a quadtree square, or an edge. */
  widen(range: Range, area: Area): void {
    const block = this.#blockOf(area);
    if (block >= 0) {
      range[0] = Math.min(range[0], this.pyramid[block + LOW]);
      range[1] = Math.max(range[1], this.pyramid[block + HIGH]);
      return;
    }
    if (this.#sampleSmallSquare(area)) {
      let [low, high] = range;
      for (let i = 0; i < halfGrid.length; i++) {
        if (halfGrid[i] < low) low = halfGrid[i];
        if (halfGrid[i] > high) high = halfGrid[i];
      }
      range[0] = low;
      range[1] = high;
      return;
    }
    // A bilinear surface has its extremes where the lines through pixel centres cross.
    const { scale } = this;
    const lastU = (area.x1 > area.x0 ? Math.ceil : Math.floor)(area.x1 * scale - 0.5);
    const lastV = (area.y1 > area.y0 ? Math.ceil : Math.floor)(area.y1 * scale - 0.5);
    for (let v = Math.floor(area.y0 * scale - 0.5); v <= lastV; v++) {
      const y = clamp((v + 0.5) / scale, area.y0, area.y1);
      for (let u = Math.floor(area.x0 * scale - 0.5); u <= lastU; u++) {
        const height = Math.fround(this.heightAt(clamp((u + 0.5) / scale, area.x0, area.x1), y));
        if (height < range[0]) range[0] = height;
        if (height > range[1]) range[1] = height;
      }
    }
  }

  /** The grid error of a quadtree square on this tile. */
  gridError(area: Area): number {
    const block = this.#blockOf(area);
    if (block >= 0) return this.pyramid[block + ERROR];
    // Cells of a pixel or less miss by most at their middles, which lie on their diagonals.
    this.sampleGrid(halfGrid, 0, area, HALF_CELLS);
    const side = HALF_CELLS + 1;
    let error = 0;
    for (let row = 1; row < side; row += 2) {
      for (let at = row * side + 1; at < (row + 1) * side; at += 2) {
        const diagonal = (halfGrid[at - side + 1] + halfGrid[at + side - 1]) / 2;
        error = Math.max(error, Math.abs(halfGrid[at] - diagonal));
      }
    }
    return error;
  }

  /** Fills `halfGrid`, if the area is a square in which it meets every pixel's centre. */
  #sampleSmallSquare(area: Area): boolean {
    const pixels = (area.x1 - area.x0) * this.scale;
    const isSmall = pixels > 0 && pixels <= GRID_CELLS && Number.isInteger(Math.log2(pixels));
    if (!isSmall || area.x1 - area.x0 !== area.y1 - area.y0) return false;
    this.sampleGrid(halfGrid, 0, area, HALF_CELLS);
    return true;
  }

  /** The pyramid's offset for an area, or -1 if that is not one of its blocks. */
  #blockOf({ x0, y0, x1, y1 }: Area): number {
    const width = x1 - x0;
    if (width === 0 || width !== y1 - y0) return -1;
    const level = 31 - Math.clz32(1 / width) - this.id.z;
    const mask = (1 << level) - 1;
    return level > this.depth ? -1 : blockOffset(level, (x0 / width) & mask, (y0 / width) & mask);
  }

  #heightAtEdge(u: number, v: number): number {
    const column = Math.floor(u);
    const row = Math.floor(v);
    const north = mix(this.#pixel(column, row), this.#pixel(column + 1, row), u - column);
    const south = mix(this.#pixel(column, row + 1), this.#pixel(column + 1, row + 1), u - column);
    return mix(north, south, v - row);
  }

  #pixel(column: number, row: number): number {
    const { size, heights } = this.dem;
    if (column >= 0 && row >= 0 && column < size && row < size) return heights[row * size + column];
    this.#rim ??= this.#readRim();
    const side = row < 0 ? 0 : row >= size ? 1 : column < 0 ? 2 : 3;
    return this.#rim[side * (size + 2) + (side < 2 ? column : row) + 1];
  }

  #readRim(): Float32Array {
    const { size } = this.dem;
    const around = surroundings(this.id, size, this.#find);
    const rim = new Float32Array(4 * (size + 2));
    for (let i = -1, at = 0; i <= size; i++, at++) {
      rim[at] = around(i, -1);
      rim[at + size + 2] = around(i, size);
      rim[at + 2 * (size + 2)] = around(-1, i);
      rim[at + 3 * (size + 2)] = around(size, i);
    }
    return rim;
  }

  #joinPyramid(): Float32Array {
    const { dem, depth } = this;
    const pyramid = dem.pyramid.slice();
    const count = 1 << depth;
    const width = dem.size / count;
    for (let side = 0; side < 4; side++) {
      const edge = side & 1 ? dem.size - 0.5 : -0.5;
      const across = side & 1 ? count - 1 : 0;
      for (let along = 0; along < count; along++) {
        const at = side < 2 ? blockOffset(depth, along, across) : blockOffset(depth, across, along);
        const last = Math.ceil((along + 1) * width - 0.5);
        for (let i = Math.floor(along * width - 0.5); i <= last; i++) {
          const u = side < 2 ? clamp(i, -0.5, dem.size - 0.5) : edge;
          const v = side < 2 ? edge : clamp(i, -0.5, dem.size - 0.5);
          const height = this.#heightAtEdge(u, v);
          // The DEM's own errors assume that its slopes carry on past the edge.
          const bend = Math.abs(height - interpolate(dem, u, v));
          if (height < pyramid[at + LOW]) pyramid[at + LOW] = height;
          if (height > pyramid[at + HIGH]) pyramid[at + HIGH] = height;
          if (bend > pyramid[at + ERROR]) pyramid[at + ERROR] = bend;
        }
      }
    }
    propagate(pyramid, depth);
    return pyramid;
  }
}
