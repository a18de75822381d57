import type { EnvironmentPatch, StyleInput } from '@alpenglow/style';
import type { RequestTransform } from '@alpenglow/tiles';
import type { CameraOptions } from '../camera/camera-options.ts';
import type { AutoFlattenOptions } from '../camera/flattening.ts';
import type { LimitOptions } from '../camera/limits.ts';
import type { CameraUpdateTransformFunction } from '../camera/motion.ts';
import type { LngLatBoundsLike } from '../geo/lng-lat-bounds.ts';
import type { GestureOptions } from '../gestures/switchboard.ts';
import type { LabelOptions } from '../labels/labels.ts';
import type { StyleOptions } from '../scene/style-document.ts';
import type { FitBoundsOptions } from './camera-api.ts';
import type { UiOptions } from './control-api.ts';

export interface MapOptions
  extends
    Pick<CameraOptions, 'center' | 'zoom' | 'bearing' | 'pitch' | 'roll' | 'elevation'>,
    LimitOptions,
    GestureOptions,
    UiOptions,
    LabelOptions {
  /** An element, or its id. */
  container: HTMLElement | string;
  /** A style, or its URL. */
  style?: StyleInput | string;
  /** The sun, and the light, shadows, sky and fog that go with it. */
  environment?: EnvironmentPatch;
  /** The first view fits these, whatever `center` and `zoom` say. */
  bounds?: LngLatBoundsLike;
  fitBoundsOptions?: FitBoundsOptions;
  centerClampedToGround?: boolean;
  transformCameraUpdate?: CameraUpdateTransformFunction | null;
  /** Whether moves skip their animation. The device's setting by default. */
  reduceMotion?: boolean;
  /** Flattens the terrain while its relief would not show. Off by default. */
  autoFlatten?: boolean | AutoFlattenOptions;
  /** The pixel ratio is lowered to keep within this; 4096 × 4096 by default. */
  maxCanvasSize?: [width: number, height: number];
  /** The device's by default. */
  pixelRatio?: number;
  /** Whether the map follows its container's size. True by default. */
  trackResize?: boolean;
  canvasContextAttributes?: WebGLContextAttributes;
  transformRequest?: RequestTransform;
  /** These apply to every style of the map, unless `setStyle` states its own. */
  transformStyle?: StyleOptions['transformStyle'];
  globalState?: StyleOptions['globalState'];
  /** Whether a tile is fetched again when its headers say that it has expired. True by default. */
  refreshExpiredTiles?: boolean;
  /** Lowers the number of tiles out of view that each source keeps. */
  maxTileCacheSize?: number | null;
}
