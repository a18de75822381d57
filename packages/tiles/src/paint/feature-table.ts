import type { Scope } from '@alpenglow/style';
import type { FeatureId } from '../features/feature-id.ts';
import type { TileFeature } from '../features/tile-feature.ts';
import { PAINT_FLOATS, paintReference, writePaint } from './paint-layout.ts';
import { textureOf, type PaintTexture } from './paint-texture.ts';
import { variesByFeature, type RowPaint } from './row-paint.ts';

/** An entry is the paint at the tile's zoom, the same at the next, and room for a texture's place. */
export const ENTRY_FLOATS: number = 2 * PAINT_FLOATS + 8;
export const LIVE_WORDS = 3;

export interface FeatureTable {
  entries: Float32Array;
  /** Entries whose texture the renderer still has to find in its atlas. */
  textures: [entry: number, texture: PaintTexture][];
  /** By row, the largest size of each float of the paint: how far a query has to look. */
  largest: Map<number, Float32Array>;
  /** The entries that feature state or a live input can change: entry, row and feature index. */
  live: Uint32Array;
  liveIds: (FeatureId | undefined)[];
  /** Raised whenever `entries` are changed in place. */
  revision?: number;
  /** The entries that the last such change wrote. */
  changed?: number[];
}

/** Evaluates one entry for the feature in `scope`, and raises its row's largest values. */
export function writeEntry(
  { entries, largest }: Pick<FeatureTable, 'entries' | 'largest'>,
  entry: number,
  { row, perFeature }: RowPaint,
  scope: Scope,
): void {
  const at = entry * ENTRY_FLOATS;
  const next = at + PAINT_FLOATS;
  writePaint(entries, at, perFeature, scope);
  if (perFeature.fields.some(([name]) => perFeature.layer.readsZoom(name))) {
    writePaint(entries, next, perFeature, { ...scope, zoom: scope.zoom + 1 });
  } else entries.copyWithin(next, at, next);
  let most = largest.get(row);
  if (!most) largest.set(row, (most = new Float32Array(PAINT_FLOATS)));
  for (const [, i] of perFeature.fields) {
    const size = Math.max(Math.abs(entries[at + i]), Math.abs(entries[next + i]));
    if (size > most[i]) most[i] = size;
  }
}

interface RowEntries {
  readsState: boolean;
  readsInputs: boolean;
  /** By a hash of their values. */
  shared: Map<number | string, number>;
}

/** Collects the paint that varies by feature. Features that look alike, and stay so, share an entry. */
export class FeatureTableBuilder {
  readonly #table = { entries: new Float32Array(64 * ENTRY_FLOATS), largest: new Map() };
  readonly #textures: FeatureTable['textures'] = [];
  readonly #rows = new Map<number, RowEntries>();
  readonly #live: number[] = [];
  readonly #liveIds: FeatureTable['liveIds'] = [];
  #bits = new Int32Array(this.#table.entries.buffer);
  /** Entry 0 stands for none. */
  #count = 1;

  /** The paint reference for the feature in `scope`, whose zoom is the tile's. */
  add(paint: RowPaint, scope: Scope): number {
    if (!variesByFeature(paint)) return paintReference(paint.row, 0);
    const { perFeature, brush, row } = paint;
    const entry = this.#blankEntry();
    writeEntry(this.#table, entry, paint, scope);
    const texture = paint.texturePerFeature ? textureOf(perFeature.layer, brush, scope) : undefined;

    const { readsState, readsInputs, shared } = this.#rows.get(row) ?? this.#addRow(paint);
    const feature = scope.feature as TileFeature;
    if (readsInputs || (readsState && feature.id !== undefined)) {
      this.#live.push(entry, row, feature.index);
      this.#liveIds.push(feature.id);
    } else {
      const hash = this.#hashOf(entry);
      const key = texture ? hash + JSON.stringify(texture) : hash;
      const known = shared.get(key);
      if (known && this.#areEqual(known, entry)) return paintReference(row, known);
      shared.set(key, entry);
    }
    if (texture) this.#textures.push([entry, texture]);
    this.#count++;
    return paintReference(row, entry);
  }

  finish(): FeatureTable | undefined {
    if (this.#count === 1) return undefined;
    return {
      entries: this.#table.entries.slice(0, this.#count * ENTRY_FLOATS),
      largest: this.#table.largest,
      textures: this.#textures,
      live: new Uint32Array(this.#live),
      liveIds: this.#liveIds,
    };
  }

  #addRow({ row, perFeature: { layer, fields } }: RowPaint): RowEntries {
    const entries = {
      readsState: fields.some(([name]) => layer.readsFeatureState(name)),
      readsInputs: fields.some(([name]) => layer.liveInputs.has(name)),
      shared: new Map(),
    };
    this.#rows.set(row, entries);
    return entries;
  }

  #blankEntry(): number {
    const table = this.#table;
    const at = this.#count * ENTRY_FLOATS;
    if (at === table.entries.length) {
      table.entries = new Float32Array(table.entries.buffer.transferToFixedLength(8 * at));
      this.#bits = new Int32Array(table.entries.buffer);
    }
    table.entries.fill(0, at, at + ENTRY_FLOATS);
    return this.#count;
  }

  #hashOf(entry: number): number {
    let hash = 0;
    for (let i = 0, at = entry * ENTRY_FLOATS; i < 2 * PAINT_FLOATS; i++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.#bits[at + i], 0x2c1b3c6d);
    }
    // Small integers are the fastest keys.
    return hash >> 2;
  }

  #areEqual(a: number, b: number): boolean {
    const bits = this.#bits;
    for (let i = 0; i < 2 * PAINT_FLOATS; i++) {
      if (bits[a * ENTRY_FLOATS + i] !== bits[b * ENTRY_FLOATS + i]) return false;
    }
    return true;
  }
}
