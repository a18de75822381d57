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
} as const;

/** x, y, width and height in texels; the mode; and the period's width and height. */
export type TexturePlace = readonly number[];

const NO_TEXTURE: TexturePlace = [0, 0, 0, 0, TEXTURE_MODE.none, 1, 1];
export const MISSING_TEXTURE: TexturePlace = [0, 0, 0, 0, TEXTURE_MODE.missing, 1, 1];

interface Tile {
  region: { x: number; y: number; width: number; height: number };
  texels: Uint8Array;
}

/** Dashes and patterns in one texture, so that neither ends a batch. It grows as they are met. */
export class TextureAtlas {
  texture: Texture;
  readonly #gpu: Gpu;
  readonly #places = new Map<string | StyleImage, TexturePlace>();
  readonly #tiles: Tile[] = [];
  #shelf = { x: 0, y: 0, height: 0 };

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.texture = this.#allocate(512);
  }

  placeOf(
    texture: PaintTexture | undefined,
    images: ReadonlyMap<string, StyleImage>,
  ): TexturePlace {
    if (!texture) return NO_TEXTURE;
    const key = 'pattern' in texture ? images.get(texture.pattern) : JSON.stringify(texture);
    if (!key) return MISSING_TEXTURE;
    let place = this.#places.get(key);
    if (place) return place;
    if ('dashes' in texture) {
      const { dashes, round } = texture;
      const row = { width: DASH_TEXELS, height: 1, data: dashRow(dashes, round) };
      const mode = round ? TEXTURE_MODE.roundDashes : TEXTURE_MODE.dashes;
      place = [...this.#add(row), mode, dashPeriod(dashes), 1];
    } else {
      const { width, height, pixelRatio } = key as StyleImage;
      const period = [width / pixelRatio, height / pixelRatio];
      place = [...this.#add(key as StyleImage), TEXTURE_MODE.pattern, ...period];
    }
    this.#places.set(key, place);
    return place;
  }

  #add(image: Omit<StyleImage, 'pixelRatio'>): number[] {
    const width = image.width + 2;
    const height = image.height + 2;
    let shelf = this.#shelf;
    if (shelf.x + width > this.texture.width) {
      this.#shelf = shelf = { x: 0, y: shelf.y + shelf.height, height: 0 };
    }
    const region = { x: shelf.x, y: shelf.y, width, height };
    shelf.x += width;
    shelf.height = Math.max(shelf.height, height);
    const tile = { region, texels: premultipliedWithBorder(image) };
    this.#tiles.push(tile);

    const needed = Math.max(shelf.x, shelf.y + shelf.height);
    if (needed > this.texture.width) {
      this.texture.destroy();
      this.texture = this.#allocate(2 ** Math.ceil(Math.log2(needed)));
      for (const each of this.#tiles) this.texture.write(each.texels, each.region);
    } else {
      this.texture.write(tile.texels, region);
    }
    return [region.x + 1, region.y + 1, image.width, image.height];
  }

  #allocate(side: number): Texture {
    return new Texture(this.#gpu, { format: 'RGBA8', width: side, height: side, filter: 'linear' });
  }
}

/** The border repeats the far side, so that filtering wraps. */
function premultipliedWithBorder({
  width,
  height,
  data,
}: Omit<StyleImage, 'pixelRatio'>): Uint8Array {
  const out = new Uint8Array((width + 2) * (height + 2) * 4);
  for (let y = -1, to = 0; y <= height; y++) {
    for (let x = -1; x <= width; x++, to += 4) {
      const from = 4 * (((y + height) % height) * width + ((x + width) % width));
      const alpha = (out[to + 3] = data[from + 3]);
      for (let i = 0; i < 3; i++) out[to + i] = Math.round((data[from + i] * alpha) / 255);
    }
  }
  return out;
}
