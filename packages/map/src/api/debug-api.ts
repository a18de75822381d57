import type { FrameStats } from '../debug/frame-meter.ts';
import type { Inspector, Switches } from '../debug/inspector.ts';
import { ControlApi } from './control-api.ts';

/** The part of `Map` that shows how it draws. Its code loads on first use. */
export abstract class DebugApi extends ControlApi {
  protected inspector: Inspector | undefined;
  protected isInspectorLoading = false;
  readonly #switches: Switches = { tiles: false, padding: false, stats: false };
  #repaint = false;

  /** Draws a frame, and tells what it took. */
  async getFrameStats(): Promise<FrameStats> {
    const { askers } = await this.#inspect();
    return new Promise((resolve) => askers.push(resolve));
  }

  get showFrameStats(): boolean {
    return this.#switches.stats;
  }

  set showFrameStats(isOn: boolean) {
    this.#switch('stats', isOn);
  }

  get showTileBoundaries(): boolean {
    return this.#switches.tiles;
  }

  set showTileBoundaries(isOn: boolean) {
    this.#switch('tiles', isOn);
  }

  get showPadding(): boolean {
    return this.#switches.padding;
  }

  set showPadding(isOn: boolean) {
    this.#switch('padding', isOn);
  }

  /** Whether the map draws without pause. */
  get repaint(): boolean {
    return this.#repaint;
  }

  set repaint(isOn: boolean) {
    this.#repaint = isOn;
    this.triggerRepaint();
  }

  #switch(name: keyof Switches, isOn: boolean): void {
    this.#switches[name] = Boolean(isOn);
    if (isOn || this.inspector) this.#inspect().catch((error: Error) => this.host.onError(error));
  }

  async #inspect(): Promise<Inspector> {
    this.isInspectorLoading = true;
    try {
      const { Inspector } = await import('../debug/inspector.ts');
      return (this.inspector ??= new Inspector(this.scene, this.getCanvas(), this.#switches));
    } finally {
      this.isInspectorLoading = false;
      this.triggerRepaint();
    }
  }
}
