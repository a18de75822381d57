import { defaultState, validateStyle } from '@alpenglow/style';
import type { GlobalState, LayerSpecification, StyleSpecification } from '@alpenglow/style';
import type { Host } from '../host.ts';
import { copyOf, copyStyle } from './copy-style.ts';
import type { Scene } from './scene.ts';

export type StyleStatus = 'none' | 'loading' | 'loaded' | 'failed';

export interface StyleOptions {
  /** False starts afresh, and drops custom layers and added images too. */
  diff?: boolean;
  /** Values of global state, over the style's defaults. */
  globalState?: GlobalState;
  /** Accepted for MapLibre's sake. Every style is checked. */
  validate?: boolean;
  transformStyle?: (
    previous: StyleSpecification | undefined,
    next: StyleSpecification,
  ) => StyleSpecification;
}

export interface StyleHooks {
  /** The style is about to be dropped whole. */
  onReset(): void;
  onLoading(): void;
  onLoad(style: StyleSpecification): void;
  onChange(): void;
}

const isCustom = ({ type }: { type: string }): boolean => type === 'custom';

/** A map's style as JSON: loads it, checks every edit, and hands each sound version to the scene. */
export class StyleDocument {
  status: StyleStatus = 'none';
  url: string | null = null;
  /** The map's own options, for each style that does not state them. */
  defaults: StyleOptions = {};
  readonly #scene: Scene;
  readonly #host: Host;
  readonly #hooks: StyleHooks;
  #request: AbortController | undefined;
  #hasStyle = false;

  constructor(scene: Scene, host: Host, hooks: StyleHooks) {
    this.#scene = scene;
    this.#host = host;
    this.#hooks = hooks;
  }

  /** The style in force, to edit. Custom layers hold a place in it. */
  get json(): StyleSpecification {
    if (!this.#hasStyle) throw new Error('Style is not done loading.');
    return this.#scene.style;
  }

  /** A copy, as a style file would have it. */
  serialize(): StyleSpecification | undefined {
    if (!this.#hasStyle) return undefined;
    const sources = this.#scene.sources.all().map((source) => [source.id, source.serialize()]);
    return copyStyle({
      ...this.json,
      sources: Object.fromEntries(sources),
      layers: this.json.layers.filter((layer) => !isCustom(layer)),
    });
  }

  async load(input: StyleSpecification | string | null, options: StyleOptions = {}): Promise<void> {
    const {
      transformStyle = this.defaults.transformStyle,
      globalState = this.defaults.globalState,
    } = options;
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    this.url = typeof input === 'string' ? input : null;
    if (input === null || options.diff === false) this.#reset();
    if (input === null) return;
    this.status = 'loading';
    if (!this.#hasStyle) queueMicrotask(() => signal.aborted || this.#hooks.onLoading());
    let style: StyleSpecification | undefined;
    try {
      let json =
        typeof input === 'string'
          ? await this.#host.loader.json<StyleSpecification>({ url: input, kind: 'Style', signal })
          : copyStyle(input);
      // The first style waits, so that the caller can add its listeners.
      if (!this.#hasStyle) await Promise.resolve();
      if (signal.aborted) return;
      if (transformStyle) json = copyStyle(transformStyle(this.serialize(), json));
      style = this.#check(json);
    } catch (error) {
      await Promise.resolve();
      if (!signal.aborted) this.#host.onError(error as Error);
    }
    if (signal.aborted) return;
    this.#hasStyle ||= style !== undefined;
    this.status = this.#hasStyle ? 'loaded' : 'failed';
    if (style) {
      const state = { ...this.#stateAfter(style), ...copyOf(globalState) };
      this.#scene.setStyle(this.#withCustomLayers(style), state);
    }
    this.#hooks.onChange();
    if (style) this.#hooks.onLoad(style);
  }

  /** Gives a map that has no style an empty one, to add to. */
  begin(): void {
    if (this.status !== 'none') return;
    this.status = 'loaded';
    this.#hasStyle = true;
    this.#scene.setStyle(undefined, copyOf(this.defaults.globalState));
  }

  /** Replaces root values, and removes those that are undefined. */
  update(values: Partial<StyleSpecification>): void {
    const entries = Object.entries({ ...this.json, ...values }).filter(
      ([, value]) => value !== undefined,
    );
    this.#scene.setStyle(Object.fromEntries(entries) as StyleSpecification);
    this.#hooks.onChange();
  }

  setState(key: string, value: unknown): void {
    const state = {
      ...this.#scene.globalState,
      [key]: copyOf(value) ?? defaultState(this.json)[key] ?? null,
    };
    this.#scene.setStyle(this.json, state);
    this.#hooks.onChange();
  }

  /** Whether these parts of a style are valid together. If not, it reports why. */
  accepts(parts: Partial<StyleSpecification>): boolean {
    const { errors } = validateStyle({ version: 8, sources: {}, layers: [], ...parts });
    for (const error of errors) this.#host.onError(error);
    return errors.length === 0;
  }

  acceptsLayer(layer: LayerSpecification): boolean {
    const { sources, glyphs } = this.json;
    const id = (layer as { source?: string }).source!;
    const own = Object.hasOwn(sources, id) ? { [id]: sources[id] } : {};
    return this.accepts({ ...(glyphs && { glyphs }), sources: own, layers: [layer] });
  }

  #check(json: StyleSpecification): StyleSpecification | undefined {
    const { style, errors } = validateStyle(json);
    for (const error of errors) this.#host.onError(error);
    return style;
  }

  #reset(): void {
    this.#hooks.onReset();
    this.status = 'none';
    this.#hasStyle = false;
    this.#scene.setStyle(undefined, {});
    this.#hooks.onChange();
  }

  /** What the app has set outlives a new style, unless that style changes the defaults. */
  #stateAfter(style: StyleSpecification): Record<string, unknown> {
    const state = this.#scene.globalState;
    const isSame = JSON.stringify(style.state) === JSON.stringify(this.#scene.style.state);
    return isSame ? state : { ...state, ...defaultState(style) };
  }

  /** No style file can name a custom layer, so each stays under the layer that it was under. */
  #withCustomLayers(style: StyleSpecification): StyleSpecification {
    const layers = [...style.layers];
    let index = layers.length;
    for (const layer of this.#scene.style.layers.toReversed()) {
      const found = layers.findIndex(({ id }) => id === layer.id);
      if (found >= 0) index = found;
      else if (isCustom(layer)) layers.splice(index, 0, layer);
    }
    return { ...style, layers };
  }
}
