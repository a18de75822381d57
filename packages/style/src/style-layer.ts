import {
  featureFilter,
  getCameraIndependentFilter,
  type FeatureFilter,
  type FilterSpecification,
  type LayerSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import type { GlobalState } from './global-state.ts';
import { RESTING_INPUTS, liveInputsIn, rewritePaint, type LiveInputs } from './live-inputs.ts';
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
  readonly #state: GlobalState;
  /** The live inputs that its paint reads, by property. */
  readonly liveInputs: ReadonlyMap<string, (keyof LiveInputs)[]>;
  #filter: FeatureFilter | undefined;
  #tileFilter: FeatureFilter | undefined;

  constructor(
    spec: LayerSpecification,
    state: GlobalState = {},
    inputs: LiveInputs = RESTING_INPUTS,
  ) {
    const paint = rewritePaint(spec.paint);
    super({
      path: `layer "${spec.id}"`,
      stated: { ...spec.layout, ...paint },
      reference: { ...REFERENCE[`layout_${spec.type}`], ...REFERENCE[`paint_${spec.type}`] },
      state,
      inputs,
    });
    this.spec = spec;
    this.id = spec.id;
    this.type = spec.type;
    this.#state = state;
    const read = Object.entries(paint ?? {}).map(
      ([name, value]) => [name, liveInputsIn(value)] as const,
    );
    this.liveInputs = new Map(read.filter(([, names]) => names.length > 0));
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

  /** Whether the filter reads the camera, as a symbol layer's may. */
  get filtersByCamera(): boolean {
    return (this.#filter ??= this.#compile(this.spec.filter)).needCamera;
  }

  /** Whether a feature passes the filter, or could pass it from some camera. */
  accepts(scope: Scope): boolean {
    this.#tileFilter ??= this.filtersByCamera
      ? this.#compile(getCameraIndependentFilter(this.spec.filter, 'filter'))
      : this.#filter!;
    return this.#tileFilter.filter(scope, scope.feature!, scope.tile);
  }

  acceptsFrom(
    scope: Scope & { pitch: number; bearing: number; distanceFromCamera: number },
  ): boolean {
    return !this.filtersByCamera || this.#filter!.filter(scope, scope.feature!, scope.tile);
  }

  #compile(filter: FilterSpecification | undefined): FeatureFilter {
    return featureFilter(filter, `layer "${this.id}".filter`, this.#state);
  }
}
