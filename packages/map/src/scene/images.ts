import type { StyleImage } from '@alpenglow/renderer';
import type { SpriteSpecification } from '@alpenglow/style';
import { naming, type Payload } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { readPixels, type Pixels } from '../read-pixels.ts';

interface SpriteEntry {
  x: number;
  y: number;
  width: number;
  height: number;
  pixelRatio?: number;
}

function cut(sheet: Pixels, { x, y, width, height, ...options }: SpriteEntry): StyleImage {
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const from = 4 * ((y + row) * sheet.width + x);
    data.set(sheet.data.subarray(from, from + 4 * width), 4 * row * width);
  }
  return { pixelRatio: 1, ...options, width, height, data };
}

/** The images of a style's sprites, by name. */
export class Images {
  byName: ReadonlyMap<string, StyleImage> = new Map();
  isLoading = false;
  readonly #host: Host;
  readonly #onChange: () => void;
  #sprites = '[]';
  #loading: AbortController | undefined;

  constructor(host: Host, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  /** The image of that name. Asking for one that is missing gives the app a chance to add it. */
  get(name: string): StyleImage | undefined {
    return this.byName.get(name);
  }

  async apply(sprite: SpriteSpecification | undefined): Promise<void> {
    const sprites = typeof sprite === 'string' ? [{ id: 'default', url: sprite }] : (sprite ?? []);
    if (JSON.stringify(sprites) === this.#sprites) return;
    this.#sprites = JSON.stringify(sprites);
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    this.isLoading = true;
    const sheets = await Promise.all(
      sprites.map(({ id, url }) =>
        this.#load(url, id === 'default' ? '' : `${id}:`, signal).catch((error: Error) => {
          if (!signal.aborted) this.#host.onError(error);
          return [];
        }),
      ),
    );
    if (signal.aborted) return;
    this.isLoading = false;
    this.byName = new Map(sheets.flat());
    this.#onChange();
  }

  async #load(base: string, prefix: string, signal: AbortSignal): Promise<[string, StyleImage][]> {
    const { loader } = this.#host;
    const density = this.#host.pixelRatio() > 1 ? '@2x' : '';
    const urlOf = (extension: string): string => base.replace(/(?=\?|$)/, density + extension);
    const url = urlOf('.png');
    const [index, sheet] = await Promise.all([
      loader.json<Record<string, SpriteEntry>>({ url: urlOf('.json'), kind: 'SpriteJSON', signal }),
      naming(url, async () =>
        readPixels((await loader.load({ url, kind: 'SpriteImage', signal }, 'image')) as Payload),
      ),
    ]);
    return Object.entries(index).map(([name, entry]) => [prefix + name, cut(sheet, entry)]);
  }
}
