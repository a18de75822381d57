import { EM, GLYPH_BORDER, type GlyphBitmap } from '@alpenglow/labels';
import type { StyleSpecification } from '@alpenglow/style';
import { naming } from '@alpenglow/tiles';
import TinySDF from '@mapbox/tiny-sdf';
import type { Host } from '../host.ts';
import { coversCodePoint, cssFontOf, type CssFont } from './css-font.ts';

export interface LocalFontOptions extends Pick<StyleSpecification, 'font-faces'> {
  localIdeographFontFamily: string | false;
}

/** Twice that of glyph ranges, for the fine strokes of Chinese. */
const PIXEL_RATIO = 2;
/** Pixels from the pen down to the baseline, and to the right, that match glyph ranges. */
const [BASELINE, INDENT] = [27.5, 0.5];
/** A cluster may be this many ems wide. */
const WIDEST = 3;
/** Milliseconds of drawing before the page gets a turn. */
const SLICE = 4;

let lastFace = 0;

/** Draws glyphs with the browser's fonts, and with those of a style's `font-faces`. */
export class LocalFonts {
  readonly #options: LocalFontOptions;
  readonly #host: Host;
  readonly #signal: AbortSignal;
  readonly #pens = new Map<string, Promise<TinySDF>>();
  /** By URL. */
  readonly #faces = new Map<string, Promise<FontFace | undefined>>();
  #queue: Promise<unknown> = Promise.resolve();
  #busyFor = 0;

  constructor(options: LocalFontOptions, host: Host, signal: AbortSignal) {
    this.#options = options;
    this.#host = host;
    this.#signal = signal;
  }

  draw(stack: string, char: string): Promise<GlyphBitmap> {
    return this.#drawIn(cssFontOf(stack, this.#options.localIdeographFontFamily), char);
  }

  /** Nothing if no face of the stack's fonts covers the character. */
  async drawFromFace(stack: string, char: string): Promise<GlyphBitmap | undefined> {
    const declared = stack.split(',').flatMap((name) => {
      const faces = this.#options['font-faces']!;
      return Object.hasOwn(faces, name.trim()) ? [faces[name.trim()]].flat() : [];
    });
    for (const entry of declared) {
      const { url, 'unicode-range': ranges } = typeof entry === 'string' ? { url: entry } : entry;
      const face = coversCodePoint(ranges, char.codePointAt(0)!) && (await this.#face(url));
      if (face) return this.#drawIn({ fontFamily: `${face.family},sans-serif` }, char);
    }
    return undefined;
  }

  destroy(): void {
    for (const loading of this.#faces.values()) {
      void loading.then((face) => face && document.fonts.delete(face));
    }
  }

  #face(url: string): Promise<FontFace | undefined> {
    const signal = this.#signal;
    const load = async (): Promise<FontFace> => {
      const bytes = await this.#host.loader.load({ url, kind: 'Glyphs', signal }, 'arrayBuffer');
      const face = await new FontFace(`alpenglow-${++lastFace}`, bytes as ArrayBuffer).load();
      document.fonts.add(face);
      return face;
    };
    const report = (error: Error): undefined => {
      if (!signal.aborted) this.#host.onError(error);
    };
    if (!this.#faces.has(url)) this.#faces.set(url, naming(url, load).catch(report));
    return this.#faces.get(url)!;
  }

  #pen(font: CssFont): Promise<TinySDF> {
    const fontSize = EM * PIXEL_RATIO;
    const css = `${font.fontStyle ?? ''} ${font.fontWeight ?? ''} ${fontSize}px ${font.fontFamily}`;
    const make = (): TinySDF => {
      // The buffer also sets the size of the canvas, which must hold the widest cluster.
      const buffer = (fontSize * (WIDEST - 1)) / 4;
      const pen = new TinySDF({ ...font, fontSize, buffer, radius: 8 * PIXEL_RATIO });
      return Object.assign(pen, { buffer: GLYPH_BORDER * PIXEL_RATIO });
    };
    // A web font that has not loaded would be drawn, for good, in its fallback.
    if (!this.#pens.has(css)) this.#pens.set(css, document.fonts.load(css).then(make, make));
    return this.#pens.get(css)!;
  }

  async #drawIn(font: CssFont, char: string): Promise<GlyphBitmap> {
    const pen = await this.#pen(font);
    const drawing = this.#queue.then(async () => {
      if (this.#busyFor > SLICE)
        this.#busyFor = await new Promise((done) => setTimeout(done, 0, 0));
      const start = performance.now();
      const drawn = pen.draw(char);
      this.#busyFor += performance.now() - start;
      return drawn;
    });
    this.#queue = drawing.catch(() => {});
    const { data, width, height, glyphWidth, glyphLeft, glyphTop, glyphAdvance } = await drawing;
    return {
      data,
      width: glyphWidth && width,
      height,
      pixelRatio: PIXEL_RATIO,
      sdf: true,
      left: glyphLeft / PIXEL_RATIO + INDENT - GLYPH_BORDER,
      top: BASELINE - glyphTop / PIXEL_RATIO - GLYPH_BORDER,
      advance: glyphAdvance / PIXEL_RATIO,
    };
  }
}
