import { expect, test } from 'vitest';
import { moonPosition, starFrame, sunDirection, sunPosition } from '../src/index.ts';

const turn = (m, [x, y, z]) =>
  [0, 1, 2].map((axis) => m[axis] * x + m[3 + axis] * y + m[6 + axis] * z);
const near = (vector) => vector.map((part) => expect.closeTo(part, 2));

test('the pole of the stars stands in the north, as high as the latitude', () => {
  const pole = turn(starFrame(new Date('2026-08-01T22:00Z'), 11, 47), [0, 0, 1]);
  expect(pole).toEqual(near(sunDirection({ azimuth: 0, altitude: 47 })));
});

test('at the March equinox, the sun is where right ascension starts', () => {
  const equinox = new Date('2026-03-20T14:46Z');
  const origin = turn(starFrame(equinox, 11, 47), [1, 0, 0]);
  expect(origin).toEqual(near(sunDirection(sunPosition(equinox, 11, 47))));
});

test('the moon covers the sun over Burgos in the eclipse of August 2026', () => {
  const [moon, sun] = [moonPosition, sunPosition].map((position) =>
    sunDirection(position(new Date('2026-08-12T18:29Z'), -3.7, 42.34)),
  );
  expect(moon).toEqual(near(sun));
});
