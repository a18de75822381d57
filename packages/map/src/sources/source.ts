import type { CoverOptions, TileId } from '@alpenglow/projection';
import { LoadError, TilePyramid, type Placement } from '@alpenglow/tiles';
import type { Host } from '../host.ts';

/** Which tiles a view wants of a source. */
export type Tiling = Pick<CoverOptions, 'tileSize' | 'minZoom' | 'maxZoom' | 'round'>;

/** A source of tiles of type `T`. It has none until its description has loaded. */
export abstract class Source<T> {
  readonly id: string;
  tiling: Tiling | undefined;
  protected readonly host: Host;
  readonly #closing = new AbortController();
  /** Tiles that are cut from one broken source tile fail together, and report it once. */
  readonly #failedUrls = new Set<string>();
  #pyramid: TilePyramid<T> | undefined;
  #pending = 0;

  constructor(id: string, host: Host) {
    this.id = id;
    this.host = host;
  }

  get isLoading(): boolean {
    return this.#pending > 0 || Boolean(this.#pyramid?.isLoading);
  }

  /** Loads what each list of areas needs, and gives the best tiles at hand for each. */
  place(...lists: (readonly TileId[])[]): Placement<T>[][] {
    if (!this.#pyramid) return lists.map(() => []);
    return this.#pyramid.update(...lists.map((areas) => areas.filter((id) => this.covers(id))));
  }

  awaits(area: TileId): boolean {
    return Boolean(this.#pyramid?.awaits(area));
  }

  destroy(): void {
    this.#closing.abort();
    this.#pyramid?.destroy();
  }

  /** Whether anything should show in this area. */
  protected covers(_area: TileId): boolean {
    return true;
  }

  /** Gives nothing for a tile that an ancestor should replace. */
  protected abstract load(id: TileId, signal: AbortSignal): Promise<T | undefined>;

  protected open(tiling: Tiling, spare: number): void {
    this.tiling = tiling;
    this.#pyramid = new TilePyramid({
      minZoom: tiling.minZoom,
      spare,
      load: (id, signal) => this.load(id, signal),
      onChange: () => this.host.onProgress(),
      onError: (error) => this.#report(error),
    });
  }

  protected invalidate(): void {
    this.#pyramid?.invalidate();
  }

  /** Counts as loading until `action` ends, and reports its failure. */
  protected async track(action: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#closing;
    this.#pending++;
    await action(signal).catch((error: Error) => {
      if (!signal.aborted) this.host.onError(error, { sourceId: this.id });
    });
    this.#pending--;
    if (!signal.aborted) this.host.onProgress();
  }

  #report(error: Error): void {
    const url = error instanceof LoadError ? error.url : error.message;
    if (this.#failedUrls.has(url)) return;
    if (this.#failedUrls.size > 1000) this.#failedUrls.clear();
    this.#failedUrls.add(url);
    this.host.onError(error, { sourceId: this.id });
  }
}
