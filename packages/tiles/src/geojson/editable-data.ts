import type { Feature, FeatureCollection, GeoJSON, Geometry } from 'geojson';
import type { FeatureId } from '../features/feature-id.ts';
import { BLOCK_SIZE, boxesOf, type Block, type Box } from './block.ts';
import { Packer, featuresIn, type Slots } from './packer.ts';

export interface GeoJSONFeatureDiff {
  id: FeatureId;
  newGeometry?: Geometry;
  removeAllProperties?: boolean;
  removeProperties?: string[];
  addOrUpdateProperties?: { key: string; value: unknown }[];
}

/** Applied in this order. An added feature replaces one with its id. */
export interface GeoJSONSourceDiff {
  removeAll?: boolean;
  remove?: FeatureId[];
  add?: Feature[];
  update?: GeoJSONFeatureDiff[];
}

function updated(feature: Feature, diff: GeoJSONFeatureDiff): Feature {
  const properties = new Map(
    Object.entries((!diff.removeAllProperties && feature.properties) || {}),
  );
  for (const key of diff.removeProperties ?? []) properties.delete(key);
  for (const { key, value } of diff.addOrUpdateProperties ?? []) properties.set(key, value);
  const geometry = diff.newGeometry ?? feature.geometry;
  return { ...feature, geometry, properties: Object.fromEntries(properties) };
}

/** GeoJSON that diffs are applied to. The app's own objects are never changed. */
export class EditableData {
  readonly #packer: Packer;
  readonly #slots = new Map<FeatureId, number>();
  #features: Slots;
  /** The blocks that differ from the packed ones; none if all do. */
  #dirty: Set<number> | undefined = new Set();
  /** The old and new versions of what has changed. */
  #touched: Slots = [];

  constructor(data: GeoJSON, packer: Packer) {
    this.#packer = packer;
    this.#features = featuresIn(data);
    this.#features.forEach((feature, index) => {
      if (feature == null) return;
      const id = packer.idOf(feature, index);
      if (id === undefined || this.#slots.has(id)) {
        throw new Error(
          `updateData needs a unique id on every feature, and features[${index}] has none`,
        );
      }
      this.#slots.set(id, index);
    });
  }

  toGeoJSON(): FeatureCollection {
    return { type: 'FeatureCollection', features: this.#features.filter((each) => each != null) };
  }

  /** Gives what is wrong with the diff, if anything. The rest of it applies. */
  apply({ removeAll, remove = [], add = [], update = [] }: GeoJSONSourceDiff): string | undefined {
    let problem: string | undefined;
    if (removeAll) {
      this.#slots.clear();
      this.#features = [];
      this.#dirty = undefined;
    }
    for (const id of remove) {
      this.#put(this.#slots.get(id), undefined);
      this.#slots.delete(id);
    }
    for (const feature of add) {
      const id = this.#packer.idOf(feature, this.#features.length);
      if (id === undefined) problem = 'updateData needs an id on every added feature';
      else if (!this.#slots.has(id)) this.#slots.set(id, this.#features.length);
      this.#put(this.#slots.get(id!), feature);
    }
    for (const diff of update) {
      const index = this.#slots.get(diff.id);
      if (index !== undefined) this.#put(index, updated(this.#features[index]!, diff));
    }
    if (this.#features.length > 2 * this.#slots.size + BLOCK_SIZE) this.#closeGaps();
    return problem;
  }

  /** `blocks` with the diffs since the last call, and where they show; anywhere, if not given. */
  repack(blocks: readonly Block[]): { blocks: Block[]; boxes?: Box[]; problem?: string } {
    const [dirty, touched] = [this.#dirty, this.#touched];
    this.#dirty = new Set();
    this.#touched = [];
    const next = dirty ? [...blocks] : this.#packer.packAll(this.#features);
    for (const block of dirty ?? []) next[block] = this.#packer.pack(this.#features, block);
    const boxes = dirty && new Packer({}).packAll(touched).flatMap(boxesOf);
    return { blocks: next, boxes, problem: this.#packer.takeProblem() };
  }

  #put(index: number | undefined, feature: Feature | undefined): void {
    if (index === undefined) return;
    this.#touched.push(this.#features[index], feature);
    this.#features[index] = feature;
    this.#dirty?.add(Math.floor(index / BLOCK_SIZE));
  }

  #closeGaps(): void {
    // A generated id is a feature's place.
    if (this.#packer.numbersFeatures) return;
    const old = this.#features;
    this.#features = [];
    for (const [id, index] of this.#slots) this.#slots.set(id, this.#features.push(old[index]) - 1);
    this.#dirty = undefined;
  }
}
