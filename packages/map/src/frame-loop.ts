/** Milliseconds between frames that only show more of what is loading. */
const PROGRESS_INTERVAL = 250;

export interface FrameSteps {
  /** Moves the camera on. */
  animate(): void;
  /** Starts what needs loading, and tells whether anything still is. */
  update(): boolean;
  /** Whether the last thing that is loading is only moments away, and so worth waiting for. */
  isNearlyDone(): boolean;
  draw(): void;
}

/** Runs frames on demand. Tiles that arrive close together share a frame. */
export class FrameLoop {
  readonly #steps: FrameSteps;
  #request: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #mustDraw = false;
  /** When the last frame was drawn, or the present spell of loading began. */
  #waitingSince = 0;
  /** How long after that what has loaded may wait to be drawn. */
  #patience = Infinity;
  #wasLoading = true;
  #isStopped = false;
  #isRunning = false;

  constructor(steps: FrameSteps) {
    this.#steps = steps;
  }

  get isDue(): boolean {
    return this.#mustDraw || this.#patience < Infinity;
  }

  repaint(): void {
    this.#mustDraw = true;
    this.progress();
  }

  /** Draws once loading ends, or after `patience` milliseconds if it goes on. */
  progress(patience: number = PROGRESS_INTERVAL): void {
    this.#patience = Math.min(this.#patience, patience);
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
    if (!this.#wasLoading) this.#waitingSince = performance.now();
    this.#wasLoading = isLoading;
    const patience = this.#patience + (this.#steps.isNearlyDone() ? PROGRESS_INTERVAL : 0);
    const wait = this.#waitingSince + patience - performance.now();
    if (isLoading && !this.#mustDraw && wait > 0) {
      if (wait < Infinity) this.#timer = setTimeout(() => this.progress(), wait);
      return;
    }
    this.#mustDraw = false;
    this.#patience = Infinity;
    this.#steps.draw();
    this.#waitingSince = performance.now();
  }
}
