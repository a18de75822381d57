import type { Scope } from '@alpenglow/style';
import { PAINT_FLOATS, paintReference, writePaint } from './paint-layout.ts';
import { textureOf, type PaintTexture } from './paint-texture.ts';
import { variesByFeature, type RowPaint } from './row-paint.ts';

/** An entry is the paint at the tile's zoom, the same at the next, and room for a texture's place. */
export const ENTRY_FLOATS: number = 2 * PAINT_FLOATS + 8;

export interface FeatureTable {
  entries: Float32Array;
  /** Entries whose texture the renderer still has to find in its atlas. */
  textures: [entry: number, texture: PaintTexture][];
  /** Raised whenever `entries` are changed in place. */
  revision?: number;
}

/** Collects the paint that varies by feature. Features that look alike share an entry. */
export class FeatureTableBuilder {
  readonly #values: number[] = Array.from({ length: ENTRY_FLOATS }, () => 0);
  readonly #textures: FeatureTable['textures'] = [];
  readonly #known = new Map<string, number>();
  readonly #scratch: number[] = this.#values.slice();

  /** The paint reference for the feature in `scope`, whose zoom is the tile's. */
  add(paint: RowPaint, scope: Scope): number {
    if (!variesByFeature(paint)) return paintReference(paint.row, 0);
    const { perFeature, brush } = paint;
    const values = this.#scratch.fill(0);
    writePaint(values, 0, perFeature, scope);
    writePaint(values, PAINT_FLOATS, perFeature, { ...scope, zoom: scope.zoom + 1 });
    const texture = paint.texturePerFeature ? textureOf(perFeature.layer, brush, scope) : undefined;

    const key = values.join() + JSON.stringify(texture);
    let entry = this.#known.get(key);
    if (entry === undefined) {
      entry = this.#values.length / ENTRY_FLOATS;
      this.#known.set(key, entry);
      this.#values.push(...values);
      if (texture) this.#textures.push([entry, texture]);
    }
    return paintReference(paint.row, entry);
  }

  finish(): FeatureTable | undefined {
    if (this.#known.size === 0) return undefined;
    return { entries: new Float32Array(this.#values), textures: this.#textures };
  }
}
