import { Lru } from '@alpenglow/tiles';
import { EM, type Glyph, type Icon } from '../sprite.ts';
import type { BidiText, Cell, Section } from './cell.ts';
import { RIGHT_TO_LEFT } from './scripts.ts';
import { shapeText, type Block, type TextOptions } from './shape-text.ts';
import { splitCells } from './split-cells.ts';
import { standUpright } from './stand-upright.ts';

/** What labels are waiting for. Images are the exception: a label shows without a missing one. */
export interface Wants {
  /** Characters and clusters, by font stack. */
  glyphs: Map<string, Set<string>>;
  images: Set<string>;
  /** Whether some text needs `resolveBidi`. */
  bidi: boolean;
}

/** `null` says that a font has no such glyph. */
export type GlyphSupply = [font: string, char: string, glyph: Glyph | null];

const KEPT_BLOCKS = 8192;

const noWants = (): Wants => ({ glyphs: new Map(), images: new Set(), bidi: false });

/** Holds glyphs and images, shapes each distinct text once, and notes what it lacks. */
export class Typesetter {
  imageNames: string[] = [];
  resolveBidi: ((text: string) => BidiText) | undefined;
  #wants = noWants();
  #images = new Map<string, Icon>();
  #blocks = new Lru<string, Block | undefined>(KEPT_BLOCKS);
  readonly #fonts = new Map<string, Map<string, Glyph | null>>();

  addGlyphs(glyphs: readonly GlyphSupply[]): void {
    for (const [font, char, glyph] of glyphs) this.#font(font).set(char, glyph);
  }

  forgetGlyphs(): void {
    this.#fonts.clear();
    this.#blocks = new Lru(KEPT_BLOCKS);
  }

  setImages(images: readonly Icon[]): void {
    this.#images = new Map(images.map((image) => [image.name, image]));
    this.imageNames = [...this.#images.keys()];
  }

  takeWants(): Wants {
    const wants = this.#wants;
    this.#wants = noWants();
    return wants;
  }

  image(name: string): Icon | undefined {
    const image = this.#images.get(name);
    if (!image) this.#wants.images.add(name);
    return image;
  }

  /** Gives nothing while glyphs are wanted. Images keep their own size in a font of `fontSize`. */
  shape(sections: Section[], options: TextOptions, fontSize: number): Block | undefined {
    const shape = (): Block | undefined => this.#shape(sections, options, fontSize);
    if (sections.some(({ image }) => image)) return shape();
    const key = JSON.stringify([sections, options]);
    const block = this.#blocks.obtain(key, shape);
    if (!block) this.#blocks.delete(key);
    return block;
  }

  #shape(sections: Section[], options: TextOptions, fontSize: number): Block | undefined {
    const text = sections.map((section) => section.text).join('');
    const isBidi = RIGHT_TO_LEFT.test(text);
    if (isBidi && !this.resolveBidi) return void (this.#wants.bidi = true);
    const cells = splitCells(sections, isBidi ? this.resolveBidi!(text) : undefined);
    if (options.vertical) standUpright(cells, options.vertical === 'column');
    for (const cell of cells) this.#findGlyph(cell, fontSize);
    return cells.some(({ glyph }) => glyph === undefined) ? undefined : shapeText(cells, options);
  }

  #findGlyph(cell: Cell, fontSize: number): void {
    const { font, image: name } = cell.section;
    if (name) {
      const image = this.image(name);
      cell.scale = EM / fontSize;
      // The offsets are MapLibre's, which set an image on the line as a glyph would stand.
      cell.glyph = image
        ? { ...image, left: 1, top: 3, advance: image.width / image.pixelRatio }
        : null;
      return;
    }
    cell.glyph = '\n\r'.includes(cell.char) ? null : this.#font(font).get(cell.char);
    if (cell.glyph !== undefined) return;
    const { glyphs } = this.#wants;
    glyphs.set(font, (glyphs.get(font) ?? new Set<string>()).add(cell.char));
  }

  #font(name: string): Map<string, Glyph | null> {
    let font = this.#fonts.get(name);
    if (!font) this.#fonts.set(name, (font = new Map()));
    return font;
  }
}
