import { mix } from '@alpenglow/lighting';
import {
  HORIZON_PITCH,
  RADIANS_PER_DEGREE,
  along,
  dot,
  latAt,
  lngAt,
  mercatorY,
  type View,
} from '@alpenglow/projection';
import { LngLatBounds } from '../geo/lng-lat-bounds.ts';

/** A side of the screen is a curve on the sphere, and is followed in this many steps. */
const CURVE_STEPS = 16;

/** The smallest bounds around the ground in view, taken level with the centre. */
export function visibleBounds(view: View): LngLatBounds {
  const { width, height, curvature, camera } = view;
  const top = curvature ? 0 : Math.min(height, Math.max(0, height / 2 - pixelsToHorizon(view)));
  const steps = curvature ? CURVE_STEPS : 1;
  const bounds = new LngLatBounds();
  const add = (px: number, py: number): void => {
    const [x, y] = view.unproject(px, py, camera.elevation);
    bounds.extend([lngAt(x), latAt(y)]);
  };
  for (let i = 0; i <= steps; i++) {
    for (const y of [top, height]) add((width * i) / steps, y);
    for (const x of [0, width]) add(x, mix(top, height, i / steps));
  }
  for (const lat of [-90, 90]) {
    if (curvature < 1 || !showsPole(view, lat)) continue;
    const { lat: other } = lat > 0 ? bounds.getSouthWest() : bounds.getNorthEast();
    bounds.setSouthWest([-180, Math.min(lat, other)]).setNorthEast([180, Math.max(lat, other)]);
  }
  return bounds;
}

/** MapLibre takes the plane to end this far above the middle of the screen. */
function pixelsToHorizon({ camera, focalLength }: View): number {
  const slopeTo = (pitch: number): number => Math.tan((pitch - camera.pitch) * RADIANS_PER_DEGREE);
  return (
    focalLength * Math.min(0.85 * slopeTo(90), camera.pitch ? slopeTo(HORIZON_PITCH) : Infinity)
  );
}

function showsPole(view: View, lat: number): boolean {
  const { surface, eye, width, height } = view;
  const y = mercatorY(lat * (1 - 1e-9));
  const pole = surface.place([0, 0, 0], surface.x, y, 0);
  const [px, py] = view.project(surface.x, y, 0);
  const facesEye = dot(along(eye, pole, -1), surface.upAt(pole)) > 0;
  return facesEye && px >= 0 && px <= width && py >= 0 && py <= height;
}
