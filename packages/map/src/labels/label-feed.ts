import type { Dem } from '@alpenglow/elevation';
import type { Icon, LabelChanges, ShownTile } from '@alpenglow/labels';
import type { FrameLayer, StyleImage, TileContent } from '@alpenglow/renderer';
import type { Scene } from '../scene/scene.ts';
import { FeatureSource } from '../sources/feature-source.ts';
import type { LabelRequest } from '../worker/label-tasks.ts';
import type { Fonts } from './fonts.ts';
import { readsState } from './label-inputs.ts';
import { SpriteIds } from './sprite-ids.ts';

/** Tiles that the worker keeps laid out, beyond those in view. */
const SPARE_TILES = 64;
/** With its border, an icon must fit in the largest texture that nearly all GPUs have. */
export const MAX_ICON_SIDE = 4094;

export const fitsAtlas = ({ width, height }: StyleImage): boolean =>
  Math.max(width, height) <= MAX_ICON_SIDE;

/** Knows what the worker has been told, and tells it only what is new. */
export class LabelFeed {
  readonly sprites: SpriteIds = new SpriteIds();
  readonly #scene: Scene;
  /** Least recently shown first. */
  readonly #tiles = new Map<TileContent, number>();
  readonly #told = new Map<string, unknown>();
  #dems = new WeakSet<Dem>();
  #lastKey = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  next(
    layers: readonly FrameLayer[],
    fonts: Fonts,
  ): Pick<LabelRequest, 'changes' | 'tiles' | 'terrain'> {
    const { style, globalState: state, images, sources, terrain } = this.#scene;
    const changes: LabelChanges = { addedTiles: [], removedTiles: [], states: [] };
    if ([this.#isNew('layers', style.layers), this.#isNew('state', state)].includes(true)) {
      const specs = this.#scene.layers.map((layer) => layer.style.spec);
      changes.style = { layers: specs.filter(({ type }) => type === 'symbol'), state };
    }
    changes.areFontsNew = this.#isNew('fonts', fonts);
    changes.glyphs = fonts.arrived.splice(0).map(([font, char, bitmap]) => {
      if (!bitmap) return [font, char, null];
      const { data: _data, ...metrics } = bitmap;
      return [font, char, { ...metrics, id: this.sprites.idOf(bitmap) }];
    });
    if (this.#isNew('images', images.byName)) {
      changes.images = [...images.byName].flatMap(([name, image]) => {
        const { data: _data, ...shape } = image;
        return fitsAtlas(image) ? ({ ...shape, name, id: this.sprites.idOf(image) } as Icon) : [];
      });
    }

    const tiles = new Map<string, ShownTile[]>();
    let inUse = 0;
    for (const { layer, tiles: own } of layers) {
      const id = layer.style.spec.source!;
      if (tiles.has(id)) continue;
      tiles.set(id, this.#show(own, changes));
      inUse += tiles.get(id)!.length;
      const source = sources.get(id);
      const isRead = layers.some((other) => other.tiles === own && readsState(other));
      if (!isRead || !(source instanceof FeatureSource)) continue;
      const isNew = [
        this.#isNew(`source ${id}`, source),
        this.#isNew(`states ${id}`, source.stateRevision),
      ];
      if (isNew.includes(true)) changes.states!.push([id, source.allStates]);
    }
    for (const [content, key] of this.#tiles) {
      if (this.#tiles.size <= inUse + SPARE_TILES) break;
      this.#tiles.delete(content);
      changes.removedTiles!.push(key);
    }

    const dems = terrain?.tiles.map(({ id, dem }) => (this.#dems.has(dem) ? { id } : { id, dem }));
    this.#dems = new WeakSet(terrain?.tiles.map(({ dem }) => dem));
    return {
      changes,
      tiles,
      terrain: terrain && {
        tiles: dems!,
        exaggeration: terrain.heightScale(),
        decks: this.#scene.decks?.frame.heights,
      },
    };
  }

  #isNew(subject: string, value: unknown): boolean {
    const isNew = this.#told.get(subject) !== value;
    this.#told.set(subject, value);
    return isNew;
  }

  #show({ visible }: FrameLayer['tiles'], changes: LabelChanges): ShownTile[] {
    const shown = new Map<string, ShownTile>();
    for (const { id, area, data } of visible) {
      if (!data.labels) continue;
      let key = this.#tiles.get(data);
      if (!key) changes.addedTiles!.push([(key = ++this.#lastKey), id, data.labels]);
      this.#tiles.delete(data);
      this.#tiles.set(data, key);
      const copy = `${key} ${id.x}`;
      if (!shown.has(copy)) shown.set(copy, { key, id, areas: [] });
      shown.get(copy)!.areas.push(area);
    }
    return [...shown.values()];
  }
}
