import type { Color } from '@alpenglow/style';
import type { Figure } from '../layout/design.ts';
import type { Quad } from '../sprite.ts';
import type { AtlasPacker } from './atlas-packer.ts';
import { KIND, VERTEX_BYTES } from './mesh-format.ts';

const VERTEX_WORDS = VERTEX_BYTES / 4;

function packColor({ r, g, b, a }: Color): number {
  return [r, g, b, a].reduce((word, value, i) => word | (Math.round(value * 255) << (8 * i)), 0);
}

/** Writes the vertices of a `LabelMesh`. */
export class QuadWriter {
  readonly #atlas: AtlasPacker;
  readonly #pixelRatio: number;
  #floats = new Float32Array(2 ** 16);
  #words = new Uint32Array(this.#floats.buffer);
  #length = 0;

  constructor(atlas: AtlasPacker, pixelRatio: number) {
    this.#atlas = atlas;
    this.#pixelRatio = pixelRatio;
  }

  get count(): number {
    return this.#length / (4 * VERTEX_WORDS);
  }

  /** `reference` has the figure's record, and says whether to write its halo, its fill or both. */
  add(figure: Figure, reference: number): void {
    for (const quad of figure.quads) {
      if (quad.sprite.sdf) this.#addQuad(figure, quad, reference);
      else if (reference & KIND.fill) {
        const crisp =
          figure.isPlain && quad.sprite.pixelRatio === this.#pixelRatio ? KIND.crisp : 0;
        this.#addQuad(figure, quad, (reference & ~KIND.halo) | KIND.picture | crisp);
      }
    }
  }

  finish(): Float32Array {
    return this.#floats.slice(0, this.#length);
  }

  #addQuad(figure: Figure, quad: Quad, reference: number): void {
    if (this.#length + 4 * VERTEX_WORDS > this.#floats.length) {
      this.#floats = new Float32Array(this.#floats.buffer.transfer(2 * this.#floats.byteLength));
      this.#words = new Uint32Array(this.#floats.buffer);
    }
    const [floats, words] = [this.#floats, this.#words];
    const { box, source, isTurned, color } = quad;
    const { followsLine } = figure.rules;
    const place = this.#atlas.placeOf(quad.sprite);
    const cos = Math.cos(figure.turn);
    const sin = Math.sin(figure.turn);
    const atX = quad.x + figure.origin[0];
    const atY = quad.y + figure.origin[1];
    for (let corner = 0; corner < 4; corner++) {
      const right = corner & 1;
      const low = corner >> 1;
      const x = box[2 * right] + (followsLine ? 0 : atX);
      const y = box[1 + 2 * low] + (followsLine ? 0 : atY);
      const u = place[0] + source[2 * (isTurned ? 1 - low : right)];
      const v = place[1] + source[1 + 2 * (isTurned ? right : low)];
      const at = this.#length;
      floats[at] = x * cos - y * sin;
      floats[at + 1] = x * sin + y * cos + (followsLine ? atY : 0);
      floats[at + 2] = followsLine ? atX : 0;
      words[at + 3] = u | (v << 16);
      words[at + 4] = reference | (color ? KIND.ownColor : 0);
      words[at + 5] = color ? packColor(color) : 0;
      this.#length += VERTEX_WORDS;
    }
  }
}
