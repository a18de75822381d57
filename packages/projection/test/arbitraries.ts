import * as fc from 'fast-check';
import { DEFAULT_FOV } from '../src/index.ts';

/** Evenly spread, which `fc.double` is not. */
export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 1, max: 999_982 })).map((n) => min + ((max - min) * n) / 999_983);

const often = (usual, other) => fc.oneof(fc.constant(usual), other);
const side = between(0, 200);

export const cameras = fc.record(
  {
    center: fc.tuple(between(-180, 180), between(-85, 85)),
    zoom: between(0, 22),
    bearing: between(-180, 180),
    pitch: fc.oneof(fc.constantFrom(0, 60, 85), between(0, 85), between(60, 85)),
    roll: often(0, between(-180, 180)),
    fov: often(DEFAULT_FOV, between(15, 70)),
    elevation: often(0, between(0, 3000)),
    padding: often(
      { top: 0, bottom: 0, left: 0, right: 0 },
      fc.record({ top: side, bottom: side, left: side, right: side }),
    ),
  },
  { noNullPrototype: true },
);

export const curvatures = fc.oneof(fc.constantFrom(0, 1), between(0.001, 1));

export const forAll = (arbitraries, check) =>
  fc.assert(fc.property(...arbitraries, check), { seed: 11, numRuns: 200 });

export const distance = (a, b) => Math.hypot(...Array.from(a, (value, i) => value - b[i]));

/** A point through a column-major matrix. */
export function transform(matrix, [x, y, z]) {
  const row = (i) => matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i];
  return [0, 1, 2].map((i) => row(i) / row(3));
}
