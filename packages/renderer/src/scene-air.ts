import { Atmosphere, loadCustomShaders, needsCustomShaders } from '@alpenglow/fog-sky';
import type { CustomShaders } from '@alpenglow/fog-sky';
import type { Uniforms } from '@alpenglow/gl';
import type { Context } from './context.ts';
import type { Frame } from './frame.ts';

/** The sky and the fog, built in or custom. */
export class SceneAir {
  readonly #context: Context;
  #atmosphere: Atmosphere | undefined;
  #custom: typeof CustomShaders | 'loading' | 'failed' | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Gives the fog's uniforms. */
  update({ view, environment }: Frame): Uniforms | undefined {
    const context = this.#context;
    const { sun, light, sky, fog } = environment;
    if (!sky && !fog && !this.#atmosphere) return undefined;
    const atmosphere = (this.#atmosphere ??= new Atmosphere(context.gpu));
    const { center, zoom } = view.camera;
    const options = { view, center, sun, light, sky, fog };
    if (needsCustomShaders(environment)) {
      context.customShaders ??= this.#createCustom();
    } else {
      context.customShaders?.destroy();
      context.customShaders = undefined;
    }
    const custom = context.customShaders;
    if (!custom) {
      atmosphere.update(options);
      return fog ? atmosphere.fogUniforms : undefined;
    }
    const { eye, surface } = view;
    const { x, y, metresPerWorld: metres } = surface;
    const anchor: [number, number, number] = [x + eye[0] / metres, y - eye[1] / metres, metres];
    custom.update({ ...options, zoom, anchor }, atmosphere);
    return { ...atmosphere.fogUniforms, ...custom.uniforms };
  }

  drawSky(): void {
    this.#atmosphere?.drawSky(this.#context.customShaders);
  }

  #createCustom(): CustomShaders | undefined {
    const { onError } = this.#context;
    // A listener must not run in the middle of a frame.
    const report = (error: Error): void => queueMicrotask(() => onError(error));
    if (typeof this.#custom === 'function') return new this.#custom(this.#context.gpu, report);
    if (!this.#custom) {
      this.#custom = 'loading';
      loadCustomShaders().then(
        (loaded) => (this.#custom = loaded),
        (cause: Error) => {
          this.#custom = 'failed';
          onError(new Error(`The custom sky and fog code did not load: ${cause.message}`));
        },
      );
    }
    if (this.#custom === 'loading') this.#context.isAnimating = true;
    return undefined;
  }
}
