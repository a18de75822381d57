import { ancestorTile, childTiles, tileKey, wrapTile, type TileId } from '@alpenglow/projection';
import { LoadError } from './net/load-error.ts';

/** Says that `area` of the map is drawn from the tile `id`, which is that area or contains it. */
export interface Placement<T> {
  area: TileId;
  id: TileId;
  data: T;
}

export interface PyramidOptions<T> {
  /** Gives nothing for a tile that does not exist. Its nearest ancestor then shows. */
  load(id: TileId, signal: AbortSignal): Promise<T | undefined>;
  minZoom: number;
  /** Tiles kept beyond those in use. */
  spare: number;
  onChange(id: TileId, isReplacement: boolean): void;
  onError(error: Error): void;
}

interface Entry<T> {
  id: TileId;
  data?: T;
  /** Present while a load is under way. */
  controller?: AbortController;
  isStale: boolean;
  usedIn: number;
}

const STAND_IN_LEVELS_DOWN = 2;
/** How far up an ancestor replaces a tile that does not exist, as in MapLibre. */
const MISSING_LEVELS_UP = 10;

/** Loads and caches a source's tiles, and finds the best one at hand for each wanted area. */
export class TilePyramid<T> {
  readonly #options: PyramidOptions<T>;
  readonly #entries = new Map<number, Entry<T>>();
  #round = 0;
  #loading = 0;

  constructor(options: PyramidOptions<T>) {
    this.#options = options;
  }

  get isLoading(): boolean {
    return this.#loading > 0;
  }

  /** Starts what each list needs, aborts what none does, and gives each list's placements. */
  update(...lists: (readonly TileId[])[]): Placement<T>[][] {
    this.#round++;
    const placed = lists.map((areas) => {
      const placements: Placement<T>[] = [];
      for (const area of areas) this.#place(area, placements);
      return placements;
    });
    this.#sweep();
    return placed;
  }

  /** A tile's data, if it is held and up to date. Asking does not count as using it. */
  fresh(id: TileId): T | undefined {
    const entry = this.#peek(id);
    return entry?.isStale || entry?.controller ? undefined : entry?.data;
  }

  /** Whether the tile at `area`, or one that contains it, is on its way. */
  awaits(area: TileId): boolean {
    for (let z = area.z; z >= 0; z--) {
      if (this.#entries.get(tileKey(ancestorTile(area, z)))?.controller) return true;
    }
    return false;
  }

  /** Loads tiles again when next wanted. Those in use keep showing until then. */
  invalidate(isAffected: (id: TileId) => boolean = () => true): void {
    for (const [key, entry] of this.#entries) {
      if (!isAffected(entry.id)) continue;
      if (entry.usedIn === this.#round) entry.isStale = true;
      else this.#entries.delete(key);
    }
  }

  /** Loads the invalid tiles that are in use now, without waiting for an update. */
  async reload(): Promise<void> {
    const stale = [...this.#entries.values()].filter(
      ({ isStale, usedIn }) => isStale && usedIn === this.#round,
    );
    for (const entry of stale) this.#abort(entry);
    await Promise.all(stale.map((entry) => this.#load(entry)));
  }

  destroy(): void {
    this.update();
    this.#entries.clear();
  }

  #place(area: TileId, out: Placement<T>[]): void {
    const coarsest = Math.max(this.#options.minZoom, area.z - MISSING_LEVELS_UP);
    for (let z = area.z; z >= Math.min(coarsest, area.z); z--) {
      const id = ancestorTile(area, z);
      const { data, controller } = this.#request(id);
      if (data) return void out.push({ area, id, data });
      if (controller) return this.#standIn(area, STAND_IN_LEVELS_DOWN, out);
    }
  }

  /** Covers a loading area with loaded descendants where it has them, and else an ancestor. */
  #standIn(area: TileId, levelsDown: number, out: Placement<T>[]): void {
    if (!this.#peek(area) && this.#hasDescendant(area, levelsDown)) {
      for (const child of childTiles(area)) this.#standIn(child, levelsDown - 1, out);
      return;
    }
    for (let z = area.z; z >= 0; z--) {
      const id = ancestorTile(area, z);
      const entry = this.#peek(id);
      if (!entry) continue;
      entry.usedIn = this.#round;
      return void out.push({ area, id, data: entry.data! });
    }
  }

  #hasDescendant(id: TileId, levels: number): boolean {
    return (
      levels > 0 &&
      childTiles(id).some((child) => this.#peek(child) || this.#hasDescendant(child, levels - 1))
    );
  }

  #peek(id: TileId): Entry<T> | undefined {
    const entry = this.#entries.get(tileKey(id));
    return entry?.data ? entry : undefined;
  }

  #request(id: TileId): Entry<T> {
    const key = tileKey(id);
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { id: wrapTile(id), isStale: true, usedIn: 0 }));
    entry.usedIn = this.#round;
    // A load under way finishes first, so that data changing every frame still gets to show.
    if (entry.isStale && !entry.controller) void this.#load(entry);
    return entry;
  }

  async #load(entry: Entry<T>): Promise<void> {
    const { signal } = (entry.controller = new AbortController());
    entry.isStale = false;
    this.#loading++;
    const data = await this.#options.load(entry.id, signal).catch((error: Error) => {
      if (!signal.aborted) this.#options.onError(error);
      // What has expired is better than nothing while the server is away.
      return error instanceof LoadError && error.isPassing ? entry.data : undefined;
    });
    if (signal.aborted) return;
    const isReplacement = entry.data !== undefined;
    entry.data = data;
    entry.controller = undefined;
    this.#loading--;
    this.#options.onChange(entry.id, isReplacement);
  }

  #abort(entry: Entry<T>): void {
    if (!entry.controller) return;
    entry.controller.abort();
    entry.controller = undefined;
    entry.isStale = true;
    this.#loading--;
  }

  #sweep(): void {
    const unused: [number, Entry<T>][] = [];
    for (const [key, entry] of this.#entries) {
      if (entry.usedIn === this.#round) continue;
      this.#abort(entry);
      unused.push([key, entry]);
    }
    const excess = unused.length - this.#options.spare;
    if (excess <= 0) return;
    unused.sort((a, b) => a[1].usedIn - b[1].usedIn);
    for (const [key] of unused.slice(0, excess)) this.#entries.delete(key);
  }
}
