import { Texture, type Gpu } from '@alpenglow/gl';
import type { PaintTexture } from '@alpenglow/tiles';
import type { StyleImage } from '../frame.ts';
import { DASH_TEXELS, dashPeriod, dashRow } from './dash-row.ts';

/** How the ground shader reads a texture. `missing` is a pattern with no image: nothing is drawn. */
export const TEXTURE_MODE = {
  missing: -1,
  none: 0,
  dashes: 1,
  roundDashes: 2,
  pattern: 3,
  /** In a layer's row only: each feature's entry has its own. */
  perFeature: 4,
} as const;

/**
 * x, y, width and height in texels; the mode; and the period's width and height. One dash and one
 * gap need no texture: x is then the dash's share, and y is 1, or -1 for round ends.
 */
export type TexturePlace = readonly number[];

const NO_TEXTURE: TexturePlace = [0, 0, 0, 0, TEXTURE_MODE.none, 1, 1];
export const MISSING_TEXTURE: TexturePlace = [0, 0, 0, 0, TEXTURE_MODE.missing, 1, 1];

type Picture = Omit<StyleImage, 'pixelRatio'>;

/** The texels around each picture: two, since a line pattern also filters across the first. */
const BORDER = 2;
/** An atlas with more entries than this starts afresh, as animated dashes would fill any. */
const MAX_ENTRIES = 1024;
const MAX_SIDE = 4096;

interface Entry {
  place: TexturePlace;
  region: { x: number; y: number; width: number; height: number };
  picture: Picture;
  version: number | undefined;
}

/** Dashes and patterns in one texture, so that neither ends a batch. It grows as they are met. */
export class TextureAtlas {
  texture: Texture;
  readonly #gpu: Gpu;
  readonly #onError: (error: Error) => void;
  readonly #entries = new Map<string, Entry>();
  #shelf = { x: 0, y: 0, height: 0 };

  constructor(gpu: Gpu, onError: (error: Error) => void) {
    this.#onError = onError;
    this.#gpu = gpu;
    this.texture = this.#allocate(512);
  }

  /** Call when every place is about to be asked for again. */
  tidy(): void {
    if (this.#entries.size <= MAX_ENTRIES) return;
    this.#entries.clear();
    this.#shelf = { x: 0, y: 0, height: 0 };
  }

  placeOf(
    texture: PaintTexture | undefined,
    images: ReadonlyMap<string, StyleImage>,
  ): TexturePlace {
    if (!texture) return NO_TEXTURE;
    if ('dashes' in texture) {
      const { dashes, round } = texture;
      const [dash, gap] = dashes;
      if (dashes.length === 2 && gap > 0 && (dash > 0 || round)) {
        return [dash / (dash + gap), round ? -1 : 1, 0, 0, TEXTURE_MODE.none, dash + gap, 1];
      }
      const key = `${round ? 'round' : 'plain'} dash array ${dashes.join()}`;
      const mode = round ? TEXTURE_MODE.roundDashes : TEXTURE_MODE.dashes;
      const row = (): Picture => ({ width: DASH_TEXELS, height: 1, data: dashRow(dashes, round) });
      return (this.#entries.get(key) ?? this.#add(key, row(), [mode, dashPeriod(dashes), 1])).place;
    }
    const image = images.get(texture.pattern);
    if (!image) return MISSING_TEXTURE;
    const { width, height, pixelRatio, version } = image;
    const key = `pattern "${texture.pattern}" (${width} × ${height} at ${pixelRatio}x)`;
    const entry =
      this.#entries.get(key) ??
      this.#add(key, image, [TEXTURE_MODE.pattern, width / pixelRatio, height / pixelRatio]);
    if (entry.place === MISSING_TEXTURE) return entry.place;
    if (entry.picture !== image || entry.version !== version) {
      this.#write(Object.assign(entry, { picture: image, version }));
    }
    return entry.place;
  }

  #add(key: string, picture: Picture, modeAndPeriod: number[]): Entry {
    const width = picture.width + 2 * BORDER;
    const height = picture.height + 2 * BORDER;
    let shelf = this.#shelf;
    if (shelf.x + width > this.texture.width) {
      shelf = { x: 0, y: shelf.y + shelf.height, height: 0 };
    }
    const { x, y } = shelf;
    const place = [x + BORDER, y + BORDER, picture.width, picture.height, ...modeAndPeriod];
    const entry = { place, region: { x, y, width, height }, picture, version: picture.version };
    this.#entries.set(key, entry);

    const needed = Math.max(x + width, y + height);
    if (needed > MAX_SIDE) {
      this.#onError(new Error(`The ${key} does not fit in the atlas of ${MAX_SIDE} px a side.`));
      return Object.assign(entry, { place: MISSING_TEXTURE });
    }
    this.#shelf = { x: x + width, y, height: Math.max(shelf.height, height) };
    if (needed > this.texture.width) {
      this.texture.destroy();
      this.texture = this.#allocate(2 ** Math.ceil(Math.log2(needed)));
      for (const each of this.#entries.values()) this.#write(each);
    } else {
      this.#write(entry);
    }
    return entry;
  }

  #write({ picture, region, place }: Entry): void {
    if (place !== MISSING_TEXTURE) this.texture.write(premultipliedWithBorder(picture), region);
  }

  #allocate(side: number): Texture {
    return new Texture(this.#gpu, { format: 'RGBA8', width: side, height: side, filter: 'linear' });
  }
}

/** The border repeats the far side, so that filtering wraps. */
function premultipliedWithBorder({ width, height, data }: Picture): Uint8Array {
  const out = new Uint8Array((width + 2 * BORDER) * (height + 2 * BORDER) * 4);
  for (let y = -BORDER, to = 0; y < height + BORDER; y++) {
    for (let x = -BORDER; x < width + BORDER; x++, to += 4) {
      const from = 4 * (((y + BORDER * height) % height) * width + ((x + BORDER * width) % width));
      const alpha = (out[to + 3] = data[from + 3]);
      for (let i = 0; i < 3; i++) out[to + i] = Math.round((data[from + i] * alpha) / 255);
    }
  }
  return out;
}
