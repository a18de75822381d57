import type { Frame } from '@alpenglow/renderer';
import { resolveEnvironment, type Environment, type StyleEnvironment } from '@alpenglow/style';

/** The light as a function of the sun. It stays the same function while its inputs do. */
export class LightCurve {
  #inputs: unknown[] = [];
  #curve!: Frame['lightUnder'];

  of({ light }: Environment, style: StyleEnvironment, exactZoom: number): Frame['lightUnder'] {
    const zoom = Math.round(exactZoom);
    const inputs = [light, style, zoom];
    if (inputs.some((input, index) => input !== this.#inputs[index])) {
      this.#inputs = inputs;
      const context = { center: [0, 0], zoom, style } as const;
      this.#curve = (sun) => resolveEnvironment({ sun, light }, context).light!;
    }
    return this.#curve;
  }
}
