import { expect, test } from 'vitest';
import { roundRing, type Box } from '../src/index.ts';

const TILE: Box = [0, 0, 8192, 8192];

function areaOf(ring: number[]): number {
  let sum = 0;
  for (let i = 2; i < ring.length; i += 2) sum += ring[i - 2] * ring[i + 1] - ring[i] * ring[i - 1];
  return sum / 2;
}

test('rounding takes a quarter circle off each corner, and at most a fifth of an edge', () => {
  const square = [100, 100, 1100, 100, 1100, 1100, 100, 1100, 100, 100];
  const lost = (distance: number) => 1000 ** 2 - areaOf(roundRing(square, distance, TILE));
  // Three chords to a corner make a dodecagon, whose area is 3 r².
  expect(lost(100) / 100 ** 2).toBeCloseTo(4 - 3, 1);
  expect(lost(900) / 200 ** 2).toBeCloseTo(4 - 3, 1);
});

test('corners where the tile was cut stay sharp', () => {
  const rounded = roundRing([-64, 100, 900, 100, 900, 900, -64, 900], 50, TILE);
  expect(rounded.slice(0, 4)).toEqual([-64, 100, 850, 100]);
});
