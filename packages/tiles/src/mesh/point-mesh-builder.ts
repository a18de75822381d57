import type { StyleLayer } from '@alpenglow/style';
import { EXTENT, type TileFeature } from '../features/tile-feature.ts';
import { variesByFeature, type RowPaint } from '../paint/row-paint.ts';
import type { TileJob } from './tile-job.ts';

/** Points that follow each other in a mesh, and the sort key of the first. */
export interface PointRun {
  first: number;
  count: number;
  key: number;
}

/** The circles and heatmap points of one tile. */
export interface PointMesh {
  /** For each point: x and y as two 16-bit halves, then two paint references. */
  points: Uint32Array;
  /** For each point, where the source reads Z coordinates: metres above the ground or the sea. */
  altitudes?: { metres: Float32Array; isFromSea: boolean };
  /** By the layer's last row. */
  runs: Map<number, PointRun[]>;
  readsFeatures: boolean;
}

export const POINT_WORDS = 3;
/** Sorting across tiles takes a draw for each run, so near keys share one past this many. */
const MAX_RUNS = 64;

export class PointMeshBuilder {
  readonly #job: TileJob;
  readonly #runs: PointMesh['runs'] = new Map();
  #words = new Uint32Array(POINT_WORDS * 256);
  #count = 0;
  readonly #altitudes: number[] = [];
  #isFromSea = false;
  #readsFeatures = false;

  constructor(job: TileJob) {
    this.#job = job;
  }

  /** Adds every vertex of `features`, which are in drawing order, that lies in the tile. */
  add(layer: StyleLayer, rows: readonly RowPaint[], features: readonly TileFeature[]): void {
    const job = this.#job;
    const [first, second] = rows.slice(-2);
    const hasRim = second.brush === 'rim';
    const varies = rows.some(variesByFeature);
    const isSorted = layer.stated('circle-sort-key') !== undefined;
    const runs: PointRun[] = [];
    let references: [number, number] | undefined;
    for (const feature of features) {
      const start = this.#count;
      if (feature.elevated) this.#addElevated(feature.elevated);
      else for (const { rings } of feature.parts) for (const ring of rings) this.#addPlaces(ring);
      if (this.#count === start) continue;

      if (varies || !references) {
        const scope = job.scopeOf(feature);
        references = [job.table.add(first, scope), hasRim ? job.table.add(second, scope) : 0];
      }
      for (let point = start; point < this.#count; point++) {
        this.#words[point * POINT_WORDS + 1] = references[0];
        this.#words[point * POINT_WORDS + 2] = references[1];
      }
      const key = isSorted ? (layer.value('circle-sort-key', job.scopeOf(feature)) ?? 0) : 0;
      let run = runs.at(-1);
      if (!run || (run.key !== key && run.count * MAX_RUNS >= features.length)) {
        runs.push((run = { first: start, count: 0, key }));
      }
      run.count = this.#count - run.first;
    }
    if (runs.length === 0) return;
    this.#runs.set(second.row, runs);
    this.#readsFeatures ||= varies;
  }

  finish(): PointMesh | undefined {
    if (this.#count === 0) return undefined;
    const points = this.#words.slice(0, this.#count * POINT_WORDS);
    const metres = Float32Array.from(this.#altitudes, (z) => z ?? 0);
    const altitudes = metres.length > 0 ? { metres, isFromSea: this.#isFromSea } : undefined;
    return { points, altitudes, runs: this.#runs, readsFeatures: this.#readsFeatures };
  }

  #addElevated({ paths, isFromSea }: NonNullable<TileFeature['elevated']>): void {
    this.#isFromSea = isFromSea;
    for (const path of paths) {
      for (let i = 0; i < path.length; i += 4) {
        const point = this.#count;
        this.#addPlaces(path.slice(i, i + 2));
        if (this.#count > point) this.#altitudes[point] = path[i + 2];
      }
    }
  }

  #addPlaces(ring: ArrayLike<number>): void {
    const places = this.#job.window.convert(ring);
    for (let i = 0; i < places.length; i += 2) {
      const x = Math.round(places[i]);
      const y = Math.round(places[i + 1]);
      // A point is drawn whole, by the one tile that it lies in.
      if (x < 0 || x >= EXTENT || y < 0 || y >= EXTENT) continue;
      const at = this.#count++ * POINT_WORDS;
      if (at === this.#words.length) {
        const grown = new Uint32Array(2 * at);
        grown.set(this.#words);
        this.#words = grown;
      }
      this.#words[at] = x | (y << 16);
    }
  }
}
