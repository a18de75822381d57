import {
  HORIZON_PITCH,
  RADIANS_PER_DEGREE,
  View,
  mercatorX,
  mercatorY,
  type Vec3,
} from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { pinAt } from './anchor.ts';
import { applyOptions, type CameraOptions, type FullCamera } from './camera-options.ts';

/** A longitude, a latitude, and metres above sea level. */
export type Position = [lng: number, lat: number, altitude: number];

/** As in MapLibre, a sight line that is nearly level, or rises, has its centre this far away. */
const OPEN_DISTANCE = 10_000;
const LEAST_DESCENT = Math.cos(HORIZON_PITCH * RADIANS_PER_DEGREE);

export function toMercator([lng, lat, altitude]: Position): Vec3 {
  return [mercatorX(lng), mercatorY(lat), altitude];
}

/** The camera with these options whose eye is at a Mercator x, y and height. */
export function withEyeAt(view: View, eye: Vec3, options: CameraOptions = {}): FullCamera {
  const start = new View(applyOptions(view.camera, options), view);
  return pinAt(start, eye, new Point(...start.centerPoint));
}

export function turnAboutEye(view: View, options: CameraOptions): FullCamera {
  return withEyeAt(view, [...view.eyeMercator, view.eyeHeight], options);
}

/** The camera at `eye` with these angles. Its centre is level with that of `view` if it can be. */
export function lookFrom(view: View, eye: Position, angles: CameraOptions): FullCamera {
  const start = applyOptions(view.camera, { ...angles, center: [eye[0], eye[1]] });
  const descent = Math.cos(start.pitch * RADIANS_PER_DEGREE);
  const drop = eye[2] - start.elevation;
  const meetsLevel = drop * descent > 0 && Math.abs(descent) >= LEAST_DESCENT;
  // The law of cosines from the sphere's centre, in a form that holds for the plane too.
  const radius = view.surface.radius + start.elevation;
  const rise = drop * (2 + drop / radius);
  const root = Math.sign(descent) * Math.sqrt(descent ** 2 + rise / radius);
  const distance = (meetsLevel && rise / (descent + root)) || OPEN_DISTANCE;
  const zoom = start.zoom + Math.log2(new View(start, view).distance / distance);
  return withEyeAt(view, toMercator(eye), { ...start, zoom });
}

/** The camera at `eye` whose centre is `target`. */
export function lookAt(view: View, eye: Position, [lng, lat, elevation]: Position): FullCamera {
  const there = new View({ ...view.camera, center: [lng, lat], elevation }, view);
  const [east, north, height] = there.surface.place([0, 0, 0], ...toMercator(eye));
  const [back, above] = [Math.hypot(east, north), height - elevation];
  if (!back && !above) throw new Error('The camera cannot look from a point to the same point.');
  return {
    ...there.camera,
    zoom: view.camera.zoom + Math.log2(there.distance / Math.hypot(back, above)),
    bearing: back && Math.atan2(-east, -north) / RADIANS_PER_DEGREE + 0,
    pitch: Math.atan2(back, above) / RADIANS_PER_DEGREE,
  };
}
