import type { GlobalState } from '../global-state.ts';
import { RESTING_INPUTS, rewritePaint, type LiveInputs } from '../live-inputs.ts';
import { Properties } from '../properties.ts';
import { rootProperties } from '../root-properties.ts';
import { ROOT_REFERENCE, type StyleSpecification } from './root-reference.ts';

const PARTS = ['light', 'sky', 'fog', 'ambient', 'directional'] as const;

/** The root values of a valid style that bear on the environment, ready to evaluate. */
export class StyleEnvironment {
  readonly light: Properties;
  readonly sky: Properties | undefined;
  readonly fog: Properties | undefined;
  /** The two entries of the root `lights`. */
  readonly ambient: Properties | undefined;
  readonly directional: Properties | undefined;
  /** What the fog's expressions read. The merge sets them once it knows the light. */
  readonly inputs: LiveInputs = { ...RESTING_INPUTS };
  readonly isPrelit: boolean;
  readonly #timing: StyleSpecification['transition'];

  constructor(style: Partial<StyleSpecification> = {}, state: GlobalState = {}) {
    const { inputs } = this;
    const added = (path: keyof typeof ROOT_REFERENCE, stated: object | undefined) =>
      new Properties({ path, stated, reference: ROOT_REFERENCE[path], state, inputs });
    this.light = rootProperties(style, 'light', state);
    this.sky = style.sky && rootProperties(style, 'sky', state);
    this.fog = style.fog && added('fog', rewritePaint(style.fog));
    for (const { type, properties } of style.lights ?? []) this[type] = added(type, properties);
    this.isPrelit = Object(style.metadata)['alpenglow:prelit'] === true;
    this.#timing = style.transition;
  }

  easeFrom(previous: StyleEnvironment, now: number): void {
    for (const part of PARTS) {
      if (previous[part]) this[part]?.easeFrom(previous[part], this.#timing, now);
    }
  }

  /** Moves transitions on, and tells whether any value may have changed. */
  advance(now: number): boolean {
    return PARTS.filter((part) => this[part]?.advance(now)).length > 0;
  }
}
