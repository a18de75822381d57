import { CLUSTERED, IDEOGRAPHIC, parseGlyphRange, type GlyphBitmap } from '@alpenglow/labels';
import type { Scope, StyleLayer, StyleSpecification } from '@alpenglow/style';
import { naming } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import type { LocalFontOptions, LocalFonts } from './local-fonts.ts';

export type FontOptions = LocalFontOptions & Pick<StyleSpecification, 'glyphs'>;

/** A font stack, a character or cluster, and its glyph if the font has one. */
export type LoadedGlyph = [font: string, char: string, bitmap: GlyphBitmap | null];

type Range = Map<string, GlyphBitmap>;

const RANGE = 256;

/** The glyphs of one style: from its ranges, or else drawn by the browser. */
export class Fonts {
  /** What has loaded since it was last emptied. */
  readonly arrived: LoadedGlyph[] = [];
  readonly options: FontOptions;
  readonly #host: Host;
  readonly #onLoad: () => void;
  readonly #closing = new AbortController();
  readonly #ranges = new Map<string, Promise<Range | Error>>();
  /** Holding them also keeps their pixels alive. */
  readonly #glyphs = new Map<string, GlyphBitmap | null | undefined>();
  readonly #reported = new WeakSet<Error>();
  #local: Promise<LocalFonts> | undefined;
  #pending = 0;

  constructor(options: FontOptions, host: Host, onLoad: () => void) {
    this.#onLoad = onLoad;
    this.options = options;
    this.#host = host;
  }

  get isLoading(): boolean {
    return this.#pending > 0;
  }

  /** Nearly every label has a digit, a space or a Latin letter, so that range need not wait. */
  expect(layer: StyleLayer, scope: Scope): void {
    if (!this.options.glyphs || this.options['font-faces']) return;
    if (!layer.stated('text-field') || layer.isPerFeature('text-font')) return;
    void this.#range(layer.value<string[]>('text-font', scope).join(), 0);
  }

  async load(font: string, chars: Iterable<string>): Promise<void> {
    const wanted = [...chars].filter((char) => !this.#glyphs.has(`${font}\0${char}`));
    if (wanted.length === 0) return;
    for (const char of wanted) this.#glyphs.set(`${font}\0${char}`, undefined);
    this.#pending++;
    await Promise.all(
      wanted.map(async (char) => {
        const bitmap = await this.#find(font, char).catch((error: Error) => this.#report(error));
        this.#add(font, char, bitmap ?? null);
      }),
    );
    this.#pending--;
    this.#onLoad();
  }

  destroy(): void {
    this.#closing.abort();
    this.#local?.then((local) => local.destroy()).catch(() => {});
  }

  #add(font: string, char: string, bitmap: GlyphBitmap | null): void {
    if (this.#glyphs.get(`${font}\0${char}`) !== undefined) return;
    this.#glyphs.set(`${font}\0${char}`, bitmap);
    this.arrived.push([font, char, bitmap]);
  }

  #isLocal(char: string): boolean {
    const { glyphs, localIdeographFontFamily } = this.options;
    if (!glyphs || CLUSTERED.test(char)) return true;
    return Boolean(localIdeographFontFamily) && IDEOGRAPHIC.test(char);
  }

  async #find(font: string, char: string): Promise<GlyphBitmap | undefined> {
    if (this.options['font-faces']) {
      const drawn = await (await this.#localFonts()).drawFromFace(font, char);
      if (drawn) return drawn;
    }
    if (!this.#isLocal(char)) {
      const range = await this.#range(font, Math.floor(char.codePointAt(0)! / RANGE));
      if (!(range instanceof Error)) return range.get(char);
      this.#report(range);
    }
    return (await this.#localFonts()).draw(font, char);
  }

  #range(font: string, index: number): Promise<Range | Error> {
    const url = this.options
      .glyphs!.replace('{fontstack}', () =>
        font.toWellFormed().replaceAll(/[^ ,]+/g, encodeURIComponent),
      )
      .replace('{range}', `${index * RANGE}-${(index + 1) * RANGE - 1}`);
    const load = async (): Promise<Range> => {
      const resource = { url, kind: 'Glyphs', signal: this.#closing.signal } as const;
      const range = parseGlyphRange(
        (await this.#host.loader.load(resource, 'arrayBuffer')) as ArrayBuffer,
      );
      // The rest of the range comes along, so that a new letter needs no round trip.
      for (const [char, bitmap] of this.options['font-faces'] ? [] : range) {
        if (!this.#isLocal(char)) this.#add(font, char, bitmap);
      }
      return range;
    };
    if (!this.#ranges.has(url))
      this.#ranges.set(
        url,
        naming(url, load).catch((error) => error),
      );
    return this.#ranges.get(url)!;
  }

  #localFonts(): Promise<LocalFonts> {
    return (this.#local ??= import('./local-fonts.ts').then(
      ({ LocalFonts }) => new LocalFonts(this.options, this.#host, this.#closing.signal),
    ));
  }

  #report(error: Error): undefined {
    if (!this.#reported.has(error) && !this.#closing.signal.aborted) this.#host.onError(error);
    this.#reported.add(error);
  }
}
