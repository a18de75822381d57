import { GpuBuffer, Texture, type Gpu } from '@alpenglow/gl';
import { ENTRY_FLOATS, PAINT_FLOATS, ROWS_PER_CHUNK, type FeatureTable } from '@alpenglow/tiles';
import type { Frame, SceneLayer } from '../frame.ts';
import type { GpuCache } from '../gpu-cache.ts';
import { FEATURE_TEXTURE_WIDTH, ROW } from './paint-glsl.ts';
import { TEXTURE_MODE, TextureAtlas } from './texture-atlas.ts';
import { writeRow } from './write-row.ts';

export function chunkOf(row: number): number {
  return Math.floor(row / ROWS_PER_CHUNK);
}

/** How much of the ground shader a row needs. Each grade can also draw those below it. */
export const GRADE = { blank: -1, plain: 0, dashed: 1, textured: 2 } as const;

/** One chunk of the layer table, as a uniform block. */
export class LayerTable extends GpuBuffer {
  index = 0;
  readonly values = new Float32Array(ROWS_PER_CHUNK * ROW.floats);
  readonly rows = Array.from({ length: ROWS_PER_CHUNK }, (_, index) =>
    this.values.subarray(index * ROW.floats, (index + 1) * ROW.floats),
  );
  /** The layers, and whole lists of them, whose rows are up to date. */
  written = new WeakSet<object>();

  gradeOf(row: number): number {
    const values = this.rows[row % ROWS_PER_CHUNK];
    const mode = values[ROW.textureMode];
    if (mode === TEXTURE_MODE.none) return values[ROW.texture + 1] ? GRADE.dashed : GRADE.plain;
    return mode === TEXTURE_MODE.missing ? GRADE.blank : GRADE.textured;
  }
}

class FeatureTexture extends Texture {
  revision = -1;
}

/** Uploads only the lines of texels that hold one entry. */
function writeLinesOf(entry: number, { entries }: FeatureTable, texture: Texture): void {
  const line = 4 * texture.width;
  const y = Math.floor((entry * ENTRY_FLOATS) / line);
  const height = Math.ceil(((entry + 1) * ENTRY_FLOATS) / line) - y;
  const values = new Float32Array(height * line);
  values.set(entries.subarray(y * line, (y + height) * line));
  texture.write(values, { y, height });
}

/** The layer table, evaluated for this frame, and each tile's feature table. */
export class PaintTables {
  readonly atlas: TextureAtlas;
  readonly #gpu: Gpu;
  readonly #cache: GpuCache;
  readonly #chunks = new Map<number, LayerTable>();
  readonly #free: LayerTable[] = [];
  #frame!: Frame;

  constructor(gpu: Gpu, cache: GpuCache, onError: (error: Error) => void) {
    this.#gpu = gpu;
    this.#cache = cache;
    this.atlas = new TextureAtlas(gpu, onError);
  }

  beginFrame(frame: Frame): void {
    const last = this.#frame as Frame | undefined;
    this.#frame = frame;
    const { zoom, bearing } = frame.view.camera;
    const isSame = last?.view.camera.zoom === zoom && last.view.camera.bearing === bearing;
    if (isSame && last.revision === frame.revision) return;
    if (last?.revision !== frame.revision) this.atlas.tidy();
    this.#free.push(...this.#chunks.values());
    this.#chunks.clear();
  }

  /**
   * The uniform block with the rows of `layers` that lie in one chunk. `tileZoom` is the zoom of a
   * tile that reads its feature table, and -1 for any other.
   */
  layerTable(index: number, layers: readonly SceneLayer[], tileZoom: number): LayerTable {
    const key = index * 64 + tileZoom + 1;
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      this.#chunks.set(key, (chunk = this.#free.pop() ?? new LayerTable(this.#gpu, 'uniform')));
      chunk.index = index;
      chunk.written = new WeakSet();
    }
    if (chunk.written.has(layers)) return chunk;
    chunk.written.add(layers);
    let isChanged = false;
    for (const layer of layers) {
      if (chunk.written.has(layer)) continue;
      chunk.written.add(layer);
      for (const paint of layer.rows) {
        if (chunkOf(paint.row) !== index) continue;
        const row = chunk.rows[paint.row % ROWS_PER_CHUNK];
        writeRow(row, { layer, paint }, { frame: this.#frame, atlas: this.atlas, tileZoom });
        isChanged = true;
      }
    }
    if (isChanged) chunk.write(chunk.values);
    return chunk;
  }

  featureTable(table: FeatureTable): Texture {
    const texels = table.entries.length / 4;
    const width = Math.min(texels, FEATURE_TEXTURE_WIDTH);
    const height = Math.ceil(texels / FEATURE_TEXTURE_WIDTH);
    const texture = this.#cache.obtain(
      table,
      () => new FeatureTexture(this.#gpu, { format: 'RGBA32F', width, height }),
    );
    // Patterns may arrive, or change, after the tile.
    const revision = (table.revision ?? 0) + (table.textures.length > 0 ? this.#frame.revision : 0);
    const { changed } = table;
    const isOneBehind = texture.revision === revision - 1 && table.textures.length === 0;
    if (isOneBehind && changed && changed.length < height) {
      for (const entry of changed) writeLinesOf(entry, table, texture);
      texture.revision = revision;
    }
    if (texture.revision !== revision) {
      const values = new Float32Array(width * height * 4);
      values.set(table.entries);
      for (const [entry, paintTexture] of table.textures) {
        const place = this.atlas.placeOf(paintTexture, this.#frame.images);
        values.set(place, entry * ENTRY_FLOATS + 2 * PAINT_FLOATS);
      }
      texture.write(values);
      texture.revision = revision;
    }
    return texture;
  }
}
