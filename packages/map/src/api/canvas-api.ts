import type { MapCanvas } from '../map-canvas.ts';
import { GestureApi } from './gesture-api.ts';

/** The part of `Map` that holds its elements and their size. */
export abstract class CanvasApi extends GestureApi {
  protected abstract readonly elements: MapCanvas;

  getContainer(): HTMLElement {
    return this.elements.container;
  }

  getCanvasContainer(): HTMLElement {
    return this.elements.wrapper;
  }

  getCanvas(): HTMLCanvasElement {
    return this.elements.canvas;
  }

  getPixelRatio(): number {
    return this.elements.wantedPixelRatio ?? devicePixelRatio;
  }

  /** `null` goes back to the device's. */
  setPixelRatio(pixelRatio: number | null): void {
    this.elements.wantedPixelRatio = pixelRatio ?? undefined;
    this.resize();
  }

  /** Takes the container's size. The map does so by itself unless `trackResize` is false. */
  resize(data?: object): this {
    this.elements.fit();
    this.scene.camera.resize(this.elements.width, this.elements.height);
    this.triggerRepaint();
    if (this.isMoving()) return this.fire('resize', data);
    return this.fire('movestart', data)
      .fire('move', data)
      .fire('resize', data)
      .fire('moveend', data);
  }
}
