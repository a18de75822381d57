import type { CoverOptions, TileId } from '@alpenglow/projection';
import type { SourceSpecification } from '@alpenglow/style';
import { LoadError, Reminders, TilePyramid, type Placement, type TileJson } from '@alpenglow/tiles';
import { Evented } from '../api/evented.ts';
import type { Host } from '../host.ts';
import { copySource } from '../scene/copy-style.ts';
import type { DataPhase, SourceDataDetails, SourceEventDetails } from './source-events.ts';
import { TileFetcher } from './tile-fetcher.ts';

/** Which tiles a view wants of a source. */
export type Tiling = Pick<CoverOptions, 'tileSize' | 'minZoom' | 'maxZoom' | 'round'>;

type Subject = SourceDataDetails['sourceDataType'] | TileId;

const REMEMBERED_FAILURES = 1000;
/** Tiles that replace others are best shown together. */
const REPLACING = { patience: 1000 };
const NOTHING_NEW = { patience: Infinity };

/** A source of tiles of type `T`. It has none until its description has loaded. */
export abstract class Source<T, Spec extends object = object> extends Evented<SourceEventDetails> {
  readonly id: string;
  tiling: Tiling | undefined;
  /** Rises whenever its data changes. */
  dataVersion = 0;
  protected readonly host: Host;
  /** As the style or the app has stated it. Never changed in place. */
  protected spec: Spec;
  protected readonly reminders: Reminders;
  readonly #closing = new AbortController();
  /** Tiles that fail together, or again, report it once. */
  readonly #failures = new Set<string>();
  readonly #news: [DataPhase, Subject][] = [];
  #pyramid: TilePyramid<T> | undefined;
  #pending = 0;
  /** True from a change until an update has asked for the tiles that it affects. */
  #isUnplaced = false;
  #isUsed = false;
  #wasLoading = true;

  constructor(id: string, spec: Spec, host: Host) {
    super();
    this.id = id;
    this.spec = spec;
    this.host = host;
    this.reminders = new Reminders(this.closed);
  }

  get isLoading(): boolean {
    return this.#pending > 0 || this.#isUnplaced || Boolean(this.#pyramid?.isLoading);
  }

  /** Whether its description or its data is on its way. */
  get isOpening(): boolean {
    return this.#pending > 0;
  }

  /** Whether it has a new picture in every frame. */
  get isPlaying(): boolean {
    return false;
  }

  get attribution(): string | undefined {
    return (this.spec as TileJson).attribution;
  }

  /** Aborts when the source is removed. */
  protected get closed(): AbortSignal {
    return this.#closing.signal;
  }

  loaded(): boolean {
    return !this.isLoading;
  }

  serialize(): Spec {
    return copySource(this.spec as SourceSpecification) as Spec;
  }

  /** Takes a new style's description in place, or says that it needs a new source. */
  adopt(spec: object): boolean {
    return JSON.stringify(spec) === JSON.stringify(this.spec);
  }

  /** Loads what each list of areas needs, and gives the best tiles at hand for each. */
  place(...lists: (readonly TileId[])[]): Placement<T>[][] {
    this.#isUnplaced = false;
    if (!this.#pyramid) return lists.map(() => []);
    return this.#pyramid.update(...lists.map((areas) => areas.filter((id) => this.covers(id))));
  }

  /** One tile, in view or not. The tiles that it holds stay as they are. */
  async fetch(id: TileId, signal: AbortSignal): Promise<T | undefined> {
    return this.#pyramid?.fresh(id) ?? this.load(id, signal);
  }

  awaits(area: TileId): boolean {
    return Boolean(this.#pyramid?.awaits(area));
  }

  /** Fires the events of its tiles. They wait for an update, so that a listener's query sees them. */
  announce(isUsed: boolean): void {
    if (isUsed !== this.#isUsed) this.#news.push(['data', 'visibility']);
    if (this.#wasLoading && !this.isLoading) this.#news.push(['data', 'idle']);
    this.#isUsed = isUsed;
    this.#wasLoading = this.isLoading;
    if (this.#news.length > 0) for (const news of this.#news.splice(0)) this.emit(...news);
  }

  destroy(): void {
    this.#closing.abort(new Error(`Source "${this.id}" was removed.`));
    this.#pyramid?.destroy();
  }

  /** Whether anything should show in this area. */
  protected covers(_area: TileId): boolean {
    return true;
  }

  /** Gives nothing for a tile that an ancestor should replace. */
  protected abstract load(id: TileId, signal: AbortSignal): Promise<T | undefined>;

  /** Starts serving tiles, or loads them all again. */
  protected open(tiling: Tiling, spare: number): void {
    if (tiling.minZoom !== this.tiling?.minZoom) {
      this.#pyramid?.destroy();
      this.#pyramid = new TilePyramid({
        minZoom: tiling.minZoom,
        spare: Math.min(spare, this.host.spareTiles),
        load: (id, signal) => {
          this.#news.push(['dataloading', id]);
          signal.addEventListener('abort', () => this.#news.push(['dataabort', id]));
          return this.load(id, signal);
        },
        onChange: (id, isReplacement) => {
          this.#news.push(['data', id]);
          this.host.onProgress(isReplacement ? REPLACING : undefined);
        },
        onError: (error) => this.#reportOnce(error),
      });
    }
    this.tiling = tiling;
    this.#failures.clear();
    void this.reload();
  }

  /** The next update loads these tiles again. */
  protected invalidate(isAffected?: (id: TileId) => boolean): void {
    this.#pyramid?.invalidate(isAffected);
    this.#isUnplaced = true;
  }

  /** Loads these tiles again at once, and resolves when those in view are back. */
  protected async reload(isAffected?: (id: TileId) => boolean): Promise<void> {
    this.dataVersion++;
    this.invalidate(isAffected);
    this.host.onProgress(NOTHING_NEW);
    await this.#pyramid?.reload();
  }

  /**
   * Counts as loading until `action` ends, and fires the events around it. It gives false if it has
   * changed nothing. After a passing failure, `retry` is called later.
   */
  protected async track(action: () => Promise<boolean | void>, retry?: () => void): Promise<void> {
    this.#pending++;
    this.#wasLoading = true;
    let isNew = false;
    try {
      // Lets the caller finish, and add its listeners.
      await Promise.resolve();
      this.emit('dataloading');
      this.closed.throwIfAborted();
      isNew = (await action()) !== false;
      if (isNew) this.reminders.forget('');
    } catch (error) {
      if (this.closed.aborted) return;
      if (retry) this.reminders.failed('', error, retry);
      if (error instanceof LoadError && error.isPassing) this.#reportOnce(error);
      else this.report(error as Error);
    } finally {
      this.#pending--;
      if (!this.closed.aborted) this.host.onProgress(NOTHING_NEW);
    }
    if (!isNew) return;
    this.emit('data', 'metadata');
    this.emit('data', 'content');
  }

  /** Takes a description of tiles on a server, loads its TileJSON, and hands the tiles to `use`. */
  protected describeTiles(spec: Spec, use: (fetcher: TileFetcher<Spec>) => void): this {
    const { host, reminders, closed: signal } = this;
    this.spec = spec;
    const load = async (): Promise<boolean> => {
      const fetcher = await TileFetcher.load(spec, { host, reminders, signal });
      if (spec !== this.spec || signal.aborted) return false;
      Object.assign(this, fetcher.fields);
      use(fetcher);
      return true;
    };
    void this.track(load, () => this.describeTiles(this.spec, use));
    return this;
  }

  protected emit(phase: DataPhase, subject?: Subject): void {
    if (this.closed.aborted) return;
    const coord = typeof subject === 'object' && { canonical: subject };
    const details: SourceDataDetails = {
      dataType: 'source',
      sourceId: this.id,
      source: { ...this.spec } as SourceSpecification,
      isSourceLoaded: !this.isLoading,
      ...(coord ? { coord, tile: { tileID: coord } } : { sourceDataType: subject as 'idle' }),
    };
    this.fire(phase, details);
    this.host.onSourceData(phase, details);
  }

  protected report(error: Error): void {
    if (this.listens('error')) this.fire('error', { error });
    this.host.onError(error, { sourceId: this.id });
  }

  #reportOnce(error: Error): void {
    // A worker that has failed fails every tile alike.
    const cause = error.cause as Error | undefined;
    const key =
      error instanceof LoadError && cause?.name !== 'WorkerError'
        ? error.url
        : (cause ?? error).message;
    if (this.#failures.has(key)) return;
    if (this.#failures.size > REMEMBERED_FAILURES) this.#failures.clear();
    this.#failures.add(key);
    this.report(error);
  }
}
