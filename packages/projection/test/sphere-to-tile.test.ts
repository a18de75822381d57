import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EARTH_RADIUS, sphereToTile, tileFrame } from '../src/index.ts';
import { texelsBetween, tilePoints } from './tile-points.ts';

test('a quarter turn east of the world’s middle is three quarters across it', () => {
  const [u, v] = sphereToTile([EARTH_RADIUS, 0, -EARTH_RADIUS], tileFrame({ z: 0, x: 0, y: 0 }));
  expect([u, v]).toEqual([expect.closeTo(0.75, 12), expect.closeTo(0.5, 12)]);
});

test.for([2, 10, 14, 19, 22])('at z%d it inverts the sphere, in 64 and in 32 bits', (z) =>
  fc.assert(
    fc.property(tilePoints(z), ({ id, uv, point }) => {
      const frame = tileFrame(id);
      expect(texelsBetween(sphereToTile(point, frame), uv)).toBeLessThan(1e-5);
      expect(texelsBetween(sphereToTile(point, frame, Math.fround), uv)).toBeLessThan(0.0003);
    }),
    { seed: 19, numRuns: 2000 },
  ),
);
