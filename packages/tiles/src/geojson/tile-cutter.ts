import { metresPerWorld, type TileId } from '@alpenglow/projection';
import { clippedPieces } from '../features/clip-rings.ts';
import { EXTENT, POINT, POLYGON, signedArea } from '../features/tile-feature.ts';
import { clipLine } from '../mesh/clip.ts';
import { BOX, HEADER, TYPE, type Block, type Box } from './block.ts';
import { ranksOf } from './ranks.ts';

export interface Shape {
  block: Block;
  at: number;
  /** Whole worlds added to its x. */
  shift: number;
}

export interface Piece {
  rings: number[][];
  lineSpan?: [start: number, end: number];
}

function lengthOf(line: ArrayLike<number>): number {
  let length = 0;
  for (let i = 2; i < line.length; i += 2) {
    length += Math.sqrt((line[i] - line[i - 2]) ** 2 + (line[i + 1] - line[i - 1]) ** 2);
  }
  return length;
}

/** Simplifies and clips shapes for one tile. `buffer` and `tolerance` are in tile units. */
export class TileCutter {
  /** The tile and its buffer, in Mercator. */
  readonly box: Box;
  readonly #tile: TileId;
  readonly #scale: number;
  readonly #min: number;
  readonly #max: number;
  readonly #tolerance: number;

  constructor(tile: TileId, buffer: number, tolerance: number) {
    this.#tile = tile;
    this.#scale = EXTENT * 2 ** tile.z;
    this.#min = -buffer;
    this.#max = EXTENT + buffer;
    this.#tolerance = tolerance;
    const edge = (index: number, units: number): number => (index * EXTENT + units) / this.#scale;
    const [min, max] = [this.#min, this.#max];
    this.box = [edge(tile.x, min), edge(tile.y, min), edge(tile.x, max), edge(tile.y, max)];
  }

  /** Whether any copy of the box that starts at `at` meets the tile. */
  meets(values: ArrayLike<number>, at: number): boolean {
    const { box } = this;
    if (values[at + 1] > box[3] || values[at + 3] < box[1]) return false;
    return this.firstShift(values[at + 2]) <= this.lastShift(values[at]);
  }

  firstShift(maxX: number): number {
    return Math.ceil(this.box[0] - maxX);
  }

  lastShift(minX: number): number {
    return Math.floor(this.box[2] - minX);
  }

  point(x: number, y: number): number[] {
    return [Math.round(this.#x(x)) | 0, Math.round(this.#y(y)) | 0];
  }

  rings(shape: Shape): number[][] {
    const type = shape.block.shapes[shape.at + TYPE];
    if (type === POINT) return this.#points(shape);
    const rings: number[][] = [];
    let hasOuter = false;
    this.#eachPath(shape, true, (path, isHole) => {
      if (isHole && !hasOuter) return;
      const size =
        type === POLYGON ? (isHole ? -0.5 : 0.5) * signedArea(path) : lengthOf(path) ** 2;
      const isSeen = size >= this.#tolerance ** 2;
      const pieces = isSeen ? clippedPieces(type, path, this.#min, this.#max) : [];
      if (!isHole) hasOuter = pieces.length > 0;
      for (const piece of pieces) rings.push(piece);
    });
    return rings;
  }

  /** Each stretch of a line by itself, with the share of the whole that it covers. */
  measuredPieces(shape: Shape): Piece[] {
    const pieces: Piece[] = [];
    this.#eachPath(shape, false, (path) => {
      const whole = lengthOf(path);
      if (!(whole > this.#tolerance)) return;
      for (const { points, start } of clipLine(path, this.#min, this.#max)) {
        const end = Math.min((start + lengthOf(points)) / whole, 1);
        const rings = [points.map((value) => Math.round(value))];
        pieces.push({ rings, lineSpan: [start / whole, end] });
      }
    });
    return pieces;
  }

  /**
   * The runs of a shape that come near the tile, unclipped. Each point is x, y, its Z, and the
   * share of its line that lies before it.
   */
  elevatedPaths({ block, at, shift }: Shape): number[][] {
    const { shapes, heights } = block;
    if (shapes[at] === HEADER) {
      const place = this.point(shapes[at + BOX] + shift, shapes[at + BOX + 1]);
      return [[...place, heights![(at + HEADER) >> 1], 0]];
    }
    const least = shapes[at + TYPE] === POINT ? 0 : (this.#tolerance / this.#scale) ** 2;
    // Ranks know nothing of heights, so a point also stays after a climb of a few pixels.
    const climb = (8 * this.#tolerance * metresPerWorld(this.box[1])) / this.#scale;
    const paths: number[][] = [];
    for (let start = at + HEADER, end; start < at + shapes[at]; start = end) {
      end = start + 1 + 2 * Math.abs(shapes[start]);
      const ranks = least > 0 ? ranksOf(block, start + 1, end - 2) : undefined;
      const whole = lengthOf(shapes.subarray(start + 1, end)) || 1;
      let path: number[] | undefined;
      let last: number[] | undefined;
      for (let i = start + 1, run = 0; i < end; i += 2) {
        if (last) run += Math.hypot(shapes[i] - shapes[i - 2], shapes[i + 1] - shapes[i - 1]);
        const z = heights![i >> 1];
        if (last && ranks && ranks[i >> 1] <= least && Math.abs(z - last[2]) < climb) continue;
        const point = [this.#x(shapes[i] + shift), this.#y(shapes[i + 1]), z, run / whole];
        const from = last ?? point;
        if (this.#sidesOf(point[0], point[1]) & this.#sidesOf(from[0], from[1])) path = undefined;
        else if (path) path.push(...point);
        else paths.push((path = [...(last ?? []), ...point]));
        last = point;
      }
    }
    return paths;
  }

  #x(x: number): number {
    return x * this.#scale - this.#tile.x * EXTENT;
  }

  #y(y: number): number {
    return y * this.#scale - this.#tile.y * EXTENT;
  }

  /** A bit for each side of the buffer that a place lies beyond. */
  #sidesOf(x: number, y: number): number {
    const [min, max] = [this.#min, this.#max];
    return (x < min ? 1 : x > max ? 2 : 0) | (y < min ? 4 : y > max ? 8 : 0);
  }

  #points({ block: { shapes }, at, shift }: Shape): number[][] {
    const points: number[][] = [];
    for (let i = at + HEADER + 1; i < at + shapes[at]; i += 2) {
      const [x, y] = [this.#x(shapes[i] + shift), this.#y(shapes[i + 1])];
      if (!this.#sidesOf(x, y)) points.push([Math.round(x), Math.round(y)]);
    }
    return points;
  }

  /** Simplifies each ring. With `shortcuts`, a run beyond one side keeps only its two ends. */
  #eachPath(
    { block, at, shift }: Shape,
    shortcuts: boolean,
    visit: (path: number[], isHole: boolean) => void,
  ): void {
    const { shapes } = block;
    const least = (this.#tolerance / this.#scale) ** 2;
    for (let start = at + HEADER, end; start < at + shapes[at]; start = end) {
      end = start + 1 + 2 * Math.abs(shapes[start]);
      const ranks = least > 0 ? ranksOf(block, start + 1, end - 2) : undefined;
      const path: number[] = [];
      let [before, last] = [0, 0];
      for (let i = start + 1; i < end; i += 2) {
        if (ranks && ranks[i >> 1] <= least) continue;
        const x = this.#x(shapes[i] + shift);
        const y = this.#y(shapes[i + 1]);
        const sides = shortcuts ? this.#sidesOf(x, y) : 0;
        if (sides & last & before) {
          path[path.length - 2] = x;
          path[path.length - 1] = y;
        } else {
          path.push(x, y);
          before = last;
        }
        last = sides;
      }
      visit(path, shapes[start] < 0);
    }
  }
}
