import type { Dem } from './decode-dem.ts';
import { ERROR, GRID_CELLS, HIGH, LOW, blockOffset, propagate, pyramidDepth } from './pyramid.ts';
import { clamp, interpolate, interpolateClamped, mix } from './raster.ts';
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

/** Finds the finest tile that contains another. */
export type TileFinder = (id: TileId) => DemTile | undefined;

const nodeRow = new Float64Array(GRID_CELLS + 1);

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

  /** Call when a neighbour comes or goes. */
  forgetRim(): void {
    this.#rim = this.#pyramid = undefined;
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

  /** Widens `range` by the heights over a part of this tile: a quadtree square, or an edge. */
  widen(range: Range, area: Area): void {
    const block = this.#blockOf(area);
    if (block >= 0) {
      range[0] = Math.min(range[0], this.pyramid[block + LOW]);
      range[1] = Math.max(range[1], this.pyramid[block + HIGH]);
      return;
    }
    // A bilinear surface has its extremes where the lines through pixel centres cross.
    const { scale } = this;
    const lastU = Math.ceil(area.x1 * scale - 0.5);
    const lastV = Math.ceil(area.y1 * scale - 0.5);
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
    const { x0, y0 } = area;
    const cell = (area.x1 - x0) / GRID_CELLS;
    let error = 0;
    for (let v = 0; v <= GRID_CELLS; v++) {
      for (let u = 0; u <= GRID_CELLS; u++) {
        nodeRow[u] = this.heightAt(x0 + u * cell, y0 + v * cell);
        if (v === 0 || u === GRID_CELLS) continue;
        // The next entry is still from the row to the north.
        const diagonal = (nodeRow[u] + nodeRow[u + 1]) / 2;
        const middle = this.heightAt(x0 + (u + 0.5) * cell, y0 + (v - 0.5) * cell);
        error = Math.max(error, Math.abs(middle - diagonal));
      }
    }
    return error;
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

/**
 * Reads the pixels on and around a tile of `size` pixels, from the finest tiles of its zoom or
 * coarser. Where there is none, the nearest edge carries on level.
 */
export function surroundings(
  { z, x, y }: TileId,
  size: number,
  find: TileFinder,
): (column: number, row: number) => number {
  const source = (east: number, south: number) => {
    const tile = find({ z, x: x + east, y: y + south });
    if (!tile) return undefined;
    const { dem, id } = tile;
    const span = 1 << (z - id.z);
    const ratio = dem.size / size / span;
    const left = (((x + east) & (span - 1)) - east) * size + 0.5;
    const top = (((y + south) & (span - 1)) - south) * size + 0.5;
    return { dem, ratio, u: left * ratio - 0.5, v: top * ratio - 0.5 };
  };
  const sources = [-1, 0, 1].flatMap((south) =>
    [-1, 0, 1].map(
      (east) => source(east, south) ?? source(east, 0) ?? source(0, south) ?? source(0, 0),
    ),
  );
  return (column, row) => {
    const from =
      sources[(row < 0 ? 0 : row < size ? 3 : 6) + (column < 0 ? 0 : column < size ? 1 : 2)];
    return from
      ? interpolateClamped(from.dem, from.u + column * from.ratio, from.v + row * from.ratio)
      : 0;
  };
}
