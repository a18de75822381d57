import { HORIZON_PITCH } from './camera.ts';
import { RADIANS_PER_DEGREE, clamp } from './vector.ts';
import type { View } from './view.ts';

/** The parts of a view that are known before its matrices. */
type Pose = Omit<View, 'far' | 'matrix' | 'inverse' | 'frustum' | 'horizonNdcY'>;

/** The depth in metres at which the view ends. It changes smoothly with the curvature. */
export function farPlane(view: Pose): number {
  const { curvature, radius } = view.surface;
  if (!curvature) return endOfPlane(view);
  const toHorizon = (height: number): number =>
    Math.sqrt(Math.max(0, height - view.floor) * (2 * radius + height + view.floor));
  // From space, what custom layers draw may rise far above any peak.
  const orbit = view.eyeHeight * clamp(view.eyeHeight / radius, 0, 1);
  const farthestPeak = toHorizon(view.eyeHeight) + toHorizon(Math.max(view.heightRange[1], orbit));
  return Math.min(Math.max(farthestPeak, view.distance) * 1.01, endOfPlane(view) / (1 - curvature));
}

/**
 * MapLibre GL JS 6 ends the plane 1% past where the screen's highest ray meets the lowest ground,
 * but looks no higher than a ray just under the horizon. It shows, so the constants are its own.
 */
function endOfPlane(view: Pose): number {
  const { camera, distance, focalLength, centerPoint, width, height } = view;
  const horizon = HORIZON_PITCH * RADIANS_PER_DEGREE;
  const pitch = camera.pitch * RADIANS_PER_DEGREE;
  const groundPitch = Math.min(pitch, horizon);
  const sinRoll = Math.sin(camera.roll * RADIANS_PER_DEGREE);
  const cosRoll = Math.cos(camera.roll * RADIANS_PER_DEGREE);

  const toTopCorner =
    (cosRoll > 0 ? centerPoint[1] : centerPoint[1] - height) * cosRoll +
    (sinRoll > 0 ? centerPoint[0] : centerPoint[0] - width) * sinRoll;
  const toHorizon = Math.min(0.85 * Math.tan(Math.PI / 2 - pitch), Math.tan(horizon - pitch));
  const rise = Math.min(
    Math.atan(toTopCorner / focalLength),
    Math.max(Math.atan(toHorizon), Math.PI / 2 - horizon),
  );
  const grazing = clamp(Math.PI / 2 - pitch - rise, 0.01, Math.PI - 0.01);

  const lowest = Math.min(view.floor, view.eye[2] - 100);
  const toSeaLevel = Math.max(distance / 2, distance + camera.elevation / Math.cos(groundPitch));
  const toLowest = toSeaLevel - lowest / Math.cos(groundPitch);
  return 1.01 * toLowest * (1 + (Math.sin(groundPitch) * Math.sin(rise)) / Math.sin(grazing));
}
