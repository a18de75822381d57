import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AtlasPacker } from '../src/draw/atlas-packer.ts';
import { clipLine } from '../src/geometry/clip-line.ts';
import { inmostPoint } from '../src/geometry/inmost-point.ts';
import { shapeIcon } from '../src/layout/shape-icon.ts';
import { walkPath } from '../src/place/line-path.ts';
import { SQUARE } from './studio.ts';

test('a line that leaves a box and comes back is two pieces', () => {
  expect(clipLine([5, 2, 20, 2, 20, 8, 5, 8], [0, 0, 10, 10])).toEqual([
    [5, 2, 10, 2],
    [10, 8, 5, 8],
  ]);
});

test("a U's label lies in its widest arm, not at its centroid", () => {
  const ring = [0, 0, 10, 0, 10, 90, 60, 90, 60, 0, 100, 0, 100, 100, 0, 100];
  const [x] = inmostPoint({ rings: [ring], minX: 0, minY: 0, maxX: 100, maxY: 100 }, 0.5);
  expect(x).toBeCloseTo(80, -0.3);
});

test('a walk beside a line cuts the inside of a corner, and ends with the line', () => {
  const path = [10, 0, 10, 10];
  expect(walkPath(path, 12, 0)).toEqual([10, 0, 10, 2]);
  expect(walkPath(path, 12, 2)).toEqual([8, 2, 8, 6]);
  expect(walkPath(path, 17, 2)).toBeUndefined();
});

test('a fitted icon stretches only where it may', () => {
  const icon = { ...SQUARE, stretchX: [[8, 12]] as [number, number][] };
  const fit = { box: [-50, -10, 50, 10], axes: [true, true] } as never;
  const { quads } = shapeIcon(icon, { align: [0.5, 0.5], offset: [0, 0], fit });
  expect([...new Set(quads.flatMap(({ box }) => [box[0], box[2]]))]).toEqual([-51, -42, 42, 51]);
});

test('sprites lie inside the atlas, two texels apart or more', async () => {
  const side = fc.integer({ min: 1, max: 700 });
  const property = fc.property(fc.array(fc.tuple(side, side), { maxLength: 30 }), (sizes) => {
    const packer = new AtlasPacker();
    const boxes = sizes.map(([width, height], id) => {
      const [x, y] = packer.placeOf({ id, width, height, pixelRatio: 1 });
      return [x - 1, y - 1, x + width + 1, y + height + 1];
    });
    const { width, height } = packer.takeChanges();
    return boxes.every(
      (a, i) =>
        Math.min(a[0], a[1], width - a[2], height - a[3]) >= 0 &&
        boxes
          .slice(0, i)
          .every((b) => a[0] >= b[2] || b[0] >= a[2] || a[1] >= b[3] || b[1] >= a[3]),
    );
  });
  await fc.assert(property, { seed: 5 });
});

test('an atlas that has outgrown its limit starts afresh', () => {
  const packer = new AtlasPacker();
  const fresh = Array.from({ length: 7 }, (_, id) => {
    packer.placeOf({ id, width: 1000, height: 1000, pixelRatio: 1 });
    return packer.takeChanges().isNew;
  });
  expect(fresh.indexOf(true, 1)).toBeGreaterThan(3);
});
