import { DebugApi } from './debug-api.ts';

/** The release of MapLibre GL JS whose API this follows. Plugins choose their code by it. */
const API_VERSION = '6.24.0';

export function getVersion(): string {
  return API_VERSION;
}

/** The parts of MapLibre's `Map` that it does not document, but that wrappers depend on. */
export abstract class WrapperApi extends DebugApi {
  abstract redraw(): this;

  get version(): string {
    return API_VERSION;
  }

  /** There from `setStyle` on, and `_loaded` once sources and layers may be added. */
  get style(): { _loaded: boolean } | undefined {
    const { status } = this.document;
    return status === 'none' ? undefined : { _loaded: status === 'loaded' };
  }

  get _container(): HTMLElement {
    return this.elements.container;
  }

  /** A wrapper that recycles a map sets it, after moving the map's elements there. */
  set _container(container: HTMLElement) {
    this.elements.adopt(container);
  }

  _render(): this {
    return this.redraw();
  }

  _update(): this {
    this.triggerRepaint();
    return this;
  }
}
