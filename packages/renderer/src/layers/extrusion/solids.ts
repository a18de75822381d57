import { ROW } from '../../paint/paint-glsl.ts';
import type { Texture } from '@alpenglow/gl';
import type { Context } from '../../context.ts';
import { updateContactMask } from './contact-masks.ts';
import { writeRow } from '../../paint/write-row.ts';
import type { Frame, SceneLayer, TileContent } from '../../frame.ts';
import { Growth } from './growth.ts';
import { SolidLayer } from './solid-layer.ts';

/**
 * The fill-extrusion layers of the present frame, for the passes that draw them and their shadows.
 */
export class Solids {
  layers: SolidLayer[] = [];
  /** For the visible tiles that have a contact shadow. */
  readonly contacts: Map<TileContent, { mask: Texture; strength: number }> = new Map();
  readonly #context: Context;
  readonly #rows = new Map<number, Float32Array>();
  #frame!: Frame;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Call in every frame, before anything draws. It may bind targets of its own. */
  follow(frame: Frame): void {
    const before = this.layers;
    this.#frame = frame;
    this.#rows.clear();
    this.layers = frame.layers
      .filter(({ layer }) => layer.style.type === 'fill-extrusion')
      .map((layer) => new SolidLayer(layer, frame))
      .filter(({ opacity }) => opacity !== 0);
    for (const solid of this.layers) {
      const duration = solid.value('grow-duration');
      if (duration <= 0) continue;
      const { id } = solid.layer.style;
      solid.growth = before.find(({ layer }) => layer.style.id === id)?.growth ?? new Growth();
      solid.growth.update(solid.casters, duration);
      if (solid.growth.isGrowing) this.#context.isAnimating = true;
    }
    this.#updateContacts(frame);
  }

  of(layer: SceneLayer): SolidLayer | undefined {
    return this.layers.find((solid) => solid.layer === layer);
  }

  #updateContacts(frame: Frame): void {
    this.contacts.clear();
    const touching = this.layers.filter(({ contact }) => contact > 0);
    for (const layers of Map.groupBy(touching, ({ layer }) => layer.style.spec.source).values()) {
      const strength = Math.max(...layers.map(({ contact }) => contact));
      for (const tile of layers[0].visible) {
        const mask = updateContactMask(this.#context, frame, layers, tile)?.target.color;
        if (mask) this.contacts.set(tile.data, { mask, strength });
      }
    }
  }

  /** One of a layer's rows, as it is for tiles of one zoom. */
  row(layer: SceneLayer, index: number, tileZoom: number): Float32Array {
    const paint = layer.rows[index];
    const key = paint.row * 64 + tileZoom;
    let row = this.#rows.get(key);
    if (!row) {
      this.#rows.set(key, (row = new Float32Array(ROW.floats)));
      writeRow(
        row,
        { layer, paint },
        { frame: this.#frame, atlas: this.#context.paint.atlas, tileZoom },
      );
    }
    return row;
  }
}
