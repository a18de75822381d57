import { fogShape } from '@alpenglow/fog-sky';
import { lensOptions, type Hit, type Wants } from '@alpenglow/labels';
import type { View } from '@alpenglow/projection';
import { footprintOverlay, type FrameLayer, type LabelFrame } from '@alpenglow/renderer';
import type { StyleSpecification } from '@alpenglow/style';
import type { Host } from '../host.ts';
import { brightnessOf } from '../scene/brightness.ts';
import type { Scene } from '../scene/scene.ts';
import type { Viewing } from '../scene/select-tiles.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { Fonts } from './fonts.ts';
import { LabelFeed, MAX_ICON_SIDE, fitsAtlas } from './label-feed.ts';
import { awaitsTiles, labelInputs } from './label-inputs.ts';
import { ShownLabels } from './shown-labels.ts';
import { TileEdits } from './tile-edits.ts';

export interface LabelOptions {
  /** Milliseconds that a label takes to fade in or out. 300 by default. */
  fadeDuration?: number;
  /** False lets the labels of different sources overlap. */
  crossSourceCollisions?: boolean;
  /** The CSS font that draws Chinese, Japanese and Korean. False loads them as glyph ranges. */
  localIdeographFontFamily?: string | false;
}

/** Milliseconds between placements while the camera moves or tiles arrive. */
const INTERVAL = 200;

/** A map's labels. A worker places them now and then, and the GPU follows the camera in between. */
export class Labels {
  readonly #scene: Scene;
  readonly #host: Host;
  readonly #options: LabelOptions;
  readonly #owner: number;
  readonly #worker: TaskWorker;
  readonly #feed: LabelFeed;
  readonly #shown = new ShownLabels();
  readonly #edits = new TileEdits();
  #fonts!: Fonts;
  #style: StyleSpecification | undefined;
  /** What the last request was for, and when it left. */
  #asked: { view?: View; inputs: unknown[]; at: number } = { inputs: [], at: -Infinity };
  #showsFootprints = false;
  #last: { layers: readonly FrameLayer[]; viewing: Viewing } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #state: 'current' | 'stale' | 'placing' | 'closed' = 'current';

  constructor(scene: Scene, host: Host, options: LabelOptions) {
    this.#scene = scene;
    this.#host = host;
    this.#options = options;
    this.#owner = host.pool.newOwner();
    this.#worker = host.pool.workers.at(-1)!;
    this.#feed = new LabelFeed(scene);
  }

  get isLoading(): boolean {
    return this.#state === 'stale' || this.#state === 'placing' || Boolean(this.#fonts?.isLoading);
  }

  /** Whether a placement is under way that no tile or glyph still to come will outdate. */
  get isFinishing(): boolean {
    return this.#state === 'placing' && !this.#isSettling();
  }

  get showsFootprints(): boolean {
    return this.#showsFootprints;
  }

  set showsFootprints(shows: boolean) {
    this.#showsFootprints = shows;
    this.#asked.view = undefined;
    this.#host.onProgress({ urgent: true });
  }

  /** Called with the visible symbol layers before every frame, and whenever something has loaded. */
  update(layers: readonly FrameLayer[], viewing: Viewing): void {
    const scene = this.#scene;
    const hasMoved = viewing.view !== this.#last?.viewing.view;
    this.#last = { layers, viewing };
    if (this.#state === 'placing' || this.#state === 'closed') return;
    if (scene.style !== this.#style) this.#followStyle(layers);
    this.#state = this.#isCurrent(layers, viewing) ? 'current' : 'stale';
    // The first picture comes whole, with no fade.
    if (scene.camera.isSteered || (!scene.isLoading && scene.layers.length > 0)) {
      this.#shown.fadeDuration = this.#options.fadeDuration ?? 300;
    }
    if (this.#state === 'current') return;
    // An app that moves its points expects them to keep up.
    const interval = this.#edits.find(layers).size > 0 ? 0 : INTERVAL;
    const wait = this.#asked.at + interval - performance.now();
    clearTimeout(this.#timer);
    // A frame's own work comes first. And if the camera has stopped, the next update will tell.
    if (hasMoved)
      this.#timer = setTimeout(() => (wait > 0 ? this.#host.onProgress() : this.#placeNow()));
    else if (wait > 0 && this.#isSettling())
      this.#timer = setTimeout(() => this.#host.onProgress(), wait);
    else this.#placeNow();
  }

  withFading(visible: FrameLayer[]): FrameLayer[] {
    return this.#shown.withFading(visible, this.#scene.layers);
  }

  takeFrame(): LabelFrame | undefined {
    return this.#shown.frame();
  }

  /** The placed symbols in the bounds of some points on the screen, topmost first. */
  query(points: readonly [x: number, y: number][]): Hit[] {
    return this.#shown.query(points);
  }

  destroy(): void {
    this.#state = 'closed';
    clearTimeout(this.#timer);
    this.#fonts?.destroy();
    this.#worker.tell('releaseLabels', { owner: this.#owner });
  }

  #isSettling(): boolean {
    return this.#fonts.isLoading || this.#scene.sources.all().some((source) => source.isLoading);
  }

  /** Places the labels of the last update, unless something that they depend on is about to change. */
  #placeNow(): void {
    const scene = this.#scene;
    const { layers, viewing } = this.#last!;
    const isReady =
      this.#state === 'stale' &&
      this.#style === scene.style &&
      !scene.images.areSpritesLoading &&
      !awaitsTiles(scene, layers);
    if (isReady) void this.#place(layers, viewing);
  }

  /** Glyphs that have come need not wait for a frame to be placed. */
  #onGlyphs(): void {
    if (!this.#isSettling()) this.#placeNow();
    this.#host.onProgress();
  }

  #isCurrent(layers: readonly FrameLayer[], viewing: Viewing): boolean {
    const hasLabels = layers.some(({ tiles }) => tiles.visible.some(({ data }) => data.labels));
    if (!hasLabels && this.#shown.isEmpty) return true;
    const asked = this.#asked;
    if (viewing.view !== asked.view || this.#fonts.arrived.length > 0) return false;
    const inputs = labelInputs(this.#scene, layers, viewing);
    return (
      inputs.length === asked.inputs.length && inputs.every((input, i) => input === asked.inputs[i])
    );
  }

  #followStyle(layers: readonly FrameLayer[]): void {
    const { glyphs, 'font-faces': faces } = (this.#style = this.#scene.style);
    const { localIdeographFontFamily = 'sans-serif' } = this.#options;
    const options = { glyphs, 'font-faces': faces, localIdeographFontFamily };
    if (JSON.stringify(options) !== JSON.stringify(this.#fonts?.options)) {
      this.#fonts?.destroy();
      this.#fonts = new Fonts(options, this.#host, () => this.#onGlyphs());
      this.#asked.view = undefined;
    }
    for (const { layer } of layers) this.#fonts.expect(layer.style, this.#scene.camera.view.camera);
  }

  async #place(layers: readonly FrameLayer[], viewing: Viewing): Promise<void> {
    const [host, shown, { view, environment }] = [this.#host, this.#shown, viewing];
    const { fog } = environment;
    const inputs = labelInputs(this.#scene, layers, viewing);
    const edited = this.#edits.find(layers);
    this.#state = 'placing';
    this.#asked = { view, inputs, at: performance.now() };
    try {
      const { wants, placement, problem } = await this.#worker.run('placeLabels', {
        ...this.#feed.next(layers, this.#fonts),
        owner: this.#owner,
        view: lensOptions(view, host.pixelRatio()),
        layers: new Set(layers.map(({ layer }) => layer.style.id)),
        edited,
        clock: shown.clock,
        crossSourceCollisions: this.#options.crossSourceCollisions ?? true,
        inputs: { pitch: view.camera.pitch, brightness: brightnessOf(environment) },
        // A fog of the app's own decides in the shader what it hides.
        fog: fog && !fog.shader ? fogShape(view, fog) : undefined,
        wantsFootprints: this.#showsFootprints,
        isPatient: !this.#fonts.isLoading,
      });
      const overlay = placement?.footprints && (await footprintOverlay(placement.footprints));
      if (this.#state !== 'placing') return;
      if (placement) {
        shown.show(placement, this.#feed.sprites, overlay);
        this.#edits.notePlaced(layers);
      } else this.#asked.view = undefined;
      this.#supply(wants);
      if (problem) throw new Error(problem);
    } catch (error) {
      if (this.#state !== 'placing') return;
      host.onError(error as Error);
    }
    this.#state = 'stale';
    host.onProgress({ urgent: shown.isFading || edited.size > 0 });
  }

  #supply({ glyphs, images }: Wants): void {
    for (const [font, chars] of glyphs) void this.#fonts.load(font, chars);
    for (const name of images) {
      const image = this.#scene.images.get(name);
      if (!image || fitsAtlas(image)) continue;
      const limit = `the limit of ${MAX_ICON_SIDE} px a side`;
      this.#host.onError(new Error(`Cannot draw the icon "${name}": it is larger than ${limit}.`));
    }
  }
}
