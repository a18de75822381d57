import { LEADER } from '@alpenglow/labels';
import type { SpritePixels } from '@alpenglow/renderer';

/** Numbers glyphs and images, whose pixels stay on the page while a worker arranges them. */
export class SpriteIds {
  readonly #ids = new WeakMap<SpritePixels, number>();
  readonly #pixels = new Map<number, WeakRef<SpritePixels>>([[LEADER.id, new WeakRef(LEADER)]]);
  readonly #registry = new FinalizationRegistry<number>((id) => this.#pixels.delete(id));
  #last = LEADER.id;

  idOf(pixels: SpritePixels): number {
    if (!this.#ids.has(pixels)) {
      this.#ids.set(pixels, ++this.#last);
      this.#pixels.set(this.#last, new WeakRef(pixels));
      this.#registry.register(pixels, this.#last);
    }
    return this.#ids.get(pixels)!;
  }

  /** Nothing for an image that has since been removed. */
  pixelsOf(id: number): SpritePixels | undefined {
    return this.#pixels.get(id)?.deref();
  }
}
