import { fogShape } from '@alpenglow/fog-sky';
import { findHits, lensOptions, type Hit, type Placement, type Wants } from '@alpenglow/labels';
import type { View } from '@alpenglow/projection';
import {
  loadFootprints,
  type FrameLayer,
  type LabelAtlas,
  type LabelFrame,
} from '@alpenglow/renderer';
import type { StyleSpecification } from '@alpenglow/style';
import type { Host } from '../host.ts';
import { brightnessOf } from '../scene/brightness.ts';
import type { Scene } from '../scene/scene.ts';
import type { Viewing } from '../scene/select-tiles.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { Fonts } from './fonts.ts';
import { LabelFeed, MAX_ICON_SIDE, fitsAtlas } from './label-feed.ts';
import { awaitsTiles, labelInputs } from './label-inputs.ts';

export interface LabelOptions {
  /** Milliseconds that a label takes to fade in or out. 300 by default. */
  fadeDuration?: number;
  /** False lets the labels of different sources overlap. */
  crossSourceCollisions?: boolean;
  /** The CSS font that draws Chinese, Japanese and Korean. False loads them as glyph ranges. */
  localIdeographFontFamily?: string | false;
}

type FootprintDrawing = Awaited<ReturnType<typeof loadFootprints>>;

/** Milliseconds between placements while the camera moves or tiles arrive. */
const INTERVAL = 200;
const NO_TILES = { visible: [], casters: [] };

/** A map's labels. A worker places them now and then, and the GPU follows the camera in between. */
export class Labels {
  readonly #scene: Scene;
  readonly #host: Host;
  readonly #options: LabelOptions;
  readonly #owner: number;
  readonly #worker: TaskWorker;
  readonly #feed: LabelFeed;
  #fonts!: Fonts;
  #fontsKey = '';
  #style: StyleSpecification | undefined;
  #placement: Placement | undefined;
  #atlas: LabelAtlas & { slots: LabelAtlas['slots'][number][] } = {
    width: 0,
    height: 0,
    slots: [],
  };
  /** When the placement took effect, and the fade durations from the one before it. */
  #shownAt = -Infinity;
  #settled = 0;
  /** The first picture comes whole, with no fade. */
  #fadeDuration = 0;
  /** What the last request was for, and when it left. */
  #asked: { view?: View; inputs: unknown[]; at: number } = { inputs: [], at: -Infinity };
  #footprints: Promise<FootprintDrawing> | undefined;
  #overlay: LabelFrame['overlay'];
  #lastView: View | undefined;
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

  get showsFootprints(): boolean {
    return Boolean(this.#footprints);
  }

  set showsFootprints(shows: boolean) {
    this.#footprints = shows ? loadFootprints() : undefined;
    this.#asked.view = undefined;
    this.#host.onProgress({ urgent: true });
  }

  /** Called with the visible symbol layers before every frame, and whenever something has loaded. */
  update(layers: readonly FrameLayer[], viewing: Viewing): void {
    const [scene, asked, { view }] = [this.#scene, this.#asked, viewing];
    const hasMoved = view !== this.#lastView;
    this.#lastView = view;
    if (this.#state === 'placing' || this.#state === 'closed') return;
    if (scene.style !== this.#style) this.#followStyle(layers);
    this.#state = 'current';
    const hasLabels = layers.some(({ tiles }) => tiles.visible.some(({ data }) => data.labels));
    if (!hasLabels && !this.#placement?.mesh.layers.size) return;

    const isSame = (inputs: unknown[]): boolean =>
      inputs.length === asked.inputs.length &&
      inputs.every((input, i) => input === asked.inputs[i]);
    const hasGlyphs = this.#fonts.arrived.length > 0;
    if (view === asked.view && !hasGlyphs && isSame(labelInputs(scene, layers, viewing))) {
      if (!scene.isLoading) this.#fadeDuration = this.#options.fadeDuration ?? 300;
      return;
    }
    const isSettling =
      scene.sources.all().some((source) => source.isLoading) || this.#fonts.isLoading;
    this.#state = 'stale';
    if (scene.images.areSpritesLoading || awaitsTiles(scene, layers)) return;
    const wait = asked.at + INTERVAL - performance.now();
    clearTimeout(this.#timer);
    if (wait <= 0 || !(hasMoved || isSettling)) void this.#place(layers, viewing);
    else this.#timer = setTimeout(() => this.#host.onProgress(), hasMoved ? 0 : wait);
  }

  /** `visible`, and the layers that have just left their zoom range and are fading out. */
  withFading(visible: FrameLayer[]): FrameLayer[] {
    const drawn = this.#placement?.mesh.layers;
    if (!drawn || !this.#fadeDuration) return visible;
    let missing = drawn.size;
    for (const { layer } of visible) missing -= Number(drawn.has(layer.style.id));
    if (missing === 0) return visible;
    return this.#scene.layers.flatMap((layer) => {
      const { id, type, spec } = layer.style;
      const isFading = type === 'symbol' && drawn.has(id) && layer.style.showsAt(spec.minzoom ?? 0);
      return (
        visible.find((each) => each.layer === layer) ?? (isFading ? { layer, tiles: NO_TILES } : [])
      );
    });
  }

  takeFrame(): LabelFrame | undefined {
    const mesh = this.#placement?.mesh;
    return (
      mesh && {
        mesh,
        atlas: this.#atlas,
        overlay: this.#overlay,
        fade: [this.#settled, this.#sinceShown()],
      }
    );
  }

  /** The placed symbols in the bounds of some points on the screen, topmost first. */
  query(points: readonly [x: number, y: number][]): Hit[] {
    return findHits(this.#placement?.hits ?? [], points);
  }

  destroy(): void {
    this.#state = 'closed';
    clearTimeout(this.#timer);
    this.#fonts?.destroy();
    this.#worker.tell('releaseLabels', { owner: this.#owner });
  }

  /** In fade durations, up to one. */
  #sinceShown(): number {
    const duration = this.#fadeDuration;
    return duration > 0 ? Math.min((performance.now() - this.#shownAt) / duration, 1) : 1;
  }

  #followStyle(layers: readonly FrameLayer[]): void {
    const { glyphs, 'font-faces': faces } = (this.#style = this.#scene.style);
    const { localIdeographFontFamily = 'sans-serif' } = this.#options;
    const options = { glyphs, 'font-faces': faces, localIdeographFontFamily };
    if (JSON.stringify(options) !== this.#fontsKey) {
      this.#fontsKey = JSON.stringify(options);
      this.#fonts?.destroy();
      this.#fonts = new Fonts(options, this.#host);
      this.#asked.view = undefined;
    }
    const scope = this.#scene.camera.view.camera;
    for (const { style } of layers.map(({ layer }) => layer)) {
      if (!style.stated('text-field') || style.isPerFeature('text-font')) continue;
      this.#fonts.expect(style.value<string[]>('text-font', scope).join());
    }
  }

  async #place(layers: readonly FrameLayer[], viewing: Viewing): Promise<void> {
    const [host, fonts, { view }] = [this.#host, this.#fonts, viewing];
    const { fog } = viewing.environment;
    this.#state = 'placing';
    this.#asked = {
      view,
      inputs: labelInputs(this.#scene, layers, viewing),
      at: performance.now(),
    };
    try {
      const { wants, placement, problem } = await this.#worker.run('placeLabels', {
        ...this.#feed.next(layers, fonts),
        owner: this.#owner,
        view: lensOptions(view, host.pixelRatio()),
        layers: new Set(layers.map(({ layer }) => layer.style.id)),
        clock: {
          settled: this.#settled,
          running: this.#sinceShown(),
          fades: this.#fadeDuration > 0,
        },
        crossSourceCollisions: this.#options.crossSourceCollisions ?? true,
        inputs: { pitch: view.camera.pitch, brightness: brightnessOf(viewing.environment) },
        // A fog of the app's own decides in the shader what it hides.
        fog: fog && !fog.shader ? fogShape(view, fog) : undefined,
        wantsFootprints: Boolean(this.#footprints),
        isPatient: !fonts.isLoading,
      });
      const drawing = await this.#footprints;
      if (this.#state !== 'placing') return;
      if (placement) this.#show(placement, drawing);
      else this.#asked.view = undefined;
      this.#supply(wants);
      if (problem) throw new Error(problem);
    } catch (error) {
      if (this.#state !== 'placing') return;
      host.onError(error as Error);
    }
    this.#state = 'stale';
    host.onProgress({ urgent: Boolean(this.#fadeDuration && this.#placement?.mesh.isFading) });
  }

  #show(placement: Placement, drawing?: FootprintDrawing): void {
    const { footprints } = placement;
    this.#overlay =
      drawing &&
      footprints &&
      ((context, view) => drawing.drawFootprints(context, view, footprints));
    const { isNew, width, height, added } = placement.atlas;
    const slots = isNew ? [] : this.#atlas.slots;
    for (const [id, x, y] of added) {
      const pixels = this.#feed.sprites.pixelsOf(id);
      if (pixels) slots.push({ x, y, pixels });
    }
    this.#atlas = { width, height, slots };
    this.#placement = placement;
    this.#settled = this.#sinceShown();
    this.#shownAt = this.#fadeDuration ? performance.now() : -Infinity;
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
