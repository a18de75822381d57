import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { groundHeights, type BuildingMesh } from '../src/index.ts';
import { EXTENT, meshOf, pointsOf, rectangle, shifted, verticesOf } from './read-mesh.ts';

type Ground = (x: number, y: number) => number;

const hills: Ground = (x, y) => 700 + x * 0.11 - y * 0.07 + 9 * Math.sin(x / 90 + y / 130);

function basesOf(mesh: BuildingMesh, ground: Ground) {
  return [...new Set(groundHeights(mesh, ground).filter((_, i) => i % 2 === 0))];
}

test('on gentle ground each polygon of a feature stands on its own middle', () => {
  const mesh = meshOf([[rectangle(100, 500, 300, 550)], [rectangle(4000, 90, 4200, 150)]]);
  expect(basesOf(mesh, (x) => x / 100)).toEqual([2, 41]);
});

test('on a steep slope a building sinks in by 2 m, or half its height, at most', () => {
  const ring = rectangle(100, 100, 300, 200);
  expect(basesOf(meshOf([[ring]], {}, 20), (x) => x / 2)).toEqual([148]);
  expect(basesOf(meshOf([[ring]], {}, 3), (x) => x / 2)).toEqual([148.5]);
});

test('each vertex gets the ground under it, and no place is sampled twice', () => {
  const mesh = meshOf([[rectangle(100, 100, 300, 200)], [[-150, 10, 90, 40, 70, 300, -100, 250]]], {
    sourceSquare: [-EXTENT, -EXTENT, EXTENT, EXTENT],
  });
  const sampled: string[] = [];
  const heights = groundHeights(mesh, (x, y) => (sampled.push(`${x} ${y}`), hills(x, y)));
  verticesOf(mesh).forEach(({ x, y }, i) => expect(heights[2 * i + 1]).toBeCloseTo(hills(x, y), 3));
  expect(new Set(sampled).size).toBe(sampled.length);
});

test('a building over four tiles of one source tile has the base that it has whole', async () => {
  const reach = fc.integer({ min: 1, max: 2000 });
  await fc.assert(
    fc.property(reach, reach, reach, reach, (west, north, east, south) => {
      const ring = [-west - 0.25, 3, 7, -north, east + 0.5, -2, -5, south, -west, south];
      const baseIn = (x: number, y: number) => {
        const [x0, y0] = [x - 2 * EXTENT, y - 2 * EXTENT];
        const mesh = meshOf([[shifted(ring, x, y)]], {
          sourceSquare: [x0, y0, x0 + 4 * EXTENT, y0 + 4 * EXTENT],
        });
        return basesOf(mesh, (px, py) => hills(px - x, py - y));
      };
      const pieces = pointsOf(rectangle(0, 0, EXTENT, EXTENT)).flatMap(([x, y]) => baseIn(x, y));
      expect(pieces.length).toBeGreaterThan(1);
      expect([...new Set(pieces)]).toEqual(baseIn(4000, 4000));
    }),
    { seed: 1 },
  );
});

test.each([0, 1 / 64])(
  'a box that source tiles with buffer %d have cut has one base',
  async (buffer) => {
    const edge = fc.integer({ min: -1500, max: 1500 });
    const size = fc.integer({ min: 10, max: 3000 });
    let shared = 0;
    await fc.assert(
      fc.property(edge, edge, size, size, (west, north, width, depth) => {
        const bases = pointsOf(rectangle(0, 0, EXTENT, EXTENT)).flatMap(([x, y]) => {
          const ring = shifted(rectangle(west, north, west + width, north + depth), x, y).map(
            (value) => Math.min(Math.max(value, -buffer * EXTENT), (1 + buffer) * EXTENT),
          );
          const mesh = meshOf([[ring]], { sourceBuffer: buffer / 2 });
          return basesOf(mesh, (px, py) => hills(px - x, py - y));
        });
        expect(new Set(bases).size).toBe(1);
        if (bases.length > 1) shared++;
      }),
      { seed: 2, numRuns: 300 },
    );
    expect(shared).toBeGreaterThan(100);
  },
);

test('a house on the edge of a source tile stands as it would anywhere else', () => {
  const house = rectangle(-20, 500, 45, 560);
  const inside = basesOf(meshOf([[shifted(house, 1000, 0)]]), (x, y) => hills(x - 1000, y));
  expect(basesOf(meshOf([[house]]), hills)).toEqual(inside);
});
