import { RADIANS_PER_DEGREE, type Vec3, type View } from '@alpenglow/projection';

/**
 * The axes of MapLibre's unit globe in the view's local frame: towards 90° east, towards the north
 * pole, and towards 0° on the equator.
 */
export function globeAxes({ camera, surface }: View): [Vec3, Vec3, Vec3] {
  const { sinLatitude, cosLatitude } = surface;
  const sin = Math.sin(camera.center[0] * RADIANS_PER_DEGREE);
  const cos = Math.cos(camera.center[0] * RADIANS_PER_DEGREE);
  return [
    [cos, -sinLatitude * sin, cosLatitude * sin],
    [0, cosLatitude, sinLatitude],
    [-sin, -sinLatitude * cos, cosLatitude * cos],
  ];
}
