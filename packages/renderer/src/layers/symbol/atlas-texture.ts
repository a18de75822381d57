import { Texture, type Gpu } from '@alpenglow/gl';
import type { LabelAtlas, SpritePixels } from './label-frame.ts';

/** Premultiplied RGBA. Distances go in the alpha. */
function texelsOf({ width, height, data }: SpritePixels): Uint8Array {
  const texels = new Uint8Array(4 * width * height);
  if (data.length < texels.length) {
    for (let i = 0; i < data.length; i++) texels[4 * i + 3] = data[i];
    return texels;
  }
  for (let at = 0; at < texels.length; at += 4) {
    const alpha = (texels[at + 3] = data[at + 3]);
    for (let i = at; i < at + 3; i++) texels[i] = (data[i] * alpha + 127) / 255;
  }
  return texels;
}

/** Glyphs and icons in one texture, so that neither ends a draw. */
export class AtlasTexture {
  readonly #gpu: Gpu;
  #texture: Texture | undefined;
  #slots: LabelAtlas['slots'] | undefined;
  /** Of each slot that has been written. */
  #versions: number[] = [];
  #revision = -1;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** `revision` changes whenever an image may have. */
  update({ width, height, slots }: LabelAtlas, revision: number): Texture {
    let texture = this.#texture;
    if (slots !== this.#slots || texture?.width !== width || texture.height !== height) {
      texture?.destroy();
      texture = new Texture(this.#gpu, { format: 'RGBA8', width, height, filter: 'linear' });
      [this.#texture, this.#slots, this.#versions] = [texture, slots, []];
    }
    const versions = this.#versions;
    for (let i = revision === this.#revision ? versions.length : 0; i < slots.length; i++) {
      const { x, y, pixels } = slots[i];
      const { version = 0 } = pixels;
      if (versions[i] === version) continue;
      versions[i] = version;
      texture.write(texelsOf(pixels), { x, y, width: pixels.width, height: pixels.height });
    }
    this.#revision = revision;
    return texture;
  }
}
