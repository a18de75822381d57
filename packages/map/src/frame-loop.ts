/** Milliseconds between frames that only show more of what is loading. */
const PROGRESS_INTERVAL = 250;

export interface FrameSteps {
  /** Moves the camera on. */
  animate(): void;
  /** Starts what needs loading, and tells whether anything still is. */
  update(): boolean;
  draw(): void;
}

/** Runs frames on demand. Tiles that arrive close together share a frame. */
export class FrameLoop {
  readonly #steps: FrameSteps;
  #request: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #mustDraw = false;
  #lastDrawn = 0;
  #isStopped = false;
  #isRunning = false;

  constructor(steps: FrameSteps) {
    this.#steps = steps;
  }

  get isDue(): boolean {
    return this.#mustDraw;
  }

  repaint(): void {
    this.#mustDraw = true;
    this.progress();
  }

  progress(): void {
    if (!this.#isStopped) this.#request ??= requestAnimationFrame(() => this.#run());
  }

  /** Draws now, in place of the frame that was due. */
  redraw(): void {
    if (this.#isRunning || this.#isStopped) return this.repaint();
    this.repaint();
    cancelAnimationFrame(this.#request!);
    this.#run();
  }

  stop(): void {
    this.#isStopped = true;
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
  }

  #run(): void {
    this.#isRunning = true;
    try {
      try {
        // What it asks to have repainted is drawn by this frame.
        this.#steps.animate();
      } finally {
        this.#request = undefined;
      }
      if (!this.#isStopped) this.#updateAndDraw();
    } finally {
      this.#isRunning = false;
    }
  }

  #updateAndDraw(): void {
    clearTimeout(this.#timer);
    const isLoading = this.#steps.update();
    const wait = this.#lastDrawn + PROGRESS_INTERVAL - performance.now();
    if (isLoading && !this.#mustDraw && wait > 0) {
      this.#timer = setTimeout(() => this.progress(), wait);
      return;
    }
    this.#mustDraw = false;
    this.#steps.draw();
    this.#lastDrawn = performance.now();
  }
}
