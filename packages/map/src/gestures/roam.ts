import { RADIANS_PER_DEGREE, along, type Vec3, type View } from '@alpenglow/projection';
import type { FullCamera } from '../camera/camera-options.ts';
import { withEyeAt } from '../camera/eye.ts';
import type { Step } from './step.ts';

export const PIXELS_PER_INCH = 96;

/** Of the distance to the centre, for an inch of pan and for a level of zoom. */
const STRIDE = 0.5;

/** The camera with new angles about its eye, which walks for a pan and flies ahead for a zoom. */
export function roam(view: View, { x = 0, y = 0, zoom = 0 }: Step, turned: FullCamera): FullCamera {
  const stride = STRIDE * view.distance;
  const angle = view.camera.bearing * RADIANS_PER_DEGREE;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  // The ground goes with the fingers, and so the eye goes the other way.
  const walk: Vec3 = [y * sin - x * cos, y * cos + x * sin, 0];
  const eye = along(along(view.eye, walk, stride / PIXELS_PER_INCH), view.forward, stride * zoom);
  return withEyeAt(view, view.surface.locate(eye), turned);
}
