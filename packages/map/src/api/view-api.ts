import {
  clamp,
  coverTiles,
  mercatorX,
  mercatorY,
  type Padding,
  type TileId,
} from '@alpenglow/projection';
import type Point from '@mapbox/point-geometry';
import {
  readNumber,
  readPlace,
  type FullCamera,
  type PointLike,
} from '../camera/camera-options.ts';
import { FLATTEN_DURATION, type AutoFlattenOptions } from '../camera/flattening.ts';
import { readLimits, type CameraLimits, type LimitOptions } from '../camera/limits.ts';
import type { Motion } from '../camera/motion.ts';
import { visibleBounds } from '../camera/visible-bounds.ts';
import { LngLatBounds, type LngLatBoundsLike } from '../geo/lng-lat-bounds.ts';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import type { Scene } from '../scene/scene.ts';
import { Evented } from './evented.ts';
import type { MapEventDetails } from './map-events.ts';

export interface CoveringTilesOptions {
  tileSize: number;
  minzoom?: number;
  maxzoom?: number;
  roundZoom?: boolean;
}

/** The part of `Map` that reads the camera and sets its limits. */
export abstract class ViewApi extends Evented<MapEventDetails> {
  protected abstract readonly scene: Scene;
  protected abstract readonly motion: Motion;

  abstract triggerRepaint(): void;

  get #camera(): FullCamera {
    return this.scene.camera.view.camera;
  }

  getCenter(): LngLat {
    return new LngLat(...this.#camera.center);
  }

  getZoom(): number {
    return this.#camera.zoom;
  }

  getBearing(): number {
    return this.#camera.bearing;
  }

  getPitch(): number {
    return this.#camera.pitch;
  }

  getRoll(): number {
    return this.#camera.roll;
  }

  getPadding(): Padding {
    return { ...this.#camera.padding };
  }

  getVerticalFieldOfView(): number {
    return this.#camera.fov;
  }

  getCenterElevation(): number {
    return this.#camera.elevation;
  }

  getCameraTargetElevation(): number {
    return this.#camera.elevation;
  }

  /** The map's scale at its centre. */
  getMetersPerPixel(): number {
    return this.scene.camera.view.metresPerPixel;
  }

  getBounds(): LngLatBounds {
    return visibleBounds(this.scene.camera.view);
  }

  /** Where a place shows, in CSS pixels. `altitude` is in metres above the ground. */
  project(lngLat: LngLatLike, altitude?: number): Point {
    return this.scene.camera.project(lngLat, altitude);
  }

  /** The place on the ground that shows at a point. */
  unproject(point: PointLike): LngLat {
    return this.scene.camera.unproject(point);
  }

  /** Metres above sea level, exaggerated, from the tiles at hand. Null with no terrain. */
  queryTerrainElevation(lngLat: LngLatLike): number | null {
    const [lng, lat] = readPlace('lngLat', lngLat);
    return this.scene.terrain?.fullHeightAt(mercatorX(lng), clamp(mercatorY(lat), 0, 1)) ?? null;
  }

  /** What hides a place, `altitude` metres above the ground, from the camera. */
  queryOccluder(lngLat: LngLatLike, altitude?: number): 'globe' | 'terrain' | null {
    return this.scene.camera.occluderOf(lngLat, altitude);
  }

  /** The tiles that a source with these options needs for the view, nearest first. */
  coveringTiles(
    options: CoveringTilesOptions,
  ): { canonical: TileId; wrap: number; overscaledZ: number }[] {
    const { camera, terrain } = this.scene;
    const tiles = coverTiles(camera.view, {
      tileSize: options.tileSize,
      minZoom: options.minzoom ?? 0,
      maxZoom: options.maxzoom ?? camera.limits.maxZoom,
      round: options.roundZoom ?? false,
      worldCopies: camera.limits.renderWorldCopies,
      heightRange: terrain?.rangeOf.bind(terrain),
    });
    return tiles.map(({ z, x, y }) => {
      const wrap = Math.floor(x / 2 ** z);
      return { canonical: { z, x: x - wrap * 2 ** z, y }, wrap, overscaledZ: z };
    });
  }

  /** With `constrained`, the least zoom that the map's size and bounds allow. */
  getMinZoom(constrained = false): number {
    const { camera } = this.scene;
    const zoom = camera.limits.minZoom;
    return constrained ? camera.constrain({ ...this.#camera, zoom }).zoom : zoom;
  }

  setMinZoom(minZoom?: number | null): this {
    return this.#limit({ minZoom });
  }

  getMaxZoom(): number {
    return this.scene.camera.limits.maxZoom;
  }

  setMaxZoom(maxZoom?: number | null): this {
    return this.#limit({ maxZoom });
  }

  getMinPitch(): number {
    return this.scene.camera.limits.minPitch;
  }

  setMinPitch(minPitch?: number | null): this {
    return this.#limit({ minPitch });
  }

  getMaxPitch(): number {
    return this.scene.camera.limits.maxPitch;
  }

  setMaxPitch(maxPitch?: number | null): this {
    return this.#limit({ maxPitch });
  }

  getMaxBounds(): LngLatBounds | null {
    const { maxBounds } = this.scene.camera.limits;
    return maxBounds && new LngLatBounds(maxBounds.toArray());
  }

  setMaxBounds(maxBounds?: LngLatBoundsLike | null): this {
    return this.#limit({ maxBounds });
  }

  getRenderWorldCopies(): boolean {
    return this.scene.camera.limits.renderWorldCopies;
  }

  setRenderWorldCopies(renderWorldCopies?: boolean | null): this {
    return this.#limit({
      renderWorldCopies: renderWorldCopies === null ? false : renderWorldCopies,
    });
  }

  getZoomSnap(): number {
    return this.scene.camera.limits.zoomSnap;
  }

  setZoomSnap(zoomSnap: number): this {
    return this.#limit({ zoomSnap });
  }

  getZoomSnapOffset(): number {
    return this.scene.camera.limits.zoomSnapOffset;
  }

  setZoomSnapOffset(zoomSnapOffset: number): this {
    return this.#limit({ zoomSnapOffset });
  }

  getViewDistance(): CameraLimits['viewDistance'] {
    return { ...this.scene.camera.limits.viewDistance };
  }

  /** How far the map is drawn, in metres. A bound that is left out follows the camera. */
  setViewDistance(viewDistance?: LimitOptions['viewDistance']): this {
    return this.#limit({ viewDistance });
  }

  isFlattened(): boolean {
    return this.scene.flattening.isFlattened;
  }

  /** Eases the terrain down to a plane, or back. Its light and shadows stay. */
  setFlattened(isFlattened: boolean, options: { duration?: number } = {}): this {
    const duration = readNumber('duration', options.duration ?? FLATTEN_DURATION);
    this.scene.flattening.set(Boolean(isFlattened), duration);
    this.triggerRepaint();
    return this;
  }

  /** Flattens the terrain while its relief would not show. */
  setAutoFlatten(rule: AutoFlattenOptions | boolean): this {
    this.scene.flattening.setRule(rule);
    this.triggerRepaint();
    return this;
  }

  setTransformConstrain(transformConstrain?: LimitOptions['transformConstrain']): this {
    return this.#limit({ transformConstrain });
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

  #limit(limits: LimitOptions): this {
    const { camera } = this.scene;
    const before = this.#camera;
    const next = readLimits({ ...camera.limits, ...limits });
    // Lifting a limit leaves the camera where that limit has put it.
    camera.amend(before);
    camera.limits = next;
    camera.groundChanged();
    this.triggerRepaint();
    if (JSON.stringify(this.#camera) !== JSON.stringify(before)) this.motion.announce(before);
    return this;
  }
}
