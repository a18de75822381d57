import { ROW } from '../../paint/paint-glsl.ts';
import type { PaintTables } from '../../paint/paint-tables.ts';
import { writeRow } from '../../paint/write-row.ts';
import type { Frame, SceneLayer } from '../../frame.ts';
import { Growth } from './growth.ts';
import { SolidLayer } from './solid-layer.ts';
import { Stands } from './stands.ts';

/** The fill-extrusion layers of the present frame, for the passes that draw them and their shadows. */
export class Solids {
  layers: SolidLayer[] = [];
  readonly stands: Stands = new Stands();
  readonly #paint: PaintTables;
  readonly #rows = new Map<number, Float32Array>();
  #frame!: Frame;

  constructor(paint: PaintTables) {
    this.#paint = paint;
  }

  get isGrowing(): boolean {
    return this.layers.some(({ growth }) => growth?.isGrowing);
  }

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
    }
    const bySource = new Map(this.layers.map((solid) => [solid.layer.style.spec.source, solid]));
    this.stands.update(
      frame.terrain,
      [...bySource.values()].map(({ visible, casters }) =>
        visible === casters ? visible : [...new Map([...visible, ...casters].map((tile) => [tile.data, tile])).values()],
      ),
    );
  }

  of(layer: SceneLayer): SolidLayer | undefined {
    return this.layers.find((solid) => solid.layer === layer);
  }

  /** One of a layer's rows, as it is for tiles of one zoom. */
  row(layer: SceneLayer, index: number, tileZoom: number): Float32Array {
    const paint = layer.rows[index];
    const key = paint.row * 64 + tileZoom;
    let row = this.#rows.get(key);
    if (!row) {
      this.#rows.set(key, (row = new Float32Array(ROW.floats)));
      writeRow(row, { layer, paint }, { frame: this.#frame, atlas: this.#paint.atlas, tileZoom });
    }
    return row;
  }
}
