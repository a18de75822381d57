import { clamp, mercatorX, mercatorY, type Camera } from '@alpenglow/projection';
import type Point from '@mapbox/point-geometry';
import type { CameraOptions } from '../camera/camera-options.ts';
import type { PointLike } from '../camera/camera-state.ts';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import type { Scene } from '../scene/scene.ts';
import { Evented } from './evented.ts';
import type { MapEventDetails } from './map-events.ts';

const MOVES = { zoom: 'zoom', rotate: 'bearing', pitch: 'pitch', roll: 'roll' } as const;

/** The part of `Map` that reads and moves the camera. */
export abstract class CameraApi extends Evented<MapEventDetails> {
  protected abstract readonly scene: Scene;

  abstract triggerRepaint(): void;

  get #camera(): Required<Camera> {
    return this.scene.camera.view.camera;
  }

  /** Moves the camera at once. What `options` leaves out stays as it is. */
  jumpTo(options: CameraOptions, eventData?: object): this {
    const before = this.#camera;
    this.scene.camera.jumpTo(options);
    this.triggerRepaint();
    this.fire('movestart', eventData).fire('move', eventData);
    for (const [kind, key] of Object.entries(MOVES) as [keyof typeof MOVES, 'zoom'][]) {
      if (this.#camera[key] === before[key]) continue;
      this.fire(`${kind}start`, eventData).fire(kind, eventData).fire(`${kind}end`, eventData);
    }
    return this.fire('moveend', eventData);
  }

  getCenter(): LngLat {
    return new LngLat(...this.#camera.center);
  }

  setCenter(center: LngLatLike, eventData?: object): this {
    return this.jumpTo({ center }, eventData);
  }

  getZoom(): number {
    return this.#camera.zoom;
  }

  setZoom(zoom: number, eventData?: object): this {
    return this.jumpTo({ zoom }, eventData);
  }

  getBearing(): number {
    return this.#camera.bearing;
  }

  setBearing(bearing: number, eventData?: object): this {
    return this.jumpTo({ bearing }, eventData);
  }

  getPitch(): number {
    return this.#camera.pitch;
  }

  setPitch(pitch: number, eventData?: object): this {
    return this.jumpTo({ pitch }, eventData);
  }

  getRoll(): number {
    return this.#camera.roll;
  }

  setRoll(roll: number, eventData?: object): this {
    return this.jumpTo({ roll }, eventData);
  }

  getPadding(): Required<Camera>['padding'] {
    return { ...this.#camera.padding };
  }

  setPadding(padding: CameraOptions['padding'], eventData?: object): this {
    return this.jumpTo({ padding }, eventData);
  }

  getCenterElevation(): number {
    return this.#camera.elevation;
  }

  setCenterElevation(elevation: number, eventData?: object): this {
    return this.jumpTo({ elevation }, eventData);
  }

  getCenterClampedToGround(): boolean {
    return this.scene.camera.centerClampedToGround;
  }

  /** When false, the centre keeps its elevation and does not follow the terrain. */
  setCenterClampedToGround(isClamped: boolean): void {
    this.scene.camera.centerClampedToGround = isClamped;
    this.scene.camera.groundChanged();
    this.triggerRepaint();
  }

  getVerticalFieldOfView(): number {
    return this.#camera.fov;
  }

  setVerticalFieldOfView(fov: number, eventData?: object): this {
    return this.jumpTo({ fov }, eventData);
  }

  /** Where a place on the ground shows, in CSS pixels from the container's top left. */
  project(lngLat: LngLatLike): Point {
    return this.scene.camera.project(lngLat);
  }

  /** The place on the ground that shows at a point. */
  unproject(point: PointLike): LngLat {
    return this.scene.camera.unproject(point);
  }

  /** Metres above sea level, exaggerated, from the tiles at hand. Null with no terrain. */
  queryTerrainElevation(lngLat: LngLatLike): number | null {
    const { lng, lat } = LngLat.convert(lngLat);
    return this.scene.terrain?.heightAt(mercatorX(lng), clamp(mercatorY(lat), 0, 1)) ?? null;
  }
}
