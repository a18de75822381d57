import { sourceFilter } from '@alpenglow/style';
import { loadGeoJsonTools, naming } from '@alpenglow/tiles';
import type {
  Block,
  Box,
  EditableData,
  GeoJsonIndex,
  GeoJsonOptions,
  GeoJSONSourceDiff,
  Loader,
} from '@alpenglow/tiles';
import type { GeoJSON } from 'geojson';
import type { TaskWorker } from '../workers/task-worker.ts';

/** All the edits since the last ones were indexed. */
export interface Edits {
  /** Replaces everything, before the diffs apply. */
  data?: GeoJSON | string;
  diffs: GeoJSONSourceDiff[];
}

export interface Outcome {
  /** Where the picture changes, in Mercator; anywhere, if not given. */
  boxes: Box[] | undefined;
  /** Faults that cost only the features, or the diff, that had them. */
  problems: Error[];
}

export interface StoreOptions {
  sourceId: string;
  owner: number;
  worker: TaskWorker;
  loader: Loader;
}

/** Milliseconds of packing, after which the page gets to draw and to take input. */
const SLICE = 20;

async function inSlices(packing: Iterable<Block>, signal: AbortSignal): Promise<Block[]> {
  const blocks: Block[] = [];
  let start = performance.now();
  for (const block of packing) {
    blocks.push(block);
    // A hidden tab's timers wait a second or more, and it has nothing to draw.
    if (performance.now() - start < SLICE || document.hidden) continue;
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    start = performance.now();
  }
  return blocks;
}

/** One source's GeoJSON, kept alike in the page, for queries, and in a worker, for meshing. */
export class GeoJsonStore {
  index: GeoJsonIndex | undefined;
  /** Settles once the worker and `index` agree. */
  settled: Promise<unknown> = Promise.resolve();
  readonly #options: StoreOptions;
  /** Text is parsed in the worker, and in the page only for `getData` or a diff. */
  #data: GeoJSON | ArrayBuffer = { type: 'FeatureCollection', features: [] };
  #editable: EditableData | undefined;

  constructor(options: StoreOptions) {
    this.#options = options;
  }

  /** The data with its diffs, if it has had any. */
  get edited(): GeoJSON | undefined {
    return this.#editable?.toGeoJSON();
  }

  get data(): GeoJSON {
    if (this.#data instanceof ArrayBuffer)
      this.#data = JSON.parse(new TextDecoder().decode(this.#data));
    return this.edited ?? (this.#data as GeoJSON);
  }

  /** Calls must not overlap. If the data cannot be read, it throws and the old data stays. */
  apply({ data, diffs }: Edits, options: GeoJsonOptions, signal: AbortSignal): Promise<Outcome> {
    const name =
      typeof data === 'string'
        ? data.slice(0, 300)
        : `the data of source "${this.#options.sourceId}"`;
    return naming(name, async () => {
      const [tools, loaded] = await Promise.all([loadGeoJsonTools(), this.#fetch(data, signal)]);
      const packer = new tools.Packer({ ...options, accepts: sourceFilter(options) });
      const old = this.index;
      const problems: (string | undefined)[] = [];
      let blocks = old?.blocks ?? [];
      let boxes: Box[] | undefined;
      let text: ArrayBuffer | undefined;
      if (loaded instanceof ArrayBuffer && diffs.length === 0) text = loaded;
      else if (loaded !== undefined) {
        const json =
          loaded instanceof ArrayBuffer ? JSON.parse(new TextDecoder().decode(loaded)) : loaded;
        blocks = await inSlices(packer.packEach(tools.featuresIn(json)), signal);
        this.#replace(json);
        problems.push(packer.takeProblem());
      }
      if (diffs.length > 0) {
        try {
          this.#editable ??= new tools.EditableData(this.data, packer);
          for (const diff of diffs) problems.push(this.#editable.apply(diff));
        } catch (error) {
          problems.push((error as Error).message);
        }
        const repacked = this.#editable?.repack(blocks) ?? {
          blocks,
          boxes: [],
          problem: undefined,
        };
        ({ blocks, boxes } = repacked);
        problems.push(repacked.problem);
      }

      const { owner, worker } = this.#options;
      const changed = new Map<number, Block>();
      blocks.forEach((block, i) => block !== old?.blocks[i] && changed.set(i, block));
      const request = { owner, options, data: text ?? { changed, length: blocks.length } };
      const indexing = worker.run('setGeoJson', request, signal).then((reply) => {
        this.index = new tools.GeoJsonIndex(reply.blocks ?? blocks, options, reply.tree);
        if (text) this.#replace(text);
        problems.push(reply.problem);
      });
      this.settled = indexing.catch(() => {});
      await indexing;
      const index = this.index!;
      if (loaded !== undefined && old) boxes = [old.box, index.box];
      return {
        boxes: old?.clusters || index.clusters ? undefined : boxes,
        problems: problems.flatMap((problem) =>
          problem ? new Error(`In ${name}: ${problem}`) : [],
        ),
      };
    });
  }

  #replace(data: GeoJSON | ArrayBuffer): void {
    this.#data = data;
    this.#editable = undefined;
  }

  async #fetch(
    data: Edits['data'],
    signal: AbortSignal,
  ): Promise<GeoJSON | ArrayBuffer | undefined> {
    if (typeof data !== 'string') return data;
    const isText = /^\s*{/.test(data);
    const loaded = isText
      ? data
      : await this.#options.loader.load({ url: data, kind: 'Source', signal }, 'json');
    return typeof loaded === 'string'
      ? new TextEncoder().encode(loaded).buffer
      : ((loaded ?? null) as GeoJSON);
  }
}
