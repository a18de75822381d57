import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { IndexRanges } from '../src/index.ts';

test('ranges that touch are joined, and others are kept apart', () => {
  const ranges = new IndexRanges();
  ranges.add(0, 3);
  ranges.add(3, 6);
  ranges.add(12, 3);
  expect([...ranges.starts.subarray(0, ranges.length)]).toEqual([0, 12]);
  expect([...ranges.counts.subarray(0, ranges.length)]).toEqual([9, 3]);
});

test('any number of ranges keeps every index in order, also after a clear', async () => {
  const ranges = new IndexRanges();
  const range = fc.tuple(fc.nat(8), fc.integer({ min: 1, max: 4 }));
  const run = (start: number, count: number) => Array.from({ length: count }, (_, i) => start + i);
  await fc.assert(
    fc.property(fc.array(range, { maxLength: 300, size: 'max' }), (added) => {
      ranges.clear();
      for (const [start, count] of added) ranges.add(start, count);
      const held = run(0, ranges.length).flatMap((i) => run(ranges.starts[i], ranges.counts[i]));
      expect(held).toEqual(added.flatMap(([start, count]) => run(start, count)));
    }),
    { seed: 1 },
  );
});
