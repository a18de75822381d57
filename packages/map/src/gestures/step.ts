import type { MoveKind } from '../camera/motion.ts';

/** A piece of a gesture: pixels of pan, levels of zoom, and degrees. */
export type Step = Partial<Record<'x' | 'y' | 'zoom' | 'bearing' | 'pitch' | 'roll', number>>;

const KINDS = {
  x: 'drag',
  y: 'drag',
  zoom: 'zoom',
  bearing: 'rotate',
  pitch: 'pitch',
  roll: 'roll',
} as const;

export function partsOf(step: Step): [keyof Step, number][] {
  return (Object.entries(step) as [keyof Step, number][]).filter(([, amount]) => amount);
}

export function kindsOf(step: Step): MoveKind[] {
  return [...new Set(partsOf(step).map(([key]) => KINDS[key]))];
}

export function scaleStep(step: Step, factor: number): Step {
  return Object.fromEntries(partsOf(step).map(([key, amount]) => [key, amount * factor]));
}
