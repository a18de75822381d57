import type { StyleImage } from '@alpenglow/renderer';
import type { SpriteSpecification } from '@alpenglow/style';
import type { Host } from '../host.ts';
import { loadSprite, spriteList } from './sprites.ts';

/** Tells its owner of each name that it is asked for and lacks. */
class ImageMap extends Map<string, StyleImage> {
  onMissing: ((name: string) => StyleImage | undefined) | undefined;

  override get(name: string): StyleImage | undefined {
    return super.get(name) ?? this.onMissing?.(name);
  }
}

/** The images of a style's sprites, and those that the app has added, by name. */
export class Images {
  /** Called once for each image that the style needs and nobody has added. It may add it. */
  onMissing: ((name: string) => void | Promise<void>) | undefined;
  readonly #host: Host;
  readonly #onChange: () => void;
  readonly #added = new Map<string, StyleImage>();
  readonly #reported = new Set<string>();
  #fromSprites = new Map<string, StyleImage>();
  #merged: ImageMap | undefined;
  #sprites = '[]';
  #loading: AbortController | undefined;
  #awaited = 0;

  constructor(host: Host, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  get isLoading(): boolean {
    return this.#loading !== undefined || this.#awaited > 0;
  }

  get areSpritesLoading(): boolean {
    return this.#loading !== undefined;
  }

  /** A new map after every change. Its `get` is this class's. */
  get byName(): ReadonlyMap<string, StyleImage> {
    if (!this.#merged) {
      this.#merged = new ImageMap([...this.#fromSprites, ...this.#added]);
      this.#merged.onMissing = (name) => this.#report(name);
    }
    return this.#merged;
  }

  /** The image of that name. Asking for one that is missing gives the app a chance to add it. */
  get(name: string): StyleImage | undefined {
    return this.peek(name) ?? this.#report(name);
  }

  peek(name: string): StyleImage | undefined {
    return this.#added.get(name) ?? this.#fromSprites.get(name);
  }

  set(name: string, image: StyleImage): void {
    this.#added.set(name, image);
    this.#changed();
  }

  delete(name: string): void {
    this.#added.delete(name);
    this.#fromSprites.delete(name);
    this.#reported.delete(name);
    this.#changed();
  }

  async apply(sprite: SpriteSpecification | undefined): Promise<void> {
    const sprites = spriteList(sprite);
    if (JSON.stringify(sprites) === this.#sprites) return;
    this.#sprites = JSON.stringify(sprites);
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const sheets = await Promise.all(
      sprites.map((each) =>
        loadSprite(each, this.#host, signal).catch((error: Error) => {
          if (!signal.aborted) this.#host.onError(error);
          return [];
        }),
      ),
    );
    if (signal.aborted) return;
    this.#loading = undefined;
    this.#fromSprites = new Map(sheets.flat());
    this.#reported.clear();
    this.#changed();
  }

  #changed(): void {
    this.#merged = undefined;
    this.#onChange();
  }

  #report(name: string): StyleImage | undefined {
    if (!name || this.#loading || this.#reported.has(name)) return undefined;
    this.#reported.add(name);
    const pending = this.onMissing?.(name);
    if (pending) {
      this.#awaited++;
      void pending
        .catch((error: Error) => this.#host.onError(error))
        .finally(() => {
          this.#awaited--;
          this.#host.onProgress();
        });
    }
    return this.peek(name);
  }
}
