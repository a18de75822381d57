import type { DayCycle, LightStop } from './day-cycle-light.ts';

type Lamp = [red: number, green: number, blue: number, intensity: number];
type Row = [sunAltitude: number, ambient: Lamp, sun: Lamp];

function toStops(rows: Row[]): LightStop[] {
  return rows.map(([sunAltitude, ambient, sun]) => ({
    sunAltitude,
    ambientColor: [ambient[0], ambient[1], ambient[2]],
    ambientIntensity: ambient[3],
    sunColor: [sun[0], sun[1], sun[2]],
    sunIntensity: sun[3],
  }));
}

/** The twilight stop is doubled, so that its light holds from 3° to 12°. */
function standardStops(ambient: Lamp, sun: Lamp): LightStop[] {
  return toStops([
    [-9, [0.2745, 0.301, 0.4115, 0.5], [0.2465, 0.2683, 0.3335, 0.5]],
    [3, ambient, sun],
    [12, ambient, sun],
    [38, [1, 1, 1, 0.8], [1, 1, 1, 0.2]],
  ]);
}

function standard(): DayCycle {
  return {
    stops: standardStops([0.2117, 0.243, 0.3683, 0.8], [0.9952, 0.76, 0.5248, 0.2]),
    risingStops: standardStops([0.9986, 0.9254, 0.8614, 0.75], [0.9954, 0.7925, 0.5446, 0.5]),
  };
}

/**
 * Daylight as a camera exposes it. The sun's intensity rises as it sinks, to make up for the
 * grazing angle, and from 38° up the warm sun and the cool sky add up to white on flat ground.
 * Morning and evening share one curve, or a polar day would jump at noon and at midnight.
 */
function natural(): DayCycle {
  return {
    stops: toStops([
      [-12, [0.623, 0.718, 1, 0.085], [1, 0.5, 0.5, 0]],
      [-5, [0.648, 0.719, 1, 0.13], [1, 0.5, 0.5, 0]],
      [-2, [0.699, 0.755, 1, 0.165], [1, 0.511, 0.413, 1.4]],
      [0, [0.721, 0.777, 1, 0.195], [1, 0.562, 0.351, 2.2]],
      [3, [0.741, 0.805, 1, 0.232], [1, 0.667, 0.362, 2.8]],
      [6, [0.769, 0.832, 1, 0.285], [1, 0.73, 0.422, 2.8]],
      [10, [0.807, 0.864, 1, 0.345], [1, 0.802, 0.513, 2.6]],
      [16, [0.839, 0.892, 1, 0.405], [1, 0.874, 0.652, 1.95]],
      [25, [0.869, 0.919, 1, 0.47], [1, 0.917, 0.765, 1.39]],
      [38, [0.902, 0.945, 1, 0.515], [1, 0.96, 0.896, 0.93]],
      [48, [0.902, 0.945, 1, 0.515], [1, 0.964, 0.906, 0.765]],
      [62, [0.902, 0.945, 1, 0.515], [1, 0.964, 0.911, 0.645]],
      [85, [0.902, 0.945, 1, 0.515], [1, 0.964, 0.912, 0.575]],
    ]),
  };
}

export const DAY_CYCLES: Record<'standard' | 'natural', DayCycle> = {
  standard: /* @__PURE__ */ standard(),
  natural: /* @__PURE__ */ natural(),
};
