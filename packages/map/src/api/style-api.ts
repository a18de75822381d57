import { patchEnvironment, validateStyle } from '@alpenglow/style';
import type {
  EnvironmentPatch,
  ProjectionSpecification,
  ResolvedEnvironment,
  StyleSpecification,
  TerrainSpecification,
} from '@alpenglow/style';
import type { Host } from '../host.ts';
import { CameraApi } from './camera-api.ts';

/** The part of `Map` that holds the style and the environment. */
export abstract class StyleApi extends CameraApi {
  protected abstract readonly host: Host;
  protected styleStatus: 'none' | 'loading' | 'loaded' | 'failed' = 'none';
  #request: AbortController | undefined;

  /** Loads a style, or the one at a URL. Sources and layers that stay the same keep their tiles. */
  setStyle(style: StyleSpecification | string | null): this {
    this.#request?.abort();
    if (style === null) {
      this.styleStatus = 'none';
      this.#show(undefined);
    } else {
      this.#request = new AbortController();
      void this.#load(style, this.#request.signal);
    }
    return this;
  }

  /** A copy of the style in force, which lacks the parts that did not validate. */
  getStyle(): StyleSpecification | undefined {
    return this.styleStatus === 'loaded' ? structuredClone(this.scene.style) : undefined;
  }

  isStyleLoaded(): boolean {
    return this.styleStatus === 'loaded' && !this.scene.isLoading;
  }

  setTerrain(terrain: TerrainSpecification | null): this {
    return this.edit({ terrain: terrain ?? undefined });
  }

  getTerrain(): TerrainSpecification | null {
    return structuredClone(this.scene.style.terrain) ?? null;
  }

  setProjection(projection: ProjectionSpecification): this {
    return this.edit({ projection });
  }

  getProjection(): ProjectionSpecification | undefined {
    return structuredClone(this.scene.style.projection);
  }

  /** Merges by key, and `null` resets one. A bad value throws, and changes nothing. */
  setEnvironment(patch: EnvironmentPatch | null): this {
    this.scene.environment = patchEnvironment(this.scene.environment, patch);
    this.triggerRepaint();
    return this;
  }

  /** The values in force at the map's centre. */
  getEnvironment(): ResolvedEnvironment {
    return structuredClone(this.scene.resolveEnvironment());
  }

  /** Applies new root values if they are valid, and else reports why not. */
  protected edit(values: Partial<StyleSpecification>): this {
    if (this.styleStatus !== 'loaded') throw new Error('Style is not done loading.');
    const changes = JSON.parse(JSON.stringify(values)) as Partial<StyleSpecification>;
    const { errors } = validateStyle({ version: 8, sources: {}, layers: [], ...changes });
    for (const error of errors) this.host.onError(error);
    if (errors.length > 0) return this;
    const kept = Object.entries(this.scene.style).filter(([key]) => !(key in values));
    this.#show({ ...(Object.fromEntries(kept) as StyleSpecification), ...changes });
    return this;
  }

  protected abstract onStyleLoad(style: StyleSpecification): void;

  #show(style: StyleSpecification | undefined): void {
    this.scene.setStyle(style);
    this.triggerRepaint();
  }

  async #load(input: StyleSpecification | string, signal: AbortSignal): Promise<void> {
    const hadStyle = this.scene.style.layers.length > 0;
    this.styleStatus = 'loading';
    let style: StyleSpecification | undefined;
    try {
      // Even an object waits, so that the caller can add its listeners first.
      const json = await (typeof input === 'string'
        ? this.host.loader.json<StyleSpecification>({ url: input, kind: 'Style', signal })
        : copyOf(input));
      if (signal.aborted) return;
      const checked = validateStyle(json);
      for (const error of checked.errors) this.host.onError(error);
      style = checked.style;
    } catch (error) {
      if (!signal.aborted) this.host.onError(error as Error);
    }
    if (signal.aborted) return;
    this.styleStatus = style || hadStyle ? 'loaded' : 'failed';
    if (!style) return this.triggerRepaint();
    this.#show(style);
    this.onStyleLoad(style);
  }
}

/** As JSON has it: no proxies of a UI framework, and no keys with `undefined` values. */
async function copyOf(style: StyleSpecification): Promise<StyleSpecification> {
  return JSON.parse(JSON.stringify(style));
}
