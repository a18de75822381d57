import type { Host } from '../host.ts';
import { OverlaySource, type Coordinates } from './overlay-source.ts';

export interface CanvasSourceSpecification {
  type: 'canvas';
  /** An element, or its id. */
  canvas: HTMLCanvasElement | string;
  coordinates: Coordinates;
  /** Whether to read the canvas in every frame. True by default. */
  animate?: boolean;
}

export class CanvasSource extends OverlaySource<CanvasSourceSpecification> {
  readonly type = 'canvas';
  #canvas: HTMLCanvasElement | undefined;
  #isPlaying = this.spec.animate ?? true;

  constructor(id: string, spec: CanvasSourceSpecification, host: Host) {
    super(id, spec, host);
    const canvas =
      typeof spec.canvas === 'string' ? document.getElementById(spec.canvas) : spec.canvas;
    if (canvas && 'getContext' in canvas) this.#canvas = canvas as HTMLCanvasElement;
    void this.track(async () => {
      if (!(this.#canvas?.width && this.#canvas.height)) {
        throw new Error(`Source "${id}": "canvas" must be a canvas with a size, or the id of one.`);
      }
      this.#read();
    });
  }

  protected override get isMoving(): boolean {
    return this.#isPlaying;
  }

  getCanvas(): HTMLCanvasElement | undefined {
    return this.#canvas;
  }

  play(): void {
    this.#isPlaying = true;
    this.#read();
  }

  /** Keeps showing the canvas as it is now. */
  pause(): void {
    if (!this.#isPlaying) return;
    this.#isPlaying = false;
    this.#read();
  }

  override adopt(spec: CanvasSourceSpecification): boolean {
    return spec.canvas === this.spec.canvas && super.adopt(spec);
  }

  #read(): void {
    const canvas = this.#canvas;
    if (!canvas?.width || !canvas.height) return;
    if (this.#isPlaying) return this.show(canvas);
    const copy = new OffscreenCanvas(canvas.width, canvas.height);
    copy.getContext('2d')!.drawImage(canvas, 0, 0);
    this.show(copy);
  }
}
