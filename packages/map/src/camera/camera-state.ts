import {
  DEFAULT_FOV,
  View,
  along,
  clamp,
  latAt,
  lngAt,
  mercatorX,
  mercatorY,
  type Camera,
  type Vec3,
} from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import { applyOptions, type CameraOptions } from './camera-options.ts';
import { depthInGround, raiseEye } from './clearance.ts';
import { constrain, zoomAtLatitude, type CameraLimits } from './constrain.ts';
import type { Ground } from './ground.ts';
import { recenter } from './recenter.ts';

export type PointLike = Point | [number, number];

/** Each pass leaves a small share of the depth, as tilting the eye moves its near plane. */
const CLEARING_PASSES = 8;
const NEGLIGIBLE_METRES = 1e-6;

/** Where the camera is, within its limits and above the ground. It touches no DOM. */
export class CameraState {
  readonly limits: Readonly<CameraLimits>;
  /** 0 is the plane and 1 the sphere. Call `groundChanged` after setting it. */
  curvatureAt: (zoom: number) => number = () => 0;
  /** When false, the centre keeps the elevation that it was given. */
  centerClampedToGround = true;
  readonly #ground: Ground;
  #width = 0;
  #height = 0;
  /**
   * As it was asked for. Limits and clearance shape only the view, so that the size, projection and
   * partial terrain of a map that is still loading leave no trace.
   */
  #wanted: Required<Camera> = {
    center: [0, 0],
    zoom: 0,
    bearing: 0,
    pitch: 0,
    roll: 0,
    fov: DEFAULT_FOV,
    elevation: 0,
    padding: { top: 0, bottom: 0, left: 0, right: 0 },
  };
  /** The centre follows the ground, is held by a gesture, or was left off the ground by one. */
  #seat: 'ground' | 'held' | 'loose' = 'ground';
  #view!: View;

  constructor(limits: Partial<CameraLimits>, ground: Ground) {
    const { minZoom, maxZoom, minPitch, maxPitch, renderWorldCopies } = limits;
    this.limits = {
      minZoom: minZoom ?? -2,
      maxZoom: maxZoom ?? 22,
      minPitch: minPitch ?? 0,
      maxPitch: maxPitch ?? 85,
      renderWorldCopies: renderWorldCopies ?? true,
    };
    for (const name of ['Zoom', 'Pitch'] as const) {
      const [min, max] = [this.limits[`min${name}`], this.limits[`max${name}`]];
      if (!(min <= max))
        throw new Error(`min${name} (${min}) must not exceed max${name} (${max}).`);
    }
    this.#ground = ground;
    this.#update();
  }

  /** The same object until something changes. */
  get view(): View {
    return this.#view;
  }

  /** True from `steer` until `settle` or `jumpTo`. */
  get isSteered(): boolean {
    return this.#seat === 'held';
  }

  /** In CSS pixels. */
  resize(width: number, height: number): void {
    this.#width = width;
    this.#height = height;
    this.#update();
  }

  /** Call when heights or the projection change. */
  groundChanged(): void {
    if (this.#seat === 'ground') this.#seatOnGround();
    this.#update();
    if (this.#seat === 'loose') this.#seatAlongSight();
  }

  jumpTo(options: CameraOptions): void {
    // A bad option must throw before a gesture is ended.
    applyOptions(this.#wanted, options);
    this.settle();
    const current = this.#constrain(this.#wanted);
    const next = applyOptions(current, options);
    if (options.zoom == null && this.curvatureAt(current.zoom) > 0) {
      next.zoom += zoomAtLatitude(next.center[1]) - zoomAtLatitude(current.center[1]);
    }
    this.#wanted = next;
    if (options.center != null || options.elevation != null) this.#seat = 'ground';
    if (this.#seat === 'ground' && options.elevation == null) this.#seatOnGround();
    this.#update();
  }

  /** Moves on from the view as it shows, for a gesture: the centre does not follow the ground. */
  steer(options: CameraOptions): void {
    this.#wanted = applyOptions(this.#view.camera, options);
    this.#seat = 'held';
    this.#update();
  }

  /** Ends steering, and puts the centre back on the ground without moving the eye. */
  settle(): void {
    if (!this.isSteered) return;
    const { camera } = this.#view;
    this.#wanted = { ...camera, center: [wrapDegrees(camera.center[0]), camera.center[1]] };
    this.#seat = 'loose';
    this.#update();
    this.#seatAlongSight();
  }

  /** The nearest zoom to `zoom` that the limits allow here. */
  allowedZoom(zoom: number): number {
    return this.#constrain({ ...this.#view.camera, zoom }).zoom;
  }

  project(lngLat: LngLatLike): Point {
    const { lng, lat } = LngLat.convert(lngLat);
    const { curvature, camera } = this.#view;
    const x = mercatorX(curvature ? camera.center[0] + wrapDegrees(lng - camera.center[0]) : lng);
    const y = mercatorY(lat);
    const height = this.#isFlat() ? camera.elevation : this.#ground.heightAt(x, clamp(y, 0, 1));
    return new Point(...this.#view.project(x, y, height));
  }

  unproject(point: PointLike): LngLat {
    const { x, y } = Point.convert(point);
    const [worldX, worldY] = this.groundUnder(x, y);
    const lngLat = new LngLat(lngAt(worldX), latAt(worldY));
    return this.#view.curvature ? lngLat.wrap() : lngLat;
  }

  /** The Mercator x, y and height under a pixel. Off the terrain, it is level with the centre. */
  groundUnder(px: number, py: number): Vec3 {
    const view = this.#view;
    const ray = view.ray(px, py);
    const distance = this.#isFlat() ? undefined : this.#ground.raycast(view, ray);
    if (distance !== undefined) return view.surface.locate(along(view.eye, ray, distance));
    return [...view.unproject(px, py, view.camera.elevation), view.camera.elevation];
  }

  #isFlat(): boolean {
    return this.#view.heightRange.every((height) => height === 0);
  }

  #constrain(camera: Required<Camera>): Required<Camera> {
    const isSphere = this.curvatureAt(Math.min(camera.zoom, this.limits.maxZoom)) > 0;
    return constrain(camera, {
      ...this.limits,
      width: this.#width,
      height: this.#height,
      isSphere,
    });
  }

  #heightUnder({ center }: Camera): number {
    return this.#ground.heightAt(mercatorX(center[0]), clamp(mercatorY(center[1]), 0, 1));
  }

  #seatOnGround(): void {
    if (!this.centerClampedToGround) return;
    this.#wanted = { ...this.#wanted, elevation: this.#heightUnder(this.#constrain(this.#wanted)) };
  }

  /** Stays loose while the only centre that keeps the eye still would break a limit. */
  #seatAlongSight(): void {
    const view = this.#view;
    const gap = Math.abs(this.#heightUnder(view.camera) - view.camera.elevation);
    if (gap > NEGLIGIBLE_METRES && this.centerClampedToGround && !this.#isFlat()) {
      const distance =
        this.#ground.raycast(view, view.forward) ??
        view.surface.intersect(view.eye, view.forward, 0);
      if (!distance) return;
      const seated = recenter(view, distance);
      const allowed = this.#constrain(seated);
      if (allowed.zoom !== seated.zoom || allowed.pitch !== seated.pitch) return;
      this.#wanted = seated;
    }
    this.#seat = 'ground';
    this.#seatOnGround();
    this.#update();
  }

  #update(): void {
    const heightRange = this.#ground.heightRange();
    // A container that is not laid out yet still gets finite matrices.
    const size = { width: this.#width || 1, height: this.#height || 1 };
    const viewOf = (wanted: Required<Camera>): View => {
      const camera = this.#constrain(wanted);
      return new View(camera, { ...size, heightRange, curvature: this.curvatureAt(camera.zoom) });
    };
    let view = viewOf(this.#wanted);
    for (let pass = 0; pass < 2 * CLEARING_PASSES; pass++) {
      const depth = depthInGround(view, this.#ground);
      if (!(depth > NEGLIGIBLE_METRES)) break;
      // A gesture keeps its pitch and zoom, and so does a camera whose limits forbid the tilt.
      const tilts = this.#seat === 'ground' && pass < CLEARING_PASSES;
      const { camera } = view;
      view = viewOf(
        tilts ? raiseEye(view, depth) : { ...camera, elevation: camera.elevation + depth },
      );
    }
    if (!this.#view || describe(view) !== describe(this.#view)) this.#view = view;
  }
}

function describe({ camera, width, height, curvature, heightRange }: View): string {
  return JSON.stringify([camera, width, height, curvature, heightRange]);
}
