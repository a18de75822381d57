import { mix } from '@alpenglow/lighting';
import { WORLD_PIXELS, latAt, type Padding } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import { anchorAt, anchorOnGround } from './anchor.ts';
import { readPlace, readPoint } from './camera-options.ts';
import type { CameraOptions, FullCamera, PointLike } from './camera-options.ts';
import type { CameraState } from './camera-state.ts';
import { squareY, zoomAtLatitude } from './constrain.ts';
import { turnAboutEye } from './eye.ts';

export interface RouteOptions extends CameraOptions {
  /** Where `center` ends up, in pixels from the map's centre. */
  offset?: PointLike;
  /** A place that stays where it is on the screen. It overrules `center`. */
  around?: LngLatLike;
}

/** The cameras between the one that shows and the one that options ask for. */
export class Route {
  readonly from: FullCamera;
  readonly to: FullCamera;
  /** How many zoom levels larger the ground ends up. */
  readonly zoomBy: number;
  /** In pixels at the start. */
  readonly distance: number;
  readonly #isRound: boolean;
  readonly #lngBy: number;
  readonly #hold: ((camera: FullCamera) => FullCamera) | undefined;

  /** Throws on a bad option. */
  constructor(state: CameraState, options: RouteOptions) {
    const { view } = state;
    const from = (this.from = view.camera);
    const offset = readPoint('offset', options.offset ?? [0, 0]);
    let to = state.resolve(options, from);
    to = { ...state.constrain(to), center: to.center };
    const { renderWorldCopies, maxBounds } = state.limits;
    this.#isRound = view.curvature > 0 || state.curvatureAt(0) > 0;
    const wraps = this.#isRound || (renderWorldCopies && !maxBounds);
    const copies = wraps ? Math.round((to.center[0] - from.center[0]) / 360) : 0;
    to.center = [to.center[0] - 360 * copies, to.center[1]];
    if (options.around != null) {
      const held = state.locate(readPlace('around', options.around));
      const pixel = new Point(...view.project(...held));
      to = anchorOnGround(state, { ...to, center: from.center }, held, pixel);
      this.#hold = (camera) => anchorAt(state, camera, held, pixel);
    } else if (offset.mag()) {
      const pixel = offset.add(new Point(...view.centerPoint));
      const held = state.locate(options.center == null ? state.unproject(pixel) : to.center);
      to = anchorOnGround(state, to, held, offset.add(new Point(...state.viewOf(to).centerPoint)));
      if (options.zoom == null) to = state.resolve({ ...to, zoom: undefined }, from);
    } else if (state.keepsEye(options)) {
      this.#hold = (camera) => turnAboutEye(view, camera);
    }
    this.to = to = state.constrain(to);
    const lngBy = to.center[0] - from.center[0];
    this.#lngBy = this.#isRound ? wrapDegrees(lngBy) : lngBy;
    if (wraps) to.center = [wrapDegrees(to.center[0]), to.center[1]];
    this.zoomBy = this.#sizeOf(to) - this.#sizeOf(from);
    const flat = Math.hypot(this.#lngBy / 360, squareY(to.center[1]) - squareY(from.center[1]));
    this.distance = this.#isRound
      ? new LngLat(...from.center).distanceTo(new LngLat(...to.center)) / view.metresPerPixel
      : flat * WORLD_PIXELS * 2 ** from.zoom;
  }

  /** The camera with its angles `share` of the way, and its centre `covered` of the way. */
  at(share: number, covered: number, zoomBy: number, elevation: number): FullCamera {
    const { from, to } = this;
    const [fromLat, toLat] = [from.center[1], to.center[1]];
    const lat = this.#isRound
      ? Math.max(-90, Math.min(90, mix(fromLat, toLat, covered)))
      : latAt(mix(squareY(fromLat), squareY(toLat), covered));
    const turn = (key: 'bearing' | 'roll'): number =>
      from[key] + wrapDegrees(to[key] - from[key]) * share;
    const padding = { ...from.padding };
    for (const side of Object.keys(padding) as (keyof Padding)[]) {
      padding[side] = Math.max(0, mix(padding[side], to.padding[side], share));
    }
    const camera: FullCamera = {
      center: [from.center[0] + this.#lngBy * covered, lat],
      zoom: this.#sizeOf(from) + zoomBy + (this.#isRound ? zoomAtLatitude(lat) : 0),
      bearing: turn('bearing'),
      pitch: mix(from.pitch, to.pitch, share),
      roll: turn('roll'),
      fov: mix(from.fov, to.fov, share),
      elevation,
      padding,
    };
    return this.#hold?.(camera) ?? camera;
  }

  /** The zoom, less what it owes to the latitude on a sphere. */
  #sizeOf({ zoom, center }: FullCamera): number {
    return this.#isRound ? zoom - zoomAtLatitude(center[1]) : zoom;
  }
}
