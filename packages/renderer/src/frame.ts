import type { BuildingMesh } from '@alpenglow/buildings';
import type { HeightField, ShadeMap } from '@alpenglow/elevation';
import type { TileId, View } from '@alpenglow/projection';
import type { Properties, ResolvedEnvironment, StyleLayer } from '@alpenglow/style';
import type { FeatureTable, GroundMesh, Placement, RowPaint } from '@alpenglow/tiles';
import type { TileIndex } from './tile-index.ts';

/** A style layer and its rows of the layer table. It lasts as long as its meshes stay valid. */
export interface SceneLayer {
  style: StyleLayer;
  rows: RowPaint[];
  /** The emissive strength that the layer has unless it states one. */
  defaultEmissive: number;
}

/** What a worker makes of a vector tile. */
export interface TileMeshes {
  ground?: GroundMesh;
  buildings?: BuildingMesh;
  features?: FeatureTable;
}

export interface TileContent extends TileMeshes {
  /** The layers that the meshes were built for, by id. They may since have been replaced. */
  layers?: ReadonlyMap<string, SceneLayer>;
  /** A raster tile's picture, premultiplied. */
  image?: ImageBitmap;
}

export type PlacedTile = Placement<TileContent>;

/** One source's tiles. All layers of the source share the record. */
export interface SourceTiles {
  visible: readonly PlacedTile[];
  /** The visible tiles, and those off screen whose buildings can shade the view. */
  casters: readonly PlacedTile[];
}

export interface FrameLayer {
  layer: SceneLayer;
  tiles: SourceTiles;
}

export interface StyleImage {
  width: number;
  height: number;
  pixelRatio: number;
  /** RGBA, not premultiplied. */
  data: Uint8Array | Uint8ClampedArray;
}

export interface FrameTerrain {
  field: HeightField;
  exaggeration: number;
  /** The DEM tiles that came or went since the last frame. */
  changed: readonly TileId[];
  shade: TileIndex<ShadeMap>;
  /** True while the first DEM tiles are on their way. */
  isAwaited: boolean;
}

/** Everything that one frame shows. Passes read it and never change it. */
export interface Frame {
  view: View;
  /** Device pixels per CSS pixel. */
  pixelRatio: number;
  worldCopies: boolean;
  /** The layers that show at this zoom, bottom first. */
  layers: readonly FrameLayer[];
  images: ReadonlyMap<string, StyleImage>;
  imageNames: string[];
  /** The style's root `light`, which shades extrusions while there is no sun. */
  rootLight: Properties;
  /** Changes whenever the style or its images do. */
  revision: number;
  terrain: FrameTerrain | undefined;
  environment: ResolvedEnvironment;
  /** Decides how much baking a frame may do. */
  activity: 'moving' | 'loading' | 'resting';
}
