import type { View } from '@alpenglow/projection';
import { Renderer } from '@alpenglow/renderer';
import { patchEnvironment, type StyleSpecification } from '@alpenglow/style';
import { Loader } from '@alpenglow/tiles';
import type { MapOptions } from './api/map-options.ts';
import { WrapperApi } from './api/wrapper-api.ts';
import { showFirstView } from './camera/first-view.ts';
import { Motion } from './camera/motion.ts';
import { FrameLoop } from './frame-loop.ts';
import { listen } from './gestures/listen.ts';
import { Switchboard } from './gestures/switchboard.ts';
import type { Host } from './host.ts';
import { MapCanvas } from './map-canvas.ts';
import { Scene } from './scene/scene.ts';
import { StyleDocument } from './scene/style-document.ts';
import { WorkerPool } from './workers/worker-pool.ts';

const STYLE_DATA = { dataType: 'style' } as const;

/** An interactive map in a container element. */
export class Map extends WrapperApi {
  protected readonly host: Host;
  protected readonly scene: Scene;
  protected readonly document: StyleDocument;
  protected readonly motion: Motion;
  protected readonly gestures: Switchboard;
  protected readonly elements: MapCanvas;
  readonly #loop: FrameLoop;
  /** Undone in reverse by `remove`. */
  readonly #cleanups: (() => void)[] = [];
  #renderer: Renderer | undefined;
  #drawnView: View | undefined;
  #hasOwnCamera = false;
  #wasFlattened = false;
  #hasLoaded = false;
  #isStyleNew = false;

  constructor(options: MapOptions) {
    super();
    const environment = patchEnvironment({}, options.environment ?? null);
    this.#loop = new FrameLoop({
      animate: () => this.motion.advance(),
      update: () => this.#update(),
      isNearlyDone: () => this.scene.labels.isFinishing,
      draw: () => this.#draw(),
    });
    try {
      // Workers take longest to start.
      const pool = WorkerPool.acquire();
      this.#cleanups.push(() => pool.release());
      const canvas = (this.elements = new MapCanvas(options));
      this.#cleanups.push(() => canvas.destroy());
      this.host = {
        pool,
        loader: new Loader(options.transformRequest),
        pixelRatio: () => canvas.pixelRatio,
        spareTiles: options.maxTileCacheSize ?? Infinity,
        refreshesExpiredTiles: options.refreshExpiredTiles ?? true,
        onSourceData: (phase, details) => this.fire(phase, details).fire(`source${phase}`, details),
        onProgress: (progress) =>
          progress?.urgent ? this.#loop.repaint() : this.#loop.progress(progress?.patience),
        onError: (error, details) => void this.fire('error', { ...details, error }),
      };
      this.scene = new Scene(this.host, options);
      this.scene.environment = environment;
      this.scene.images.onMissing = (id) => this.onMissingImage(id);
      this.document = new StyleDocument(this.scene, this.host, {
        onReset: () => {
          this.removeCustomLayers();
          this.removeImages();
        },
        onLoading: () => this.fire('dataloading', STYLE_DATA).fire('styledataloading', STYLE_DATA),
        onLoad: (style) => this.#onStyleLoad(style),
        onChange: () => {
          this.#isStyleNew = true;
          // A map at rest waits a moment for the meshes that the change needs, and shows it whole.
          if (this.#hasLoaded && !this.scene.isLoading) this.#loop.progress();
          else this.triggerRepaint();
        },
      });
      this.motion = new Motion(this.scene.camera, {
        repaint: () => this.triggerRepaint(),
        fire: (type, data) => {
          this.#hasOwnCamera = true;
          this.fire(type, data);
        },
      });
      this.motion.reduceMotion = options.reduceMotion;
      this.scene.flattening.isReduced = () => this.motion.isReduced;
      this.gestures = new Switchboard(this.motion, canvas.wrapper.classList, options);
      this.resize();
      this.#hasOwnCamera = showFirstView(this, options);
      if (options.freeRoam) this.freeRoam.enable(options.freeRoam);
      this.setTransformCameraUpdate(options.transformCameraUpdate ?? null);
    } catch (error) {
      this.#dispose();
      throw error;
    }
    this.#renderer = new Renderer(this.elements.gl, this.host.onError);
    this.#cleanups.push(
      () => (this.#renderer = undefined),
      () => this.#renderer?.destroy(),
      () => this.scene.labels.destroy(),
      () => this.setStyle(null),
    );
    this.#listen(options);
    this.#cleanups.push(this.addUi(options));
    const { style, transformStyle, globalState } = options;
    this.document.defaults = { transformStyle, globalState };
    if (style != null) this.setStyle(style);
  }

  /** Whether the picture is final: nothing is loading or waiting to be drawn. */
  loaded(): boolean {
    return this.isStyleLoaded() && !this.#loop.isDue;
  }

  areTilesLoaded(): boolean {
    return !this.scene.isLoading;
  }

  /** Draws at once. */
  redraw(): this {
    this.#loop.redraw();
    return this;
  }

  triggerRepaint(): void {
    this.#loop.repaint();
  }

  /** Frees everything that the map holds, and takes it out of its container. */
  remove(): void {
    if (this.#cleanups.length === 0) return;
    this.#dispose();
    this.fire('remove');
  }

  protected withContext(action: (gl: WebGL2RenderingContext) => void): void {
    if (this.#renderer) this.#renderer.lend(action);
    else action(this.elements.gl);
  }

  #onStyleLoad(style: StyleSpecification): void {
    if (!this.#hasOwnCamera) {
      const { center, zoom, bearing, pitch, roll, centerAltitude: elevation } = style;
      this.jumpTo({ center, zoom, bearing, pitch, roll, elevation });
    }
    this.fire('style.load');
  }

  #dispose(): void {
    this.#loop.stop();
    this.removal.abort(new Error('The map was removed.'));
    for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
  }

  #listen(options: MapOptions): void {
    const { canvas, wrapper, gl } = this.elements;
    const listening = new AbortController();
    const { signal } = listening;
    const onLost = (event: Event): void => {
      // Without this, the browser never gives the context back.
      event.preventDefault();
      this.#renderer = undefined;
      this.fire('webglcontextlost', { originalEvent: event });
    };
    const onRestored = (originalEvent: Event): void => {
      this.#renderer = new Renderer(gl, this.host.onError);
      this.triggerRepaint();
      this.fire('webglcontextrestored', { originalEvent });
    };
    canvas.addEventListener('webglcontextlost', onLost, { signal });
    canvas.addEventListener('webglcontextrestored', onRestored, { signal });
    this.#cleanups.push(() => listening.abort());

    // A canvas that changes size is blank until it is drawn again.
    if (options.trackResize ?? true) this.elements.watchSize(() => this.resize().redraw());
    listen({ map: this, board: this.gestures, element: wrapper, signal });
  }

  #update(): boolean {
    if (this.#isStyleNew && this.document.status === 'loaded') {
      this.#isStyleNew = false;
      this.fire('data', STYLE_DATA).fire('styledata', STYLE_DATA);
    }
    this.renderLiveImages();
    this.scene.update();
    this.scene.announce();
    if (this.isFlattened() !== this.#wasFlattened) {
      this.fire('flatten', { isFlattened: (this.#wasFlattened = this.isFlattened()) });
    }
    return this.document.status === 'loading' || this.scene.isLoading;
  }

  #draw(): void {
    const renderer = this.#renderer;
    if (!renderer) return;
    const { scene } = this;
    const { view, isSteered } = scene.camera;
    const isLoading = this.document.status === 'loading' || scene.isLoading;
    const isMoving = isSteered || scene.isEasing || view !== this.#drawnView;
    const activity = isMoving ? 'moving' : isLoading ? 'loading' : 'resting';
    this.#drawnView = view;
    const frame = scene.takeFrame({ pixelRatio: this.elements.pixelRatio, activity });
    if (this.inspector) this.inspector.draw(renderer, () => renderer.draw(frame));
    else renderer.draw(frame);
    // While tiles load, the next of them brings the next frame.
    const isChanging =
      this.repaint || this.motion.animation || scene.isEasing || renderer.isAnimating;
    if (isChanging || (renderer.isUnfinished && !isLoading)) this.triggerRepaint();
    this.fire('render');

    const isFinal = (): boolean =>
      this.#cleanups.length > 0 &&
      !isLoading &&
      !this.isInspectorLoading &&
      !this.#loop.isDue &&
      this.document.status !== 'loading';
    // A video or a transition keeps the map from being idle, but not from having loaded.
    const isReady = isFinal() || (scene.isEasing && !isLoading);
    if (isReady && this.document.status === 'loaded' && !this.#hasLoaded) {
      this.#hasLoaded = true;
      this.fire('load');
    }
    if (isFinal() && !scene.isLoading && !isSteered && this.document.status !== 'none')
      this.fire('idle');
  }
}
