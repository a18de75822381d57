import { casterTiles, tileAffects } from '@alpenglow/elevation';
import type { Dem, DemTile, ShadeMap, Sun } from '@alpenglow/elevation';
import { tileKey, type TileId } from '@alpenglow/projection';
import { TileIndex } from '@alpenglow/renderer';
import type { Host } from '../host.ts';
import type { TaskWorker } from '../workers/task-worker.ts';

export interface ShadeInputs {
  /** The height field's tiles, and those of them that are in view. */
  tiles: readonly DemTile[];
  targets: readonly TileId[];
  sun: Sun;
  exaggeration: number;
  relief: number;
  /** While the view moves or more heights are due, new casters are not worth a sweep. */
  isComplete: boolean;
}

interface Shaded {
  id: TileId;
  value: ShadeMap;
  /** What it was made from. */
  sun: Sun;
  exaggeration: number;
  basis: WeakSet<Dem>;
}

/** Maps kept for tiles that have left the view. */
const SPARE = 16;

/** The normals and cast shade of the terrain in view, kept up to date by a worker. */
export class ShadeMaps {
  index: TileIndex<ShadeMap> = new TileIndex();
  isLoading = false;
  readonly #host: Host;
  readonly #owner: number;
  readonly #worker: TaskWorker;
  readonly #maps = new Map<number, Shaded>();
  readonly #closing = new AbortController();
  /** The tiles that the worker holds. */
  #sent = new WeakSet<Dem>();
  #hasFailed = false;

  constructor(host: Host) {
    this.#host = host;
    this.#owner = host.pool.newOwner();
    this.#worker = host.pool.workers.at(-1)!;
  }

  /** `sun` is the same object for as long as it has not moved. */
  update(inputs: ShadeInputs): void {
    const shown = inputs.targets.flatMap((id) => this.#maps.get(tileKey(id)) ?? []);
    // Until every tile has its own map, those of other zooms stand in.
    if (shown.length < inputs.targets.length) {
      const own = new Set(shown.map(({ id }) => tileKey(id)));
      const standIns = this.index.tiles.filter(({ id }) => !own.has(tileKey(id)));
      shown.push(...(standIns as Shaded[]));
    }
    const { tiles } = this.index;
    if (shown.length !== tiles.length || shown.some((map) => !tiles.includes(map))) {
      this.index = new TileIndex(shown);
      const unused = [...this.#maps].filter(([, map]) => !shown.includes(map));
      for (const [key] of unused.slice(0, -SPARE)) this.#maps.delete(key);
    }
    if (this.isLoading || this.#hasFailed) return;
    const stale = inputs.targets.filter((id) => this.#isStale(id, inputs));
    if (stale.length > 0) void this.#sweep(stale, inputs);
  }

  destroy(): void {
    this.#closing.abort();
    this.#worker.tell('releaseTerrain', { owner: this.#owner });
  }

  #isStale(id: TileId, { tiles, sun, exaggeration, relief, isComplete }: ShadeInputs): boolean {
    const map = this.#maps.get(tileKey(id));
    if (map?.sun !== sun || map.exaggeration !== exaggeration) return true;
    const added = isComplete ? tiles.filter(({ dem }) => !map.basis.has(dem)) : [];
    if (added.length === 0) return false;
    const casters = new Set(casterTiles(id, sun, relief).map(tileKey));
    if (added.some((tile) => casters.has(tileKey(tile.id)) || tileAffects(tile.id, id)))
      return true;
    for (const { dem } of added) map.basis.add(dem);
    return false;
  }

  async #sweep(targets: TileId[], { tiles, sun, exaggeration }: ShadeInputs): Promise<void> {
    const { signal } = this.#closing;
    const request = {
      owner: this.#owner,
      tiles: tiles.map(({ id, dem }) => (this.#sent.has(dem) ? { id } : { id, dem })),
      targets,
      sun: { azimuth: sun.azimuth, altitude: sun.altitude },
      exaggeration,
    };
    const dems = tiles.map(({ dem }) => dem);
    this.#sent = new WeakSet(dems);
    this.isLoading = true;
    try {
      const maps = await this.#worker.run('shade', request, signal);
      for (const [index, id] of targets.entries()) {
        const basis = new WeakSet(dems);
        this.#maps.delete(tileKey(id));
        this.#maps.set(tileKey(id), { id, value: maps[index], sun, exaggeration, basis });
      }
    } catch (error) {
      this.#hasFailed = true;
      if (!signal.aborted) this.#host.onError(error as Error);
    }
    this.isLoading = false;
    if (!signal.aborted) this.#host.onProgress({ urgent: true });
  }
}
