import type { BuildingMesh } from '@alpenglow/buildings';
import type { Dem } from '@alpenglow/elevation';
import type { StyleLayer } from '@alpenglow/style';
import type {
  DrawnFeatures,
  FeatureTable,
  GroundMesh,
  Placement,
  PointMesh,
  RaisedMesh,
  RowPaint,
} from '@alpenglow/tiles';
import type { TileBridges } from './layers/bridge/bridge-frame.ts';
import type { CustomLayerInterface } from './layers/custom/custom-layer.ts';
import type { TileLabels } from './layers/symbol/label-frame.ts';

/** A style layer and its rows of the layer table. It lasts as long as its meshes stay valid. */
export interface SceneLayer {
  style: StyleLayer;
  firstRow: number;
  rows: RowPaint[];
  custom?: CustomLayerInterface;
  /** The emissive strength that the layer has unless it states one. */
  defaultEmissive: number;
}

/** What a worker makes of a vector tile. */
export interface TileMeshes {
  ground?: GroundMesh;
  points?: PointMesh;
  raised?: RaisedMesh;
  buildings?: BuildingMesh;
  bridges?: TileBridges;
  features?: FeatureTable;
  labels?: TileLabels;
  drawn?: DrawnFeatures;
}

/** One picture on four corners. */
export interface Overlay {
  /** `version` rises whenever the picture may have changed. */
  pixels: {
    picture: ImageBitmap | HTMLCanvasElement | OffscreenCanvas | HTMLVideoElement;
    version: number;
  };
  /** In Mercator, clockwise from the picture's top left. */
  xs: number[];
  ys: number[];
  box: [minX: number, minY: number, maxX: number, maxY: number];
  warp: 'auto' | 'perspective' | 'flat';
}

export interface TileContent extends TileMeshes {
  /** The layers that the meshes were built for, by id. They may since have been replaced. */
  layers?: ReadonlyMap<string, SceneLayer>;
  /** A raster tile's picture, premultiplied. */
  image?: ImageBitmap;
  dem?: Dem;
  overlay?: Overlay;
  /** Raised whenever the content is changed in place, so that cached pictures of it are redone. */
  revision?: number;
}

export type PlacedTile = Placement<TileContent>;

/** One source's tiles. All layers of the source share the record. */
export interface SourceTiles {
  visible: readonly PlacedTile[];
  /** The visible tiles, and those off screen whose buildings can shade the view. */
  casters: readonly PlacedTile[];
  /** Whether the source reads Z coordinates, which raises all its lines. */
  hasHeights?: boolean;
}
