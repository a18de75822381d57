import type { TileId } from '@alpenglow/projection';
import type { Scope, StyleLayer } from '@alpenglow/style';
import type { Design } from '../layout/design.ts';
import { designSymbol } from '../layout/design-symbol.ts';
import { rulesOf, type Rules } from '../layout/rules.ts';
import type { Typesetter } from '../text/typesetter.ts';
import type { Anchor, Home } from './anchor.ts';
import { anchorsOnLines } from './anchors-on-lines.ts';
import type { PackedLayer, PackedTile } from './collect-labels.ts';

/** One layer's symbols in one tile. Each is shaped when it first comes into view. */
export class TileLayer implements Home {
  reach = 200;
  readonly id: TileId;
  readonly layer: StyleLayer;
  readonly rules: Rules;
  readonly packed: PackedLayer;
  readonly #origin: Scope['tile'];
  readonly #typesetter: Typesetter;
  readonly #designs: (Design | undefined)[] = [];
  #anchors: Anchor[] | undefined;

  constructor(tile: LabelTile, layer: StyleLayer, typesetter: Typesetter) {
    this.id = tile.id;
    this.layer = layer;
    this.rules = rulesOf(layer, tile.id.z);
    this.packed = tile.packed.get(layer.id)!;
    this.#origin = tile.origin;
    this.#typesetter = typesetter;
  }

  get anchors(): Anchor[] {
    if (this.#anchors) return this.#anchors;
    const { features, traits } = this.packed;
    if (this.rules.placement === 'point') {
      // One sample tells whether the layer's symbols are large.
      this.design(0);
      return (this.#anchors = features.flatMap(([index, traits, points]) =>
        points.map(([x, y]) => ({ home: this, index, traits, x, y })),
      ));
    }
    // Where a label fits on a line depends on its length, so all are shaped now.
    const designs = traits.map((_, i) => this.design(i));
    const anchors = anchorsOnLines(this, designs);
    if (!designs.includes(undefined)) this.#anchors = anchors;
    return anchors;
  }

  /** Gives nothing while glyphs are wanted. */
  design(traits: number): Design | undefined {
    if (this.#designs[traits]) return this.#designs[traits];
    const [{ layer, rules }, typesetter] = [this, this.#typesetter];
    const feature = this.packed.traits[traits];
    const scope = { zoom: this.id.z, feature, tile: this.#origin, images: typesetter.imageNames };
    const design = (this.#designs[traits] = designSymbol({ layer, rules, scope, typesetter }));
    for (const figure of [design?.icon, design?.choices[0]?.[0].text]) {
      if (figure) this.reach = Math.max(this.reach, ...figure.box.map(Math.abs));
    }
    return design;
  }
}

/** What `collectLabels` found in a tile, and the layout made of it so far. */
export class LabelTile {
  readonly id: TileId;
  readonly origin: Scope['tile'];
  readonly packed: Map<string, PackedLayer>;
  readonly #layers = new Map<string, TileLayer>();

  constructor(id: TileId, json: string) {
    const { origin, layers } = JSON.parse(json) as PackedTile;
    this.id = id;
    this.origin = origin;
    this.packed = new Map(layers);
  }

  /** A layer's layout cannot change without a new tile, so any version of it will do. */
  layer(layer: StyleLayer, typesetter: Typesetter): TileLayer | undefined {
    if (!this.#layers.has(layer.id) && this.packed.has(layer.id)) {
      this.#layers.set(layer.id, new TileLayer(this, layer, typesetter));
    }
    return this.#layers.get(layer.id);
  }

  forgetLayout(): void {
    this.#layers.clear();
  }
}
