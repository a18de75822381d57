import { partsOf, type Step } from './step.ts';

/** A release's speed is the mean over this many milliseconds before it. */
const WINDOW = 100;

/** A glide starts at a share of the release's speed, and is as long as an even braking. */
export interface InertiaOptions {
  /** That share. */
  linearity?: number;
  /** In units a second. */
  maxSpeed?: number;
  deceleration?: number;
}

// MapLibre's, in pixels, levels and degrees.
const PAN = { maxSpeed: 1400, deceleration: 2500 };
const OTHERS = {
  zoom: { maxSpeed: 1400, deceleration: 20 },
  bearing: { maxSpeed: 360, deceleration: 1000 },
  pitch: { maxSpeed: 90, deceleration: 1000 },
  roll: { maxSpeed: 360, deceleration: 1000 },
};

/** Follows a gesture, to say how far it carries on when let go. */
export class Inertia {
  #samples: { step: Step; time: number }[] = [];

  record(step: Step, time: number): void {
    this.#samples = [...this.#since(time), { step, time }];
  }

  /** An empty step if the pointer had come to rest. */
  release(time: number, pan: InertiaOptions = {}): { step: Step; duration: number } {
    const [first, ...rest] = this.#since(time);
    const glide = { step: {} as Step, duration: 0 };
    if (!first || first.time >= time) return glide;
    const velocity = { x: 0, y: 0, zoom: 0, bearing: 0, pitch: 0, roll: 0 };
    for (const [key, amount] of rest.flatMap(({ step }) => partsOf(step))) {
      velocity[key] += (1000 * amount) / (time - first.time);
    }
    for (const [key, part] of partsOf(velocity)) {
      const isPan = key === 'x' || key === 'y';
      const options = isPan ? { ...PAN, ...pan } : OTHERS[key];
      const { linearity, maxSpeed, deceleration } = { linearity: 0.3, ...options };
      const whole = isPan ? Math.hypot(velocity.x, velocity.y) : Math.abs(part);
      const speed = Math.min(maxSpeed, whole * linearity);
      const seconds = speed / (deceleration * linearity) || 0;
      glide.step[key] = ((part / whole) * speed * seconds) / 2;
      glide.duration = Math.max(glide.duration, 1000 * seconds);
    }
    return glide;
  }

  #since(now: number): { step: Step; time: number }[] {
    return this.#samples.filter(({ time }) => time >= now - WINDOW);
  }
}
