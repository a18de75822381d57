import type { TileId } from '@alpenglow/projection';
import type { Scope, StyleLayer } from '@alpenglow/style';
import type { SourceTile } from '../features/source-tile.ts';
import type { TileFeature } from '../features/tile-feature.ts';
import { FeatureTableBuilder } from '../paint/feature-table.ts';
import type { RareMeshers } from './load-rare-meshers.ts';
import { TileWindow } from './tile-window.ts';

type Square = TileWindow['sourceSquare'];

/** What the meshers of one tile share. */
export class TileJob {
  readonly zoom: number;
  readonly window: TileWindow;
  /** Whether dashes start afresh in this tile, as MapLibre's do in one cut from a vector tile. */
  restartsDashes = false;
  /** Whether the source reads Z coordinates. */
  hasHeights = false;
  /** Code that few styles need. Set it when a layer does. */
  rare: RareMeshers | undefined;
  roundRing: ((ring: number[], distance: number, square: Square) => number[]) | undefined;
  readonly table: FeatureTableBuilder = new FeatureTableBuilder();
  readonly #source: SourceTile;
  readonly #images: string[];

  /** `tile` is the source tile, or a part of it past the source's last zoom. */
  constructor(source: SourceTile, tile: TileId, images: string[] = []) {
    this.zoom = tile.z;
    this.window = new TileWindow(source.id, tile);
    this.#source = source;
    this.#images = images;
  }

  scopeOf(feature?: TileFeature): Scope {
    const tile = this.#source.id as Scope['tile'];
    return { zoom: this.zoom, feature, tile, images: this.#images };
  }

  /** The features of a layer, in drawing order. */
  featuresOf(layer: StyleLayer): readonly TileFeature[] {
    if (!layer.showsInTile(this.zoom)) return [];
    const features = this.#source.select(layer, this.zoom);
    const sortKey = `${layer.type}-sort-key`;
    if (!layer.stated(sortKey)) return features;
    return features
      .map((feature) => ({ feature, key: layer.value(sortKey, this.scopeOf(feature)) ?? 0 }))
      .sort((a, b) => a.key - b.key)
      .map(({ feature }) => feature);
  }
}
