import {
  interpolates,
  type StylePropertySpecification,
  type TransitionSpecification,
} from '@maplibre/maplibre-gl-style-spec';

/** MapLibre's, in milliseconds. */
const DEFAULT_DURATION = 300;

type Blend = (from: unknown, to: unknown, share: number) => unknown;

/** One property on its way from an old value to a new one. */
export class Transition {
  readonly #blend: Blend;
  readonly #start: number;
  readonly #duration: number;
  #share = 0;

  /** Nothing for a property that changes at once. */
  static of(
    property: StylePropertySpecification,
    timing: TransitionSpecification,
    now: number,
  ): Transition | undefined {
    const { delay = 0, duration = DEFAULT_DURATION } = timing;
    const blend = (interpolates as Record<string, unknown>)[property.type] as Blend | undefined;
    const eases = property.transition && property.expression?.interpolated && delay + duration > 0;
    return blend && eases ? new Transition(blend, now + delay, duration) : undefined;
  }

  private constructor(blend: Blend, start: number, duration: number) {
    this.#blend = blend;
    this.#start = start;
    this.#duration = duration;
  }

  /** Moves on to the time `now`, and tells whether there is still some way to go. */
  advance(now: number): boolean {
    if (now >= this.#start + this.#duration) return false;
    const t = now > this.#start ? (now - this.#start) / this.#duration : 0;
    // Cubic ease-in-out.
    this.#share = t < 0.5 ? 4 * t ** 3 : 1 - 4 * (1 - t) ** 3;
    return true;
  }

  between(from: unknown, to: unknown): unknown {
    // Lists of different lengths, such as a hillshade's lights, have nothing between them.
    const isUneven = Object(from).values?.length !== Object(to).values?.length;
    return from == null || to == null || isUneven ? to : this.#blend(from, to, this.#share);
  }
}
