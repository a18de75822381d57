import {
  RADIANS_PER_DEGREE,
  View,
  along,
  clamp,
  latAt,
  lngAt,
  mercatorX,
  mercatorY,
  type Vec3,
} from '@alpenglow/projection';
import type Point from '@mapbox/point-geometry';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import type { FullCamera } from './camera-options.ts';
import type { CameraState } from './camera-state.ts';
import { NEGLIGIBLE_METRES } from './clearance.ts';
import { zoomAtLatitude } from './constrain.ts';

type Center = [lng: number, lat: number];

/** The plane's scale depends on the centre's latitude, so each pass leaves a small remainder. */
const SLIDING_PASSES = 3;
const PINNING_PASSES = 12;
const HALVINGS = 32;

/** How far a pixel's ray goes before it is `height` metres above sea level. */
export function reachOf(view: View, pixel: Point, height: number): number | undefined {
  return view.surface.intersect(view.eye, view.ray(pixel.x, pixel.y), height);
}

/** The centre that puts `held`, a Mercator x, y and height, under a pixel. */
export function centerFor(view: View, held: Vec3, pixel: Point): Center {
  return (view.curvature < 1 ? slideUnder : rollUnder)(view, held, pixel);
}

/** The camera with another centre. The sphere keeps its size. */
export function moveCenter({ camera, curvature }: View, center: Center): FullCamera {
  const rescale = zoomAtLatitude(center[1]) - zoomAtLatitude(camera.center[1]);
  return { ...camera, center, zoom: camera.zoom + curvature * rescale };
}

/** The camera, with the same zoom and height, that shows `held` at a pixel. */
export function anchorAt(
  state: CameraState,
  start: FullCamera,
  held: Vec3,
  pixel: Point,
): FullCamera {
  let camera = start;
  // The size of the sphere at one zoom depends on the latitude that is being solved for.
  for (let pass = state.curvatureAt(start.zoom) ? 8 : 1; pass > 0; pass--) {
    camera = { ...camera, center: centerFor(state.viewOf(camera), held, pixel) };
  }
  return camera;
}

/** The same, with the centre on the terrain. Its height is found by bisection. */
export function anchorOnGround(
  state: CameraState,
  start: FullCamera,
  held: Vec3,
  pixel: Point,
): FullCamera {
  if (state.isFlat || !state.followsGround) return anchorAt(state, start, held, pixel);
  let camera = { ...start, elevation: held[2] };
  let step = state.viewOf(camera).distance / 2;
  for (let i = 0; i < HALVINGS; i++) {
    camera = anchorAt(state, camera, held, pixel);
    camera.elevation +=
      (step /= 2) * Math.sign(state.heightUnder(camera.center) - camera.elevation);
  }
  return camera;
}

/**
 * Carries a view, with its angles and its distance to the centre, until `held` is `reach` metres
 * along a pixel's ray. With no reach, `held` is the eye.
 */
export function pinAt(start: View, held: Vec3, pixel: Point, reach = 0): FullCamera {
  let view = start;
  for (let pass = 0; pass < PINNING_PASSES; pass++) {
    const { camera, surface } = view;
    const [x, y, height] = surface.locate(along(view.eye, view.ray(pixel.x, pixel.y), reach));
    const miss = Math.hypot(held[0] - x, held[1] - y, (held[2] - height) / surface.metresPerWorld);
    if (miss * surface.metresPerWorld < NEGLIGIBLE_METRES) break;
    const lat = latAt(mercatorY(camera.center[1]) + held[1] - y);
    const center: Center = [camera.center[0] + wrapDegrees(360 * (held[0] - x)), lat];
    const zoom = camera.zoom + zoomAtLatitude(lat) - zoomAtLatitude(camera.center[1]);
    const elevation = camera.elevation + held[2] - height;
    view = new View({ ...camera, center, zoom, elevation }, start);
  }
  return view.camera;
}

/** By shifting the Mercator plane. */
function slideUnder(start: View, held: Vec3, pixel: Point): Center {
  let view = start;
  for (let pass = 1; ; pass++) {
    const [x, y] = view.unproject(pixel.x, pixel.y, held[2]);
    const [lng, lat] = view.camera.center;
    const center: Center = [
      lngAt(mercatorX(lng) + held[0] - x),
      latAt(mercatorY(lat) + held[1] - y),
    ];
    if (pass === SLIDING_PASSES || !reachOf(view, pixel, held[2])) return center;
    view = new View(moveCenter(start, center), start);
  }
}

/**
 * By turning the sphere, which keeps its size and bearing. The normal n under the pixel is then
 * fixed in the local frame, and the centre's latitude φ₀ solves n.y cos φ₀ + n.z sin φ₀ = sin φ.
 */
function rollUnder(view: View, held: Vec3, pixel: Point): Center {
  const [east, north, up] = view.surface.frame(...view.unproject(pixel.x, pixel.y, held[2]))[2];
  const sinHeld = Math.sin(latAt(held[1]) * RADIANS_PER_DEGREE);
  const ahead = Math.atan2(north, up);
  const nearSide = Math.asin(clamp(sinHeld / Math.hypot(north, up), -1, 1));
  const current = view.camera.center[1] * RADIANS_PER_DEGREE + ahead;
  const isPastPole = Math.abs(current) > Math.PI / 2;
  const lat = (isPastPole ? Math.sign(current) * Math.PI - nearSide : nearSide) - ahead;
  const turn = Math.atan2(east, up * Math.cos(lat) - north * Math.sin(lat));
  const [lng] = view.camera.center;
  const shift = wrapDegrees(lngAt(held[0]) - turn / RADIANS_PER_DEGREE - lng);
  return [lng + shift, clamp(lat / RADIANS_PER_DEGREE, -90, 90)];
}
