import type { MapOptions } from './api/map-options.ts';
import { MAP_CSS } from './ui/map-css.ts';
import { adoptStyles } from './ui/style-sheet.ts';

/** What MapLibre gives a container that has no size of its own. */
const FALLBACK_SIZE = { width: 400, height: 300 };

function findContainer(container: MapOptions['container']): HTMLElement {
  const element = typeof container === 'string' ? document.getElementById(container) : container;
  if (element) return element;
  throw new Error(
    `The map's container ${typeof container === 'string' ? `"${container}" ` : ''}was not found.`,
  );
}

/** A map's elements and its WebGL2 context. They need no style sheet. */
export class MapCanvas {
  container: HTMLElement;
  readonly wrapper: HTMLElement = document.createElement('div');
  readonly canvas: HTMLCanvasElement = document.createElement('canvas');
  readonly gl: WebGL2RenderingContext;
  /** In CSS pixels. */
  width = 0;
  height = 0;
  /** Overrides the device's pixel ratio. */
  wantedPixelRatio: number | undefined;
  #observer: ResizeObserver | undefined;
  readonly #maxSize: number[];

  constructor(options: MapOptions) {
    const {
      container,
      pixelRatio,
      canvasContextAttributes,
      maxCanvasSize = [4096, 4096],
    } = options;
    const { canvas, wrapper } = this;
    this.container = findContainer(container);
    this.wantedPixelRatio = pixelRatio;
    const gl = canvas.getContext('webgl2', {
      antialias: false,
      powerPreference: 'high-performance',
      ...canvasContextAttributes,
      alpha: true,
      depth: true,
      premultipliedAlpha: true,
    });
    if (!gl)
      throw new Error(
        'Alpenglow needs WebGL2, which this browser does not provide or has turned off.',
      );
    this.gl = gl;
    this.#maxSize = maxCanvasSize.map((side) =>
      Math.min(side, gl.getParameter(gl.MAX_TEXTURE_SIZE)),
    );

    this.container.classList.add('maplibregl-map');
    wrapper.className = 'maplibregl-canvas-container';
    // With no height of its own, the canvas cannot make its container grow.
    wrapper.style.cssText = 'position:relative;height:0';
    canvas.className = 'maplibregl-canvas';
    canvas.style.cssText = 'position:absolute;left:0;top:0';
    canvas.role = 'region';
    canvas.tabIndex = options.interactive === false ? -1 : 0;
    wrapper.append(canvas);
    this.container.append(wrapper);
  }

  get pixelRatio(): number {
    const fitting = Math.min(this.#maxSize[0] / this.width, this.#maxSize[1] / this.height);
    return Math.min(this.wantedPixelRatio ?? devicePixelRatio, fitting);
  }

  /** Takes the container's size, and tells whether anything changed. */
  fit(): boolean {
    const { canvas, container } = this;
    adoptStyles(container, MAP_CSS);
    const before = [this.width, this.height, canvas.width, canvas.height].join();
    this.width = container.clientWidth || FALLBACK_SIZE.width;
    this.height = container.clientHeight || FALLBACK_SIZE.height;
    const pixels = [this.width, this.height].map((side) =>
      Math.max(Math.floor(side * this.pixelRatio), 1),
    );
    if ([this.width, this.height, ...pixels].join() === before) return false;
    [canvas.width, canvas.height] = pixels;
    canvas.style.width = `${this.width}px`;
    canvas.style.height = `${this.height}px`;
    return true;
  }

  watchSize(onChange: () => void): void {
    this.#observer = new ResizeObserver(() => this.fit() && onChange());
    this.#observer.observe(this.container);
  }

  /** Call when the elements have been moved to another container. */
  adopt(container: HTMLElement): void {
    this.#observer?.disconnect();
    this.#observer?.observe(container);
    this.container = container;
  }

  destroy(): void {
    this.#observer?.disconnect();
    // Browsers allow few contexts, and free one late if left to themselves.
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
    this.wrapper.remove();
    this.container.classList.remove('maplibregl-map');
  }
}
