import { anchorOnGround } from '../camera/anchor.ts';
import { applyOptions, readNumber, readPlace, readPoint } from '../camera/camera-options.ts';
import type {
  CameraOptions,
  FullCamera,
  PaddingLike,
  PointLike,
} from '../camera/camera-options.ts';
import { lookAt, lookFrom, type Position } from '../camera/eye.ts';
import { cameraForBox, type CameraForBoundsOptions } from '../camera/fit.ts';
import { readBounds, snapZoom, stepZoom } from '../camera/limits.ts';
import type { CameraUpdateTransformFunction } from '../camera/motion.ts';
import { easeTo, flyTo } from '../camera/travel.ts';
import type { AnimationOptions, EaseToOptions, FlyToOptions } from '../camera/travel.ts';
import type { LngLatBoundsLike } from '../geo/lng-lat-bounds.ts';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import { ViewApi } from './view-api.ts';

export interface FitBoundsOptions extends FlyToOptions, CameraForBoundsOptions {
  /** Eases in a straight line, in place of a flight. */
  linear?: boolean;
}

export interface AnchoredCameraOptions {
  anchorLocation: LngLatLike;
  anchorScreenPoint: PointLike;
  zoom?: number;
}

type Placed = CameraOptions & { center: LngLat; zoom: number };

/** The part of `Map` that moves the camera. `data` is added to each event of the move. */
export abstract class CameraApi extends ViewApi {
  /** Within this many degrees of north, a turn snaps to it. */
  protected abstract get bearingSnap(): number;

  /** Moves the camera at once. What `options` leaves out stays as it is. */
  jumpTo(options: CameraOptions, data?: object): this {
    const zoom =
      options.zoom == null ? undefined : snapZoom(options.zoom, this.scene.camera.limits);
    this.motion.jumpTo({ ...options, zoom }, data);
    return this;
  }

  easeTo(options: EaseToOptions, data?: object): this {
    easeTo(this.motion, options, data);
    return this;
  }

  /** Zooms out, across and in. */
  flyTo(options: FlyToOptions, data?: object): this {
    flyTo(this.motion, options, data);
    return this;
  }

  /** Ends any animation where it is. */
  stop(): this {
    this.motion.stop();
    return this;
  }

  isMoving(): boolean {
    return this.motion.isMoving;
  }

  isZooming(): boolean {
    return this.motion.has('zoom');
  }

  isRotating(): boolean {
    return this.motion.has('rotate');
  }

  setTransformCameraUpdate(transform: CameraUpdateTransformFunction | null): void {
    this.motion.transformUpdate = transform;
  }

  setCenter(center: LngLatLike, data?: object): this {
    return this.jumpTo({ center }, data);
  }

  setZoom(zoom: number, data?: object): this {
    return this.jumpTo({ zoom }, data);
  }

  setBearing(bearing: number, data?: object): this {
    return this.jumpTo({ bearing }, data);
  }

  setPitch(pitch: number, data?: object): this {
    return this.jumpTo({ pitch }, data);
  }

  setRoll(roll: number, data?: object): this {
    return this.jumpTo({ roll }, data);
  }

  setPadding(padding: PaddingLike, data?: object): this {
    return this.jumpTo({ padding }, data);
  }

  setCenterElevation(elevation: number, data?: object): this {
    return this.jumpTo({ elevation }, data);
  }

  setVerticalFieldOfView(fov: number, data?: object): this {
    return this.jumpTo({ fov }, data);
  }

  panBy(offset: PointLike, options?: EaseToOptions, data?: object): this {
    const back = readPoint('offset', offset).mult(-1);
    return this.panTo(this.getCenter(), { offset: back, ...options }, data);
  }

  panTo(center: LngLatLike, options?: EaseToOptions, data?: object): this {
    return this.easeTo({ center, ...options }, data);
  }

  zoomTo(zoom: number, options?: EaseToOptions | null, data?: object): this {
    return this.easeTo({ zoom, ...options }, data);
  }

  zoomIn(options?: AnimationOptions, data?: object): this {
    return this.zoomTo(stepZoom(this.getZoom(), 1, this.scene.camera.limits), options, data);
  }

  zoomOut(options?: AnimationOptions, data?: object): this {
    return this.zoomTo(stepZoom(this.getZoom(), -1, this.scene.camera.limits), options, data);
  }

  rotateTo(bearing: number, options?: EaseToOptions, data?: object): this {
    return this.easeTo({ bearing, ...options }, data);
  }

  resetNorth(options?: EaseToOptions, data?: object): this {
    return this.rotateTo(0, { duration: 1000, ...options }, data);
  }

  resetNorthPitch(options?: AnimationOptions, data?: object): this {
    return this.resetNorth({ pitch: 0, roll: 0, ...options }, data);
  }

  snapToNorth(options?: AnimationOptions, data?: object): this {
    return Math.abs(this.getBearing()) < this.bearingSnap ? this.resetNorth(options, data) : this;
  }

  /** Nothing if the padding leaves no room. */
  cameraForBounds(
    bounds: LngLatBoundsLike,
    options: CameraForBoundsOptions = {},
  ): Placed | undefined {
    return cameraForBox(this.scene.camera, readBounds('bounds', bounds).toArray(), options);
  }

  fitBounds(bounds: LngLatBoundsLike, options: FitBoundsOptions = {}, data?: object): this {
    return this.#fit(this.cameraForBounds(bounds, options), options, data);
  }

  fitScreenCoordinates(
    p0: PointLike,
    p1: PointLike,
    bearing: number,
    options: FitBoundsOptions = {},
    data?: object,
  ): this {
    const { camera } = this.scene;
    const [a, b] = [p0, p1].map((point) => camera.unproject(readPoint('point', point)).toArray());
    if (camera.view.curvature) b[0] -= 360 * Math.round((b[0] - a[0]) / 360);
    return this.#fit(cameraForBox(camera, [a, b], { ...options, bearing }), options, data);
  }

  /** The camera that shows a place at a point of the screen. */
  calculateAnchoredCameraOptions(options: AnchoredCameraOptions): CameraOptions {
    const { camera } = this.scene;
    const start = camera.constrain(applyOptions(camera.view.camera, { zoom: options.zoom }));
    const held = camera.locate(readPlace('anchorLocation', options.anchorLocation));
    const pixel = readPoint('anchorScreenPoint', options.anchorScreenPoint);
    const { center, zoom } = camera.constrain(anchorOnGround(camera, start, held, pixel));
    return { center: new LngLat(...center), zoom };
  }

  /** The camera whose eye is at a place and an altitude above sea level. */
  calculateCameraOptionsFromCameraLngLatAltRotation(
    eye: LngLatLike,
    altitude: number,
    bearing: number,
    pitch: number,
    roll?: number,
  ): Placed {
    const position = readPosition('camera', eye, altitude);
    return { ...toOptions(lookFrom(this.scene.camera.view, position, { bearing, pitch })), roll };
  }

  /** The camera that looks from one point to another, which is on the ground by default. */
  calculateCameraOptionsFromTo(
    from: LngLatLike,
    altitudeFrom: number,
    to: LngLatLike,
    altitudeTo?: number,
  ): Placed {
    const { camera } = this.scene;
    const target = readPosition('to', to, altitudeTo ?? camera.heightUnder(readPlace('to', to)));
    return toOptions(lookAt(camera.view, readPosition('from', from, altitudeFrom), target));
  }

  #fit(camera: Placed | undefined, options: FitBoundsOptions, data?: object): this {
    if (!camera) return this;
    // The camera allows for the padding and the offset already.
    const move = { ...options, padding: undefined, offset: undefined, ...camera };
    return options.linear ? this.easeTo(move, data) : this.flyTo(move, data);
  }
}

function readPosition(name: string, place: LngLatLike, altitude: number): Position {
  return [...readPlace(name, place), readNumber(`The altitude of ${name}`, altitude)];
}

function toOptions({ center, zoom, bearing, pitch, elevation }: FullCamera): Placed {
  return { center: new LngLat(...center), zoom, bearing, pitch, elevation };
}
