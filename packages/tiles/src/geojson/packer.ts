import type { GeoJSONSourceSpecification } from '@alpenglow/style';
import type { Feature, GeoJSON } from 'geojson';
import { idProperty, promotedId, type FeatureId } from '../features/feature-id.ts';
import { BLOCK_SIZE, type Block, type Tags } from './block.ts';
import { ShapeWriter } from './shape-writer.ts';

export interface PackOptions extends Pick<
  GeoJSONSourceSpecification,
  'promoteId' | 'generateId' | 'heightMode'
> {
  /** The source's filter. */
  accepts?: (feature: { type: string; id?: FeatureId; properties: object }) => boolean;
}

/** A removed feature leaves a gap, so that the others keep their blocks. */
export type Slots = (Feature | undefined)[];

const NO_TAGS: Tags = [{}];
const GEOMETRY_TYPE = /^((Multi)?(Point|LineString|Polygon)|GeometryCollection)$/;

/** The features of any GeoJSON object, in a list of their own. */
export function featuresIn(data: GeoJSON): Slots {
  if (data?.type === 'Feature') return [data];
  if (data?.type === 'FeatureCollection') {
    if (!Array.isArray(data.features)) throw new Error('its "features" are not an array');
    return [...data.features];
  }
  if (GEOMETRY_TYPE.test(data?.type)) return [{ type: 'Feature', geometry: data, properties: {} }];
  const found = Array.isArray(data) ? 'an array' : `the type ${JSON.stringify(data?.type)}`;
  throw new Error(
    `it is not GeoJSON: expected a FeatureCollection, Feature or geometry, found ${found}`,
  );
}

/** Packs features into blocks. A malformed one is left out, and noted. */
export class Packer {
  readonly #options: PackOptions;
  readonly #idKey: string | undefined;
  readonly #writer: ShapeWriter;
  #problems = 0;
  #firstProblem = '';

  constructor(options: PackOptions) {
    this.#options = options;
    this.#writer = new ShapeWriter((options.heightMode ?? 'none') !== 'none');
    this.#idKey = idProperty(options.promoteId, '_geojsonTileLayer');
  }

  get numbersFeatures(): boolean {
    return !this.#idKey && Boolean(this.#options.generateId);
  }

  /** The id that `updateData` knows a feature by. */
  idOf(feature: Feature, index: number): FeatureId | undefined {
    if (this.#idKey) return promotedId(feature.properties?.[this.#idKey]);
    return this.numbersFeatures ? index : (feature.id ?? undefined);
  }

  packAll(features: Slots): Block[] {
    return [...this.packEach(features)];
  }

  *packEach(features: Slots): Generator<Block> {
    for (let block = 0; block * BLOCK_SIZE < features.length; block++)
      yield this.pack(features, block);
  }

  pack(features: Slots, block: number): Block {
    const first = block * BLOCK_SIZE;
    const tags = features
      .slice(first, first + BLOCK_SIZE)
      .map((feature, slot) => (feature == null ? NO_TAGS : this.#add(feature, first + slot)));
    return { ...this.#writer.take(), json: JSON.stringify(tags) };
  }

  /** What has been wrong since the last call, in one message. */
  takeProblem(): string | undefined {
    const others = this.#problems - 1;
    this.#problems = 0;
    if (others < 0) return undefined;
    return this.#firstProblem + (others > 0 ? ` (and ${others} more features have faults)` : '');
  }

  #add(feature: Feature, index: number): Tags {
    const { geometry, properties: stated } = feature;
    const properties = (typeof stated === 'object' && stated) || NO_TAGS[0];
    let id = this.idOf(feature, index);
    // MapLibre passes ids through a vector tile, which holds them as numbers.
    if (typeof id === 'string' && !this.#idKey && /^\d{1,15}$/.test(id)) id = Number(id);
    try {
      if (geometry === undefined && feature.type !== 'Feature') throw new Error('it is no Feature');
      if (this.#options.accepts?.({ type: geometry?.type, id, properties }) === false)
        return NO_TAGS;
      this.#writer.add(geometry, index % BLOCK_SIZE);
      if (this.#writer.doubt) this.#note(index, this.#writer.doubt);
    } catch (error) {
      this.#note(index, (error as Error).message);
    }
    return id === undefined ? [properties] : [properties, id];
  }

  #note(index: number, problem: string): void {
    if (this.#problems++ === 0) this.#firstProblem = `features[${index}]: ${problem}`;
  }
}
