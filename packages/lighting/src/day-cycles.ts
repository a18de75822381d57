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
      [-12, [0.618, 0.736, 1, 0.098], [1, 0.55, 0.45, 0]],
      [-5, [0.637, 0.742, 1, 0.162], [1, 0.55, 0.45, 0]],
      [-2, [0.694, 0.775, 1, 0.21], [1, 0.555, 0.419, 1.9]],
      [0, [0.727, 0.805, 1, 0.242], [1, 0.635, 0.36, 3.4]],
      [3, [0.759, 0.837, 1, 0.284], [1, 0.743, 0.374, 4.8]],
      [6, [0.797, 0.87, 1, 0.346], [1, 0.806, 0.448, 4.1]],
      [10, [0.823, 0.886, 1, 0.402], [1, 0.844, 0.546, 2.95]],
      [16, [0.841, 0.9, 1, 0.432], [1, 0.875, 0.613, 1.85]],
      [25, [0.865, 0.916, 1, 0.475], [1, 0.916, 0.719, 1.2]],
      [38, [0.902, 0.945, 1, 0.515], [1, 0.959, 0.897, 0.92]],
      [48, [0.902, 0.945, 1, 0.515], [1, 0.963, 0.908, 0.76]],
      [62, [0.902, 0.945, 1, 0.515], [1, 0.964, 0.911, 0.645]],
      [85, [0.902, 0.945, 1, 0.515], [1, 0.964, 0.912, 0.575]],
    ]),
  };
}

export const DAY_CYCLES: Record<'standard' | 'natural', DayCycle> = {
  standard: /* @__PURE__ */ standard(),
  natural: /* @__PURE__ */ natural(),
};
