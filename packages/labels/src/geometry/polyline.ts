import { lengthOf } from './box.ts';

/** A place on a line, with the line's unit direction there. */
export type Station = [x: number, y: number, dx: number, dy: number];

/** A line that is measured, so that places on it can be found by distance. */
export class Polyline {
  /** Flat x, y pairs. */
  readonly points: readonly number[];
  /** From the start to each point. */
  readonly distances: number[] = [0];
  readonly length: number;

  constructor(points: readonly number[]) {
    this.points = points;
    let length = 0;
    for (let i = 2; i < points.length; i += 2) {
      length += lengthOf(points[i] - points[i - 2], points[i + 1] - points[i - 1]);
      this.distances.push(length);
    }
    this.length = length;
  }

  /** The index of the point at which the segment that holds `distance` ends. */
  segmentEnd(distance: number): number {
    const { distances } = this;
    let low = 1;
    for (let high = distances.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (distances[middle] > distance) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  at(distance: number): Station {
    const { points, distances } = this;
    const end = this.segmentEnd(distance);
    const length = distances[end] - distances[end - 1] || 1;
    const dx = (points[2 * end] - points[2 * end - 2]) / length;
    const dy = (points[2 * end + 1] - points[2 * end - 1]) / length;
    const back = distances[end] - distance;
    return [points[2 * end] - dx * back, points[2 * end + 1] - dy * back, dx, dy];
  }

  /** The points met on the way from one distance to another, in either direction. */
  between(from: number, to: number): number[] {
    const { points, distances } = this;
    const step = to > from ? 1 : -1;
    const met: number[] = [];
    let i = this.segmentEnd(from) - Number(step < 0);
    for (let last = from; i in distances && (to - last) * step > 0; i += step) {
      // A step of no length has no direction.
      if ((distances[i] - last) * step < 0.5) continue;
      last = distances[i];
      met.push(points[2 * i], points[2 * i + 1]);
    }
    return met;
  }
}
