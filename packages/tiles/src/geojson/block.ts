import type { FeatureId } from '../features/feature-id.ts';

/** Features to a block. An edit packs and sends only the blocks that it touches. */
export const BLOCK_SIZE = 128;

/**
 * Features in a form that crosses to a worker in a few copies of memory, where a structured clone
 * of their objects would take longer than everything else together. It is never changed.
 */
export interface Block {
  /**
   * One shape after another, in Mercator: a header, then rings. A ring is its count of points,
   * negated for a hole, then x, y pairs. A lone point has no rings: its box is its place.
   */
  shapes: Float64Array;
  /** Where Z is read: that of the point whose x is at `i` in `shapes` is at `i >> 1` here. */
  heights?: Float32Array;
  /** Around all the shapes. */
  box: Box;
  /** The `Tags` of each slot, as JSON. */
  json: string;
}

export type Box = [minX: number, minY: number, maxX: number, maxY: number];
export type Tags = [properties: Record<string, unknown>, id?: FeatureId];

/** A shape's header: its length in numbers, its feature's slot in the block, its type, its box. */
export const SLOT = 1;
export const TYPE = 2;
export const BOX = 3;
export const HEADER = 7;

export const emptyBox = (): Box => [Infinity, Infinity, -Infinity, -Infinity];

export function extendBox(box: Box, x: number, y: number): void {
  if (x < box[0]) box[0] = x;
  if (y < box[1]) box[1] = y;
  if (x > box[2]) box[2] = x;
  if (y > box[3]) box[3] = y;
}

const parsed = new WeakMap<Block, Tags[]>();

export function tagsOf(block: Block): Tags[] {
  let tags = parsed.get(block);
  if (!tags) parsed.set(block, (tags = JSON.parse(block.json) as Tags[]));
  return tags;
}

/** The tags of the feature at `index` in the data. */
export function tagsAt(blocks: readonly Block[], index: number): Tags {
  return tagsOf(blocks[Math.floor(index / BLOCK_SIZE)])[index % BLOCK_SIZE];
}

/** The box of each shape. */
export function boxesOf({ shapes }: Block): Box[] {
  const boxes: Box[] = [];
  for (let at = 0; at < shapes.length; at += shapes[at]) {
    boxes.push([...shapes.subarray(at + BOX, at + HEADER)] as Box);
  }
  return boxes;
}
