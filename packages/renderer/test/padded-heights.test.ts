import { expect, test } from 'vitest';
import { paddedHeights } from '../src/layers/relief/padded-heights.ts';

const demOf = (heightAt: (x: number, y: number) => number) => ({
  size: 4,
  heights: new Float32Array(16).map((_, i) => heightAt(i % 4, i >> 2)),
  pyramid: new Float32Array(),
  empty: false,
});

test('the rim comes from a neighbour where there is one, and else the slope runs on', () => {
  const eastern = demOf((x) => 500 + x);
  const padded = paddedHeights(
    demOf((x, y) => 10 * x + y),
    (east, south) => (east === 1 && south === 0 ? eastern : undefined),
  );
  expect([...padded.subarray(2 * 8, 3 * 8)]).toEqual([-20, -10, 0, 10, 20, 30, 500, 501]);
  expect([...padded.subarray(0, 4)]).toEqual([-22, -12, -2, 8]);
});
