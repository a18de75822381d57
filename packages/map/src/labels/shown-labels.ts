import { findHits, type FadeClock, type Hit, type Placement } from '@alpenglow/labels';
import type { FrameLayer, LabelAtlas, LabelFrame, SceneLayer } from '@alpenglow/renderer';
import type { SpriteIds } from './sprite-ids.ts';

const NO_TILES = { visible: [], casters: [] };

/** The latest placement, and the clock of its fades. */
export class ShownLabels {
  /** Milliseconds. */
  fadeDuration = 0;
  #placement: Placement | undefined;
  #slots: LabelAtlas['slots'][number][] = [];
  #overlay: LabelFrame['overlay'];
  #shownAt = -Infinity;
  #settled = 0;

  get isEmpty(): boolean {
    return !this.#placement?.mesh.layers.size;
  }

  get isFading(): boolean {
    return Boolean(this.#placement?.mesh.isFading) && this.clock.running < 1;
  }

  get clock(): FadeClock {
    const fades = this.fadeDuration > 0;
    const running = fades ? (performance.now() - this.#shownAt) / this.fadeDuration : 1;
    return { settled: this.#settled, running: Math.min(running, 1), fades };
  }

  show(placement: Placement, sprites: SpriteIds, overlay: LabelFrame['overlay']): void {
    if (placement.atlas.isNew) this.#slots = [];
    for (const [id, x, y] of placement.atlas.added) {
      const pixels = sprites.pixelsOf(id);
      if (pixels) this.#slots.push({ x, y, pixels });
    }
    this.#placement = placement;
    this.#overlay = overlay;
    this.#settled = this.clock.running;
    if (this.fadeDuration > 0) this.#shownAt = performance.now();
  }

  frame(): LabelFrame | undefined {
    if (!this.#placement) return undefined;
    const { mesh, atlas } = this.#placement;
    const { settled, running } = this.clock;
    return {
      mesh,
      atlas: { width: atlas.width, height: atlas.height, slots: this.#slots },
      fade: [settled, running],
      overlay: this.#overlay,
    };
  }

  /** `visible`, and those of `all` that have just left their zoom range and are fading out. */
  withFading(visible: FrameLayer[], all: readonly SceneLayer[]): FrameLayer[] {
    const drawn = this.#placement?.mesh.layers;
    if (!drawn || !this.clock.fades) return visible;
    let missing = drawn.size;
    for (const { layer } of visible) missing -= Number(drawn.has(layer.style.id));
    if (missing === 0) return visible;
    const byLayer = new Map(visible.map((each) => [each.layer, each]));
    return all.flatMap((layer) => {
      const { id, type, spec } = layer.style;
      const isFading = type === 'symbol' && drawn.has(id) && layer.style.showsAt(spec.minzoom ?? 0);
      return byLayer.get(layer) ?? (isFading ? { layer, tiles: NO_TILES } : []);
    });
  }

  query(points: readonly [x: number, y: number][]): Hit[] {
    return findHits(this.#placement?.hits ?? [], points);
  }
}
