import type Point from '@mapbox/point-geometry';

/** A release's speed is the mean over this many milliseconds before it. */
const WINDOW = 100;

// MapLibre's pan inertia, in pixels and milliseconds: a glide starts at a share of the release's
// speed, and its length is that of an even braking.
const SPEED_SHARE = 0.3;
const MAX_SPEED = 1.4;
const BRAKING = 0.00075;

export interface Glide {
  offset: Point;
  duration: number;
}

/** Follows a drag, to say how far it carries on when let go. */
export class Inertia {
  #samples: { point: Point; time: number }[] = [];

  record(point: Point, time: number): void {
    this.#samples = [
      ...this.#samples.filter((each) => each.time >= time - WINDOW),
      { point, time },
    ];
  }

  /** Nothing if the pointer had come to rest. */
  release(time: number): Glide | undefined {
    const recent = this.#samples.filter((each) => each.time >= time - WINDOW);
    if (recent.length < 2 || recent[0].time >= time) return undefined;
    const velocity = recent
      .at(-1)!
      .point.sub(recent[0].point)
      .div(time - recent[0].time);
    const speed = Math.min(MAX_SPEED, velocity.mag() * SPEED_SHARE);
    const duration = speed / BRAKING;
    return speed ? { offset: velocity.unit().mult((speed * duration) / 2), duration } : undefined;
  }
}
