import {
  RADIANS_PER_DEGREE,
  along,
  dot,
  latAt,
  lngAt,
  type Camera,
  type Vec3,
  type View,
} from '@alpenglow/projection';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import { zoomAtLatitude } from './constrain.ts';

/** The camera with the same eye and line of sight whose centre is `distance` metres along it. */
export function recenter(view: View, distance: number): Required<Camera> {
  const { camera, surface, forward } = view;
  const [x, y, elevation] = surface.locate(along(view.eye, forward, distance));
  const lat = latAt(y);
  const rescale = surface.curvature * (zoomAtLatitude(lat) - zoomAtLatitude(camera.center[1]));
  const zoom = camera.zoom + Math.log2(view.distance / distance) + rescale;
  const moved: Required<Camera> = { ...camera, center: [lngAt(x), lat], zoom, elevation };
  if (!surface.curvature) return moved;

  // The centre follows a great circle, whose axis is the level direction to the right.
  const bearing = camera.bearing * RADIANS_PER_DEGREE;
  const right: Vec3 = [Math.cos(bearing), -Math.sin(bearing), 0];
  const [east, north, up] = surface.frame(x, y);
  const level = Math.hypot(dot(forward, east), dot(forward, north));
  moved.bearing = wrapDegrees(
    Math.atan2(-dot(right, north), dot(right, east)) / RADIANS_PER_DEGREE,
  );
  moved.pitch = Math.atan2(level, -dot(forward, up)) / RADIANS_PER_DEGREE;
  return moved;
}
