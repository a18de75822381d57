import type { Vec3, View } from '@alpenglow/projection';
import { Stands, createDecks, loadRareParts, type Decks } from '@alpenglow/renderer';
import type {
  CustomLayerInterface,
  Frame,
  FrameLayer,
  SceneLayer,
  SourceTiles,
} from '@alpenglow/renderer';
import {
  StyleEnvironment,
  curvatureAt,
  resolveEnvironment,
  rootProperties,
  withContourSources,
} from '@alpenglow/style';
import type {
  GlobalState,
  Environment,
  ResolvedEnvironment,
  StyleSpecification,
} from '@alpenglow/style';
import { CameraState } from '../camera/camera-state.ts';
import { Flattening } from '../camera/flattening.ts';
import type { LimitOptions } from '../camera/limits.ts';
import type { Host } from '../host.ts';
import { Labels, type LabelOptions } from '../labels/labels.ts';
import { DemSource } from '../sources/dem-source.ts';
import { SourceList } from '../sources/source-list.ts';
import { shadingSun } from '../terrain/shading-sun.ts';
import { Terrain } from '../terrain/terrain.ts';
import { brightnessOf } from './brightness.ts';
import { Images } from './images.ts';
import { LayerList } from './layer-list.ts';
import { LightCurve } from './light-curve.ts';
import { backgroundTiles, type Viewing } from './select-tiles.ts';
import { SourceStyler } from './source-styler.ts';

const EMPTY_STYLE: StyleSpecification = { version: 8, sources: {}, layers: [] };

/** A valid style, an environment and a camera, and all that has loaded for them. No DOM, no GL. */
export class Scene {
  readonly camera: CameraState;
  readonly flattening: Flattening = new Flattening();
  readonly sources: SourceList;
  readonly labels: Labels;
  readonly images: Images;
  environment: Environment = {};
  /** The layers that the last update found to show, with their tiles. */
  visible: FrameLayer[] = [];
  terrain: Terrain | undefined;
  decks: Decks | undefined;
  readonly stands: Stands = new Stands();
  terrainShader: string | undefined;
  skyObjects: Frame['skyObjects'];
  /** Whether the last update moved a transition on. */
  isEasing = false;
  readonly #host: Host;
  readonly #lightCurve = new LightCurve();
  readonly #layers = new LayerList();
  readonly #styler = new SourceStyler();
  #style = EMPTY_STYLE;
  #state = {};
  #roots = new StyleEnvironment();
  #revision = 0;
  #loadingCode = 0;
  #resolved!: ResolvedEnvironment;

  constructor(host: Host, options: LimitOptions & LabelOptions) {
    this.#host = host;
    this.sources = new SourceList(host);
    this.images = new Images(host, () => this.#onImages());
    this.labels = new Labels(this, host, options);
    this.camera = new CameraState(options, {
      heightScale: () => this.terrain?.heightScale() ?? 0,
      heightAt: (x, y) => this.terrain?.heightAt(x, y) ?? 0,
      heightRange: () => this.terrain?.heightRange() ?? [0, 0],
      raycast: (view: View, direction: Vec3) => this.terrain?.raycast(view, direction),
    });
  }

  get style(): StyleSpecification {
    return this.#style;
  }

  /** Every layer, shown or not, bottom first. */
  get layers(): readonly SceneLayer[] {
    return this.#layers.layers;
  }

  get globalState(): GlobalState {
    return this.#state;
  }

  get imageNames(): string[] {
    return this.#styler.imageNames;
  }

  /** Changes whenever the style or its images do. */
  get revision(): number {
    return this.#revision;
  }

  get isLoading(): boolean {
    const parts = [...this.sources.all(), this.images, this.terrain, this.labels];
    return this.#loadingCode > 0 || parts.some((part) => part?.isLoading);
  }

  /** The implementations of the style's custom layers, by id. Set one before its layer appears. */
  get customLayers(): Map<string, CustomLayerInterface> {
    return this.#layers.custom;
  }

  /** Takes a new style, and redoes only what differs from the last. Never change one afterwards. */
  setStyle(style: StyleSpecification = EMPTY_STYLE, state: GlobalState = this.#state): void {
    const roots = new StyleEnvironment(style, state);
    if (this.#style !== EMPTY_STYLE) roots.easeFrom(this.#roots, performance.now());
    this.#roots = roots;
    this.#style = style;
    this.#state = state;
    this.#revision++;
    this.#styler.isStale = true;
    const drawn = withContourSources(style);
    this.sources.apply(drawn.sources);
    this.#layers.apply(drawn, state);
    void this.images.apply(style.sprite);
    void this.#loadCode(style);
    const projection = rootProperties(style, 'projection', state);
    this.camera.curvatureAt = (zoom) => curvatureAt(projection, zoom);
    this.#applyTerrain();
    this.camera.groundChanged();
  }

  /** Call when an image's pixels have changed in place. */
  imageChanged(): void {
    this.#revision++;
    this.#host.onProgress({ urgent: true });
  }

  resolveEnvironment(): ResolvedEnvironment {
    return resolveEnvironment(this.environment, { ...this.camera.view.camera, style: this.#roots });
  }

  /** Starts the loads that the camera needs, and chooses among what is at hand. */
  update(): void {
    const { camera, terrain } = this;
    this.#advanceTransitions();
    this.#flatten();
    this.#styler.update(this.sources, this.#layers, this.images, this.#state);
    const worldCopies = camera.limits.renderWorldCopies;
    const environment = (this.#resolved = this.resolveEnvironment());
    // New heights move the camera, which then sees other tiles.
    for (let pass = 0; pass < 3; pass++) {
      const sun = shadingSun(camera.view, environment, this.terrainShader);
      if (!terrain?.update(camera.view, { sun, worldCopies })) break;
      camera.groundChanged();
    }
    const { view } = camera;
    const cover = { worldCopies, heightRange: terrain?.rangeOf.bind(terrain) };
    const measures = {
      pitch: () => view.camera.pitch,
      brightness: () => brightnessOf(environment),
    };
    if (this.#layers.follow(measures)) this.#revision++;
    const viewing: Viewing = {
      view,
      environment,
      exaggeration: terrain?.exaggeration,
      cover,
      inputRevision: this.#layers.inputRevision,
    };

    const layers = this.#layers.layers.filter(({ style }) => style.showsAt(view.camera.zoom));
    const bySource = Map.groupBy(layers, ({ style }) => style.spec.source);
    const tiles = new Map<string | undefined, SourceTiles>([[undefined, backgroundTiles(viewing)]]);
    for (const source of this.sources.all()) {
      tiles.set(source.id, source.select(bySource.get(source.id) ?? [], viewing));
      if (source.isPlaying) this.isEasing = true;
    }
    this.visible = layers.flatMap((layer) => {
      const own = tiles.get(layer.style.spec.source);
      return own ? { layer, tiles: own } : [];
    });
    this.#updateDecks();
    this.labels.update(
      this.visible.filter(({ layer }) => layer.style.type === 'symbol'),
      viewing,
    );
  }

  /** Fires the sources' events. Their listeners may have changed the style, and so need an update. */
  announce(): void {
    const revision = this.#revision;
    const used = new Set(this.visible.map(({ layer }) => layer.style.spec.source));
    for (const source of this.sources.all()) source.announce(used.has(source.id));
    if (this.#revision !== revision) this.update();
  }

  /** The frame that the last `update` chose. It must be drawn. */
  takeFrame(options: Pick<Frame, 'pixelRatio' | 'activity'>): Frame {
    const terrain = this.terrain?.takeFrame(this.terrainShader);
    this.stands.update(terrain, this.visible);
    return {
      ...options,
      view: this.camera.view,
      worldCopies: this.camera.limits.renderWorldCopies,
      layers: this.labels.withFading(this.visible),
      labels: this.labels.takeFrame(),
      rootSky: this.#roots.sky,
      images: this.images.byName,
      imageNames: this.#styler.imageNames,
      rootLight: this.#roots.light,
      revision: this.#revision,
      terrain,
      stands: this.stands,
      decks: this.decks?.frame,
      environment: this.#resolved,
      skyObjects: this.skyObjects,
      lightUnder: this.#lightCurve.of(this.environment, this.#roots, this.camera.view.camera.zoom),
    };
  }

  #updateDecks(): void {
    const { terrain } = this;
    const spans = this.visible.filter(
      ({ layer }) => layer.style.stated('line-elevation-mode') === 'span',
    );
    this.decks = terrain && spans.length > 0 ? (this.decks ?? createDecks()) : undefined;
    this.decks?.update(
      spans,
      terrain!.field,
      terrain!.tiles.map(({ dem }) => dem),
    );
  }

  async #loadCode(style: StyleSpecification): Promise<void> {
    const loading = loadRareParts(style);
    if (!loading) return;
    this.#loadingCode++;
    await loading.catch((error: Error) => this.#host.onError(error));
    this.#loadingCode--;
    this.#revision++;
    this.#host.onProgress();
  }

  #advanceTransitions(): void {
    const now = performance.now();
    let isEasing = this.#roots.advance(now);
    for (const { style } of this.layers) if (style.advance(now)) isEasing = true;
    this.isEasing = isEasing;
    if (isEasing) this.#revision++;
  }

  #flatten(): void {
    const { flattening, terrain, camera } = this;
    flattening.advance(camera.view, terrain?.fullRelief ?? 0);
    this.isEasing ||= flattening.isRamping;
    if (!terrain || terrain.flatness === flattening.ratio) return;
    terrain.flatness = flattening.ratio;
    camera.groundChanged();
  }

  #onImages(): void {
    this.#styler.isStale = true;
    this.#revision++;
    this.#host.onProgress({ urgent: !this.isLoading });
  }

  #applyTerrain(): void {
    const { source: id, exaggeration = 1 } = this.#style.terrain ?? {};
    const source = this.sources.get(id);
    if (this.terrain?.source !== source) {
      this.terrain?.destroy();
      this.terrain = source instanceof DemSource ? new Terrain(source, this.#host) : undefined;
    }
    if (this.terrain) this.terrain.exaggeration = exaggeration;
    else if (id !== undefined) {
      this.#host.onError(new Error(`Style: terrain.source: "${id}" is not a raster-dem source.`));
    }
  }
}
