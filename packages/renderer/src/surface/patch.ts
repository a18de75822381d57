import type { HeightField, ShadeMap } from '@alpenglow/elevation';
import { childTiles, type Area, type TileId } from '@alpenglow/projection';
import type { IndexedTile } from '../tile-index.ts';

/** Cells along a patch's side. Every patch draws the same grid. */
export const PATCH_CELLS = 8;
export const PATCH_NODES: number = (PATCH_CELLS + 1) ** 2;

const FLAT = new Float32Array(PATCH_NODES);

/** A square of the ground's quadtree. It keeps what it has read from the height field. */
export class Patch implements Area {
  readonly id: TileId;
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  /** Exaggerated metres. */
  low = 0;
  high = 0;
  /** Exaggerated metres by which the grid misses the ground. */
  error = 0;
  children: Patch[] | undefined;
  /** The last selections in which this was in view, and was split. */
  seenIn = 0;
  splitIn = 0;
  /** The patch, this one or an ancestor, whose square is the drape page that this one shows. */
  page: Patch | undefined;
  shade: IndexedTile<ShadeMap> | undefined;
  holdsFinerShade = false;
  /** Every how many nodes the west, north, east and south edges meet their neighbours. */
  readonly steps: number[] = [1, 1, 1, 1];
  /** Beyond those edges: patches of this level or coarser. */
  readonly neighbours: (Patch | undefined)[] = [undefined, undefined, undefined, undefined];
  /** The same three as `low`, `high` and `error`, not exaggerated. */
  #low = NaN;
  #high = NaN;
  #error = NaN;
  #isMeasured = false;
  #heights: Float32Array | undefined;

  constructor(id: TileId) {
    const size = 2 ** -id.z;
    this.id = id;
    this.x0 = id.x * size;
    this.y0 = id.y * size;
    this.x1 = this.x0 + size;
    this.y1 = this.y0 + size;
  }

  measure(field: HeightField, exaggeration: number): void {
    if (!this.#isMeasured) {
      [this.#low, this.#high] = field.range(this.id);
      this.#error = field.gridError(this.id);
      this.#isMeasured = true;
    }
    this.low = this.#low * exaggeration;
    this.high = this.#high * exaggeration;
    this.error = exaggeration && this.#error * exaggeration;
  }

  /** Not exaggerated. */
  heights(field: HeightField | undefined): Float32Array {
    if (!field) return FLAT;
    if (!this.#heights)
      field.sampleGrid((this.#heights = new Float32Array(PATCH_NODES)), 0, this.id, PATCH_CELLS);
    return this.#heights;
  }

  /** North-west, north-east, south-west, south-east. */
  split(): Patch[] {
    return (this.children ??= childTiles(this.id).map((id) => new Patch(id)));
  }

  /** Drops what a DEM tile that came or went has made stale. */
  forget(changed: TileId, field: HeightField): void {
    if (!field.isAlteredBy(changed, this.id)) return;
    this.#isMeasured = false;
    this.#heights = undefined;
    for (const child of this.children ?? []) child.forget(changed, field);
  }
}
