import type { TileId } from '@alpenglow/projection';
import type { CustomLayerInterface } from '@alpenglow/renderer';
import type {
  FilterSpecification,
  LayerInput,
  LayerSpecification,
  SourceInput,
  SourceSpecification,
} from '@alpenglow/style';
import { copyOf, copySource } from '../scene/copy-style.ts';
import type { CanvasSourceSpecification } from '../sources/canvas-source.ts';
import type { AnySource } from '../sources/source-list.ts';
import { ImageApi } from './image-api.ts';

/** A layer may bring its own source, which then takes the layer's id. */
export type AddLayerObject =
  | LayerInput
  | (Omit<LayerSpecification, 'source'> & { source: SourceSpecification })
  | CustomLayerInterface;

type Layer = LayerSpecification & {
  source?: string;
  'source-layer'?: string;
  filter?: FilterSpecification;
};
type Section = 'paint' | 'layout';

/** The part of `Map` that adds, changes and removes sources and layers. */
export abstract class StyleApi extends ImageApi {
  /** Runs an app's own use of the map's context. */
  protected abstract withContext(action: (gl: WebGL2RenderingContext) => void): void;

  addSource(id: string, source: SourceInput | CanvasSourceSpecification): this {
    if (!this.removal.signal.aborted) this.document.begin();
    const { sources } = this.document.json;
    if (Object.hasOwn(sources, id)) throw new Error(`Source "${id}" already exists.`);
    const added = { [id]: copySource(source as SourceSpecification) };
    if (this.document.accepts({ sources: added }))
      this.document.update({ sources: { ...sources, ...added } });
    return this;
  }

  removeSource(id: string): this {
    const { sources, layers, terrain } = this.document.json;
    if (!Object.hasOwn(sources, id)) throw new Error(`There is no source "${id}".`);
    const user = (layers as Layer[]).find(({ source }) => source === id);
    if (user)
      return this.refuse(`Source "${id}" cannot be removed while layer "${user.id}" uses it.`);
    const { [id]: _removed, ...rest } = sources;
    this.document.update({ sources: rest, terrain: terrain?.source === id ? undefined : terrain });
    return this;
  }

  getSource<Source extends AnySource = AnySource>(id: string): Source | undefined {
    return this.scene.sources.get(id) as Source | undefined;
  }

  isSourceLoaded(id: string): boolean {
    const source = this.getSource(id);
    if (!source) this.refuse(`There is no source "${id}".`);
    return source !== undefined && !source.isLoading;
  }

  /** Fetches a source's tiles again: these, or all of them. */
  refreshTiles(id: string, tiles?: TileId[]): void {
    const source = this.getSource(id);
    if (!source) throw new Error(`There is no source "${id}".`);
    if ('refresh' in source) source.refresh(tiles);
  }

  /** Adds a layer under `beforeId`, or on top. */
  addLayer(input: AddLayerObject, beforeId?: string): this {
    if (!this.removal.signal.aborted) this.document.begin();
    const { id } = input;
    const { layers } = this.document.json;
    if (this.#find(id)) return this.refuse(`Layer "${id}" already exists.`);
    const index = this.#indexUnder(layers, beforeId);
    if (index < 0) return this;
    if (input.type === 'custom') {
      if (typeof input.render !== 'function')
        return this.refuse(`Layer "${id}" has no render method.`);
      this.scene.customLayers.set(id, input);
      this.document.update({ layers: layers.toSpliced(index, 0, { id, type: 'custom' } as never) });
      this.withContext((gl) => input.onAdd?.(this, gl));
      return this;
    }
    const { source } = input as { source?: unknown };
    const hasOwnSource = typeof source === 'object';
    if (hasOwnSource) this.addSource(id, source as SourceSpecification);
    const layer = copyOf(hasOwnSource ? { ...input, source: id } : input) as Layer;
    if (this.document.acceptsLayer(layer))
      this.document.update({ layers: layers.toSpliced(index, 0, layer) });
    return this;
  }

  /** Moves a layer to just under `beforeId`, or to the top. */
  moveLayer(id: string, beforeId?: string): this {
    const layer = this.#require(id);
    if (!layer || id === beforeId) return this;
    const rest = this.document.json.layers.filter((other) => other !== layer);
    const index = this.#indexUnder(rest, beforeId);
    if (index >= 0) this.document.update({ layers: rest.toSpliced(index, 0, layer) });
    return this;
  }

  removeLayer(id: string): this {
    const layer = this.#require(id);
    if (!layer) return this;
    const custom = this.scene.customLayers.get(id);
    this.scene.customLayers.delete(id);
    this.document.update({ layers: this.document.json.layers.filter((other) => other !== layer) });
    if (custom) this.withContext((gl) => custom.onRemove?.(this, gl));
    return this;
  }

  /** A copy of a layer. Like MapLibre's, it also has `sourceLayer` and `visibility`. */
  getLayer(id: string): (Layer & { sourceLayer?: string; visibility?: unknown }) | undefined {
    const layer = copyOf(this.#find(id));
    return (
      layer && {
        ...layer,
        sourceLayer: layer['source-layer'],
        visibility: layer.layout?.visibility,
      }
    );
  }

  getLayersOrder(): string[] {
    return this.scene.style.layers.map(({ id }) => id);
  }

  setLayerZoomRange(id: string, minzoom: number | null, maxzoom: number | null): this {
    return this.#change(id, (layer) => ({
      minzoom: minzoom ?? layer.minzoom,
      maxzoom: maxzoom ?? layer.maxzoom,
    }));
  }

  setFilter(id: string, filter?: FilterSpecification | null): this {
    return this.#change(id, () => ({ filter: filter ?? undefined }));
  }

  getFilter(id: string): FilterSpecification | undefined {
    return copyOf(this.#require(id)?.filter);
  }

  setPaintProperty(id: string, name: string, value: unknown): this {
    return this.#setProperty(id, 'paint', name, value);
  }

  getPaintProperty(id: string, name: string): unknown {
    return this.#getProperty(id, 'paint', name);
  }

  setLayoutProperty(id: string, name: string, value: unknown): this {
    return this.#setProperty(id, 'layout', name, value);
  }

  getLayoutProperty(id: string, name: string): unknown {
    return this.#getProperty(id, 'layout', name);
  }

  protected removeCustomLayers(): void {
    for (const id of Array.from(this.scene.customLayers.keys())) this.removeLayer(id);
  }

  #find(id: string): Layer | undefined {
    return this.scene.style.layers.find((layer) => layer.id === id);
  }

  #require(id: string): Layer | undefined {
    const layer = this.document.json.layers.find((each) => each.id === id);
    if (!layer) this.refuse(`There is no layer "${id}".`);
    return layer;
  }

  #indexUnder(layers: readonly Layer[], beforeId: string | undefined): number {
    return beforeId ? layers.indexOf(this.#require(beforeId)!) : layers.length;
  }

  #getProperty(id: string, section: Section, name: string): unknown {
    return copyOf((this.#require(id)?.[section] as Record<string, unknown> | undefined)?.[name]);
  }

  #setProperty(id: string, section: Section, name: string, value: unknown): this {
    return this.#change(id, (layer) => ({
      [section]: { ...layer[section], [name]: value ?? undefined },
    }));
  }

  #change(id: string, changesTo: (layer: Layer) => object): this {
    const old = this.#require(id);
    if (!old) return this;
    const layer = copyOf({ ...old, ...changesTo(old) });
    if (JSON.stringify(layer) === JSON.stringify(old)) return this;
    if (this.scene.customLayers.has(id) || this.document.acceptsLayer(layer)) {
      this.document.update({
        layers: this.document.json.layers.map((each) => (each === old ? layer : each)),
      });
    }
    return this;
  }
}
