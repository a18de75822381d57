import {
  RADIANS_PER_DEGREE,
  View,
  along,
  clamp,
  cross,
  dot,
  latAt,
  scale,
  type Vec3,
} from '@alpenglow/projection';
import type Point from '@mapbox/point-geometry';
import { centerFor, moveCenter } from '../camera/anchor.ts';
import type { FullCamera } from '../camera/camera-options.ts';

/** Between these latitudes, north stops being held up and the sphere turns like a free ball. */
const [HELD_BELOW, FREE_ABOVE] = [70, 80];

/**
 * The camera that shows `held` at a pixel, near a pole that is in view. Keeping the bearing there
 * would spin the sphere, and the pole could not be crossed. Elsewhere it gives nothing.
 */
export function overPole(view: View, held: Vec3, pixel: Point): FullCamera | undefined {
  const { surface, camera } = view;
  if (surface.curvature < 1) return undefined;
  const lat = Math.abs(camera.center[1]);
  const toPole = ((90 - lat) * RADIANS_PER_DEGREE * surface.radius) / view.metresPerPixel;
  const polar = (Math.max(lat, Math.abs(latAt(held[1]))) - HELD_BELOW) / (FREE_ABOVE - HELD_BELOW);
  const inView = 2 - toPole / Math.min(view.width, view.height);
  const freedom = clamp(polar, 0, 1) * clamp(inView, 0, 1);
  if (!freedom) return undefined;

  // The north pole, after the least turn that takes one normal to the other (Rodrigues).
  const from = surface.frame(held[0], held[1])[2];
  const to = surface.frame(...view.unproject(pixel.x, pixel.y, held[2]))[2];
  const [axis, cosine] = [cross(from, to), dot(from, to)];
  const pole: Vec3 = [0, surface.cosLatitude, surface.sinLatitude];
  const swung = along(scale(pole, cosine), cross(axis, pole), 1);
  const [east, north, up] = along(swung, axis, dot(axis, pole) / (1 + cosine));

  const freeLat = Math.atan2(up, Math.hypot(east, north)) / RADIANS_PER_DEGREE;
  const bearing = camera.bearing - (freedom * Math.atan2(east, north)) / RADIANS_PER_DEGREE;
  const free = new View({ ...moveCenter(view, [camera.center[0], freeLat]), bearing }, view);
  return moveCenter(free, centerFor(free, held, pixel));
}
