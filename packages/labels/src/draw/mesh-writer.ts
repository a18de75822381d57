import type { Scope, StyleLayer } from '@alpenglow/style';
import type { Figure } from '../layout/design.ts';
import type { Lens } from '../place/lens.ts';
import type { Surroundings } from '../place/sight.ts';
import type { Showing } from '../place/tracks.ts';
import type { Home } from '../tile/anchor.ts';
import type { AtlasPacker } from './atlas-packer.ts';
import { KIND, type LabelMesh } from './mesh-format.ts';
import { PAINT, paintValues, type PartName } from './paint.ts';
import { QuadWriter } from './quad-writer.ts';
import { RecordWriter } from './record-writer.ts';

type StateOf = (scope: Scope) => Scope['featureState'];

/** Pixels. A wider halo reaches the next glyph, so halos are drawn first and glyphs over them. */
const NARROW_HALO = 1;

/** Writes placed labels as quads and records, layer by layer. */
export class MeshWriter {
  readonly #lens: Lens;
  readonly #quads: QuadWriter;
  readonly #records: RecordWriter;
  readonly #layers: LabelMesh['layers'] = new Map();
  readonly #paintZoom: number;

  constructor(lens: Lens, around: Surroundings, atlas: AtlasPacker) {
    this.#lens = lens;
    this.#quads = new QuadWriter(atlas, lens.view.pixelRatio);
    this.#records = new RecordWriter(lens, around);
    this.#paintZoom = Math.floor(lens.view.camera.zoom);
  }

  addLayer(layer: StyleLayer, showings: Showing[], stateOf: StateOf): void {
    const quads = this.#quads;
    const firstQuad = quads.count;
    const rows = new Map<PartName, number>();
    const paints = {
      icon: this.#ownPaint(layer, 'icon', stateOf),
      text: this.#ownPaint(layer, 'text', stateOf),
    };
    const isHaloShared = !layer.isPerFeature('text-halo-width');
    const halo = isHaloShared ? layer.value('text-halo-width', this.#lens.view.camera) : Infinity;

    // As in MapLibre, glyphs go over all halos of their tile, unless there are sort keys.
    const haloed: [Figure, number][] = [];
    const fill = (): void => {
      for (const [figure, record] of haloed) quads.add(figure, record | KIND.fill);
      haloed.length = 0;
    };
    let lastHome: Home | undefined;
    for (const showing of showings) {
      const { figure, site } = showing;
      const { home } = site.anchor;
      if (home.rules.hasSortKey || home !== lastHome) fill();
      lastHome = home;
      const part = figure.isText ? 'text' : 'icon';
      const row = 2 * this.#layers.size + Number(figure.isText);
      rows.set(part, row);
      const record = this.#records.add(showing, row, paints[part](site.design.scope));
      const isLayered = figure.isText && halo > (site.design.isTight ? 0 : NARROW_HALO);
      quads.add(figure, record | KIND.halo | (isLayered ? 0 : KIND.fill));
      if (isLayered) haloed.push([figure, record]);
    }
    fill();
    this.#layers.set(layer.id, { firstQuad, quads: quads.count - firstQuad, rows });
  }

  finish(): Omit<LabelMesh, 'isFading'> {
    return {
      vertices: this.#quads.finish(),
      records: this.#records.finish(),
      layers: this.#layers,
      origin: [this.#lens.surface.x, this.#lens.surface.y],
      paintZoom: this.#paintZoom,
      hasUprightLines: this.#records.hasUprightLines,
    };
  }

  /** Finds the texel of a feature's own paint, and writes it if it is not there yet. */
  #ownPaint(layer: StyleLayer, part: PartName, stateOf: StateOf): (scope: Scope) => number {
    if (!PAINT[part].some((name) => layer.isPerFeature(name))) return () => 0;
    const written = new Map<Scope, number>();
    return (scope) => {
      if (!written.has(scope)) {
        const featureState = stateOf(scope);
        const at = (zoom: number): number[] =>
          paintValues(layer, part, { ...scope, zoom, featureState });
        written.set(
          scope,
          this.#records.addValues([...at(this.#paintZoom), ...at(this.#paintZoom + 1)]),
        );
      }
      return written.get(scope)!;
    };
  }
}
