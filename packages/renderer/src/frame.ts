import type { HeightField, ShadeMap } from '@alpenglow/elevation';
import type { Light, Sun } from '@alpenglow/lighting';
import type { TileId, View } from '@alpenglow/projection';
import type { Properties, ResolvedEnvironment } from '@alpenglow/style';
import type { FrameDecks } from './layers/bridge/bridge-frame.ts';
import type { Stands } from './layers/extrusion/stands.ts';
import type { LabelFrame } from './layers/symbol/label-frame.ts';
import type { SkyObjects } from './sky-objects/sky-objects.ts';
import type { SceneLayer, SourceTiles } from './tile-content.ts';
import type { TileIndex } from './tile-index.ts';

export type * from './tile-content.ts';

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
  /** Raised when `data` is replaced by other pixels of the same size. */
  version?: number;
  sdf?: boolean;
  stretchX?: [number, number][];
  stretchY?: [number, number][];
  content?: [number, number, number, number];
  textFitWidth?: string;
  textFitHeight?: string;
}

export interface FrameTerrain {
  field: HeightField;
  exaggeration: number;
  /** The DEM tiles that came or went since the last frame. */
  changed: readonly TileId[];
  shade: TileIndex<ShadeMap>;
  /** The app's GLSL, which defines `vec3 surfaceColor(Ground ground)`. */
  shader: string | undefined;
  /** True while the first DEM tiles are on their way. */
  isAwaited: boolean;
  /** Tiles with no heights yet, not even coarse ones. Ground shown there would only have to jump. */
  gaps: readonly TileId[];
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
  /** The style's root `sky`, if it has one. It shows while the environment has no sky. */
  rootSky: Properties | undefined;
  labels: LabelFrame | undefined;
  /** Changes whenever the style or its images do. */
  revision: number;
  terrain: FrameTerrain | undefined;
  stands: Stands;
  /** While there is terrain, and a layer that spans it. */
  decks: FrameDecks | undefined;
  environment: ResolvedEnvironment;
  /** The light that another sun would give. A new function stands for a new answer. */
  lightUnder: (sun: Sun) => Light;
  skyObjects: SkyObjects | undefined;
  /** Decides how much baking a frame may do. */
  activity: 'moving' | 'loading' | 'resting';
}
