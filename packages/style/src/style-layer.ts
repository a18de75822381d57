import {
  featureFilter,
  type FeatureFilter,
  type FilterSpecification,
  type LayerSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import type { GlobalState } from './global-state.ts';
import { Properties, type Scope } from './properties.ts';
import { REFERENCE } from './reference.ts';

interface SourceFields {
  source?: string;
  'source-layer'?: string;
  filter?: FilterSpecification;
}

/** One valid layer of a style, ready to evaluate. Its paint and layout are read alike, by name. */
export class StyleLayer extends Properties {
  readonly spec: LayerSpecification & SourceFields;
  readonly id: string;
  readonly type: LayerSpecification['type'];
  readonly state: GlobalState;
  #filter: FeatureFilter | undefined;

  constructor(spec: LayerSpecification, state: GlobalState = {}) {
    super({
      path: `layer "${spec.id}"`,
      stated: { ...spec.layout, ...spec.paint },
      reference: { ...REFERENCE[`layout_${spec.type}`], ...REFERENCE[`paint_${spec.type}`] },
      state,
    });
    this.spec = spec;
    this.id = spec.id;
    this.type = spec.type;
    this.state = state;
  }

  /** Whether the layer shows at `zoom`. */
  showsAt(zoom: number): boolean {
    const { minzoom = -Infinity, maxzoom } = this.spec;
    if (!(zoom >= minzoom && zoom < (maxzoom || Infinity))) return false;
    return !this.stated('visibility') || this.value<string>('visibility', { zoom }) !== 'none';
  }

  /** Whether the layer shows at any zoom that a tile of level `z` is made for. */
  showsInTile(z: number): boolean {
    const { minzoom = 0 } = this.spec;
    return z >= Math.floor(minzoom) && this.showsAt(Math.max(z, minzoom));
  }

  accepts(scope: Scope): boolean {
    this.#filter ??= featureFilter(this.spec.filter, `layer "${this.id}".filter`, this.state);
    return this.#filter.filter(scope, scope.feature!, scope.tile);
  }
}
