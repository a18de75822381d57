import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';

export function middleOf(points: Point[]): Point {
  return points.reduce((sum, point) => sum.add(point), new Point(0, 0)).div(points.length);
}

/** The change of bearing that turns one direction on the screen into another. */
export function bearingChange(before: Point, after: Point): number {
  return after.angleWith(before) / RADIANS_PER_DEGREE;
}
