import type { EnvironmentPatch, StyleSpecification } from '@alpenglow/style';
import type { RequestTransform } from '@alpenglow/tiles';
import type { CameraOptions } from '../camera/camera-options.ts';
import type { CameraLimits } from '../camera/constrain.ts';
import type { GestureOptions } from '../gestures/attach-gestures.ts';
import type { LabelOptions } from '../labels/labels.ts';

export interface MapOptions
  extends
    Pick<CameraOptions, 'center' | 'zoom' | 'bearing' | 'pitch' | 'roll' | 'elevation'>,
    Partial<CameraLimits>,
    GestureOptions,
    LabelOptions {
  /** An element, or its id. */
  container: HTMLElement | string;
  /** A style, or its URL. */
  style?: StyleSpecification | string;
  /** The sun, and the light, shadows, sky and fog that go with it. */
  environment?: EnvironmentPatch;
  /** False turns every gesture off. */
  interactive?: boolean;
  /** The device's by default. */
  pixelRatio?: number;
  /** Whether the map follows its container's size. True by default. */
  trackResize?: boolean;
  canvasContextAttributes?: WebGLContextAttributes;
  transformRequest?: RequestTransform;
}
