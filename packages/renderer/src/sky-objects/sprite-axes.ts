import { RADIANS } from '@alpenglow/lighting';
import { cross, normalize, type Vec3, type View } from '@alpenglow/projection';
import type { StyleImage } from '../frame.ts';
import type { Shape } from './shapes.ts';

export interface SpriteAxes {
  /** Unit vectors. */
  right: Vec3;
  top: Vec3;
  /** Half of the sprite's sides, on a plane one unit away. */
  halfWidth: number;
  halfHeight: number;
}

/** A sprite stands upright, facing the eye. */
export function spriteAxes(shape: Shape, view: View, image?: StyleImage): SpriteAxes {
  const [middle] = shape.directions;
  const right: Vec3 = Math.abs(middle[2]) < 1 ? normalize([middle[1], -middle[0], 0]) : [1, 0, 0];
  const top = cross(right, middle);
  const halfWidth = shape.pixels
    ? shape.pixels / 2 / view.focalLength
    : Math.tan((shape.object.size / 2) * RADIANS);
  return {
    right,
    top,
    halfWidth,
    halfHeight: halfWidth * (image ? image.height / image.width : 1),
  };
}
