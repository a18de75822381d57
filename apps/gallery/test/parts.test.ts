import { globSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PAGES } from '../src/page-list.ts';
import { flattenRing } from '../src/parts/flatten-ring.ts';

test.each(['pages/*.ts', 'pictures/*.jpg'])('%s are those of the listed pages', (pattern) => {
  const files = globSync(pattern, { cwd: path.join(import.meta.dirname, '../src') });
  const names = files.map((file) => path.parse(file).name);
  expect(new Set(names)).toEqual(new Set(PAGES.map(({ id }) => id)));
});

const ringOf = (...lngs: number[]) => lngs.map((lng) => [lng, -70]);

test('a ring runs on past the antimeridian', () => {
  expect(flattenRing(ringOf(170, -175, 178, 170))).toEqual(ringOf(170, 185, 178, 170));
});

test('a ring around the pole is closed through it', () => {
  expect(flattenRing(ringOf(-180, -60, 60, -180))).toEqual([
    ...ringOf(-180, -60, 60, 180),
    [180, -90],
    [-180, -90],
    [-180, -70],
  ]);
});
