import type { StyleLayer } from '@alpenglow/style';
import type { Box } from '../geojson/block.ts';
import type { TileJob } from '../mesh/tile-job.ts';
import { EXTENT } from './tile-feature.ts';

/** Where each feature of a tile is drawn, so that a query decodes only the few near it. */
export interface DrawnFeatures {
  /** For each feature, in drawing order: its index, then its box's two corners as 16-bit x, y. */
  entries: Int32Array;
  /** Where each layer's entries start and end, by the layer's id. */
  layers: Map<string, [start: number, end: number]>;
}

const DRAWN_WORDS = 3;

const FOUND_BY_PLACE = new Set(['fill', 'line', 'circle', 'heatmap', 'fill-extrusion']);

const short = (value: number): number => Math.min(Math.max(value, -0x8000), 0x7fff);
const corner = (x: number, y: number): number => (short(x) & 0xffff) | (short(y) << 16);

export function drawnFeatures(job: TileJob, styled: readonly StyleLayer[]): DrawnFeatures {
  const lists = styled
    .filter(({ type }) => FOUND_BY_PLACE.has(type))
    .map((layer) => ({ id: layer.id, features: job.featuresOf(layer) }));
  const most = lists.reduce((sum, { features }) => sum + features.length, 0);
  const entries = new Int32Array(most * DRAWN_WORDS);
  const layers: DrawnFeatures['layers'] = new Map();
  const { scale } = job.window;
  const [x, y] = job.window.sourceSquare;
  let length = 0;
  for (const { id, features } of lists) {
    const start = length;
    for (const { parts, index } of features) {
      let minX = Infinity;
      let minY = Infinity;
      let maxX = -Infinity;
      let maxY = -Infinity;
      for (const part of parts) {
        const west = part.minX * scale + x;
        const north = part.minY * scale + y;
        const east = part.maxX * scale + x;
        const south = part.maxY * scale + y;
        if (west >= EXTENT || north >= EXTENT || east < 0 || south < 0) continue;
        minX = Math.min(minX, west);
        minY = Math.min(minY, north);
        maxX = Math.max(maxX, east);
        maxY = Math.max(maxY, south);
      }
      if (minX > maxX) continue;
      entries[length++] = index;
      entries[length++] = corner(Math.floor(minX), Math.floor(minY));
      entries[length++] = corner(Math.ceil(maxX), Math.ceil(maxY));
    }
    if (length > start) layers.set(id, [start, length]);
  }
  return { entries: entries.slice(0, length), layers };
}

export function boxAt({ entries }: DrawnFeatures, at: number): Box {
  const [low, high] = [entries[at + 1], entries[at + 2]];
  return [(low << 16) >> 16, low >> 16, (high << 16) >> 16, high >> 16];
}

/** The places of the entries in a range whose boxes meet `box`, last first. */
export function entriesIn(
  { entries }: DrawnFeatures,
  start: number,
  end: number,
  box: Box,
): number[] {
  const minX = short(Math.floor(box[0])) | 0;
  const minY = short(Math.floor(box[1])) | 0;
  const maxX = short(Math.ceil(box[2])) | 0;
  const maxY = short(Math.ceil(box[3])) | 0;
  const places: number[] = [];
  for (let at = end - DRAWN_WORDS; at >= start; at -= DRAWN_WORDS) {
    const low = entries[at + 1];
    const high = entries[at + 2];
    // One branch, which is nearly always taken the same way. Any negative gap sets the sign.
    const gaps =
      (maxX - ((low << 16) >> 16)) |
      (maxY - (low >> 16)) |
      (((high << 16) >> 16) - minX) |
      ((high >> 16) - minY);
    if (gaps >= 0) places.push(at);
  }
  return places;
}
