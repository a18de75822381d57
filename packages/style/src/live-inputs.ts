/** What `["measure-light", "brightness"]` and `["pitch"]` read. Its owner changes it in place. */
export interface LiveInputs {
  brightness: number;
  pitch: number;
}

export const RESTING_INPUTS: LiveInputs = { brightness: 1, pitch: 0 };

const PREFIX = 'alpenglow:';

/**
 * The library folds an operator that it does not know into a constant, so the live inputs are read
 * as global state. The shape stays the same, and with it the paths in error messages.
 */
function rewriteLiveInputs(value: unknown): unknown {
  if (!Array.isArray(value) || value[0] === 'literal') return value;
  const [operator, argument] = value;
  if (operator === 'pitch' && value.length === 1) return ['global-state', `${PREFIX}pitch`];
  if (operator === 'measure-light' && argument === 'brightness' && value.length === 2) {
    return ['global-state', `${PREFIX}brightness`];
  }
  const isLabel = (index: number): boolean =>
    operator === 'match' && index % 2 === 0 && index < value.length - 1;
  return value.map((item, index) => (isLabel(index) ? item : rewriteLiveInputs(item)));
}

export function rewritePaint<Paint>(paint: Paint): Paint {
  if (typeof paint !== 'object' || !paint || Array.isArray(paint)) return paint;
  const entries = Object.entries(paint).map(([name, value]) => [name, rewriteLiveInputs(value)]);
  return Object.fromEntries(entries) as Paint;
}

/** The live inputs that a rewritten value reads. */
export function liveInputsIn(value: unknown): (keyof LiveInputs)[] {
  const json = Array.isArray(value) ? JSON.stringify(value) : '';
  return (['brightness', 'pitch'] as const).filter((name) => json.includes(`"${PREFIX}${name}"]`));
}

export function withLiveInputs(state: object, inputs: LiveInputs): Record<string, unknown> {
  return {
    ...state,
    get [`${PREFIX}brightness`]() {
      return inputs.brightness;
    },
    get [`${PREFIX}pitch`]() {
      return inputs.pitch;
    },
  };
}
