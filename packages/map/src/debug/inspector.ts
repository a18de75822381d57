import type { Renderer } from '@alpenglow/renderer';
import type { Scene } from '../scene/scene.ts';
import { measureFrame, type FrameStats } from './frame-meter.ts';
import { Overlay } from './overlay.ts';
import { statsTable } from './stats-table.ts';

export type Switches = Record<'tiles' | 'padding' | 'stats', boolean>;

/** Measures frames and draws over them, as far as that is asked for. */
export class Inspector {
  /** Those that wait for the next frame's statistics. */
  readonly askers: ((stats: Promise<FrameStats>) => void)[] = [];
  readonly #scene: Scene;
  readonly #canvas: HTMLCanvasElement;
  readonly #switches: Switches;
  #overlay: Overlay | undefined;
  #stats: FrameStats | undefined;

  constructor(scene: Scene, canvas: HTMLCanvasElement, switches: Switches) {
    this.#scene = scene;
    this.#canvas = canvas;
    this.#switches = switches;
  }

  draw(renderer: Renderer, draw: () => void): void {
    if (this.#switches.stats || this.askers.length) {
      const measuring = measureFrame(renderer, draw).then((stats) => {
        this.#stats = stats;
        this.#paint();
        return stats;
      });
      for (const answer of this.askers.splice(0)) answer(measuring);
    } else draw();
    this.#paint();
  }

  #paint(): void {
    const { tiles, padding, stats } = this.#switches;
    if (!tiles && !padding && !stats) {
      this.#overlay?.canvas.remove();
      this.#overlay = undefined;
      return;
    }
    const overlay = (this.#overlay ??= new Overlay(this.#canvas));
    const { view } = this.#scene.camera;
    overlay.clear(view);
    if (tiles) overlay.drawTiles(this.#scene);
    if (padding) overlay.drawPadding(view);
    if (stats && this.#stats) overlay.drawText(statsTable(this.#stats));
  }
}
