/** An input, then a premultiplied colour. */
export type RampStop = [at: number, r: number, g: number, b: number, a: number];

/** How far a straight run between two stops may stray from the true colour. */
const TOLERANCE = 0.004;
const MAX_HALVINGS = 8;

function numbersIn(json: unknown): number[] {
  if (typeof json === 'number') return [json];
  return typeof json === 'object' && json ? Object.values(json).flatMap(numbersIn) : [];
}

/**
 * A colour expression over `min..max` as stops to interpolate linearly. Any number in its `json`
 * may be a corner or a step, so each is tried; curves between them are halved until straight. A
 * table of even samples would blur steps, and miss what happens in a millionth of a long line.
 */
export function rampStops(
  json: unknown,
  [min, max]: readonly [number, number],
  colorAt: (input: number) => number[],
): RampStop[] {
  const inner = numbersIn(json).filter((value) => value > min && value < max);
  const knots = [...new Set([min, max, ...inner])].sort((a, b) => a - b);
  const stopAt = (input: number, at = input): RampStop => [at, ...colorAt(input)] as RampStop;
  const stops = [stopAt(min)];

  const isNear = (stop: RampStop, from: RampStop, to: RampStop, share: number): boolean =>
    stop.every(
      (part, i) => !i || Math.abs(from[i] + (to[i] - from[i]) * share - part) <= TOLERANCE,
    );
  const runTo = (to: RampStop, halvings: number): void => {
    const from = stops.at(-1)!;
    const between = (share: number): RampStop => stopAt(from[0] + (to[0] - from[0]) * share);
    const isStraight = [0.2, 0.5, 0.8].every((share) => isNear(between(share), from, to, share));
    if (isStraight || halvings === MAX_HALVINGS) return void stops.push(to);
    runTo(between(0.5), halvings + 1);
    runTo(to, halvings + 1);
  };

  for (const [index, knot] of knots.slice(1).entries()) {
    const before = stopAt(knot - (knot - knots[index]) * 1e-6, knot);
    const after = stopAt(knot);
    const isStep = !isNear(before, after, after, 0);
    runTo(isStep ? before : after, 0);
    if (isStep) stops.push(after);
  }
  return stops;
}
