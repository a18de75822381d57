import {
  along,
  clamp,
  dot,
  latAt,
  lngAt,
  mercatorX,
  mercatorY,
  normalize,
  type Vec3,
  type View,
} from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import type { PointLike } from './camera-options.ts';
import type { Ground } from './ground.ts';

/** Ground that is less than this share of the way in front of a place does not hide it. */
const OCCLUSION_TOLERANCE = 0.02;

/** What a view sees of the ground: from places to pixels and back. */
export abstract class Sight {
  readonly ground: Ground;

  abstract readonly view: View;

  constructor(ground: Ground) {
    this.ground = ground;
  }

  get isFlat(): boolean {
    const [min, max] = this.view.heightRange;
    return min === 0 && max === 0;
  }

  heightUnder([lng, lat]: [number, number]): number {
    return this.ground.heightAt(mercatorX(lng), clamp(mercatorY(lat), 0, 1));
  }

  /** The Mercator x, y and height of a place that is `altitude` metres above the ground. */
  locate(lngLat: LngLatLike, altitude = 0): Vec3 {
    const { lng, lat } = LngLat.convert(lngLat);
    const { curvature, camera } = this.view;
    const x = mercatorX(curvature ? camera.center[0] + wrapDegrees(lng - camera.center[0]) : lng);
    const height = this.isFlat ? camera.elevation : this.heightUnder([lng, lat]);
    return [x, mercatorY(lat), height + altitude];
  }

  project(lngLat: LngLatLike, altitude = 0): Point {
    return new Point(...this.view.project(...this.locate(lngLat, altitude)));
  }

  unproject(point: PointLike): LngLat {
    const { x, y } = Point.convert(point);
    const [worldX, worldY] = this.groundUnder(x, y);
    const lngLat = new LngLat(lngAt(worldX), latAt(worldY));
    return this.view.curvature ? lngLat.wrap() : lngLat;
  }

  /** The Mercator x, y and height under a pixel. Off the terrain, it is level with the centre. */
  groundUnder(px: number, py: number): Vec3 {
    const { view } = this;
    const ray = view.ray(px, py);
    const distance = this.isFlat ? undefined : this.ground.raycast(view, ray);
    if (distance !== undefined) return view.surface.locate(along(view.eye, ray, distance));
    return [...view.unproject(px, py, view.camera.elevation), view.camera.elevation];
  }

  /** What stands between the eye and a place, if anything. */
  occluderOf(lngLat: LngLatLike, altitude = 0): 'globe' | 'terrain' | null {
    const { view } = this;
    const [x, y, height] = this.locate(lngLat, altitude);
    const offset = along(view.surface.place([0, 0, 0], x, y, height), view.eye, -1);
    const distance = Math.sqrt(dot(offset, offset));
    const ray = normalize(offset);
    const toSea = view.curvature ? view.surface.intersect(view.eye, ray, view.floor) : undefined;
    if (toSea !== undefined && toSea < distance * (1 - 1e-6)) return 'globe';
    const toGround = this.isFlat ? undefined : this.ground.raycast(view, ray);
    const isHidden = toGround !== undefined && toGround < distance * (1 - OCCLUSION_TOLERANCE);
    return isHidden ? 'terrain' : null;
  }
}
