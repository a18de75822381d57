import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BuildingMeshBuilder,
  groundHeights,
  groupParts,
  linkSeams,
  siteHeights,
  siteMiddles,
  type BuildingMesh,
} from '../src/index.ts';
import { EXTENT, meshOf, pointsOf, rectangle, shifted, verticesOf } from './read-mesh.ts';

type Ground = (x: number, y: number) => number;

const hills: Ground = (x, y) => 700 + x * 0.11 - y * 0.07 + 9 * Math.sin(x / 90 + y / 130);

function basesOf(mesh: BuildingMesh, ground: Ground) {
  return [...new Set(groundHeights(mesh, ground).filter((_, i) => i % 3 === 0))];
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

test('each vertex gets the ground under it', () => {
  const mesh = meshOf([[rectangle(100, 100, 300, 200)], [[-150, 10, 90, 40, 70, 300, -100, 250]]], {
    sourceSquare: [-EXTENT, -EXTENT, EXTENT, EXTENT],
  });
  const heights = groundHeights(mesh, hills);
  verticesOf(mesh).forEach(({ x, y }, i) => expect(heights[3 * i + 1]).toBeCloseTo(hills(x, y), 3));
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
  'the pieces of a box that source tiles with buffer %d have cut are linked',
  async (buffer) => {
    const edge = fc.integer({ min: -1500, max: 1500 });
    const size = fc.integer({ min: 10, max: 3000 });
    let shared = 0;
    await fc.assert(
      fc.property(edge, edge, size, size, (west, north, width, depth) => {
        const box = rectangle(west, north, west + width, north + depth);
        const tiles = pointsOf(rectangle(0, 0, EXTENT, EXTENT)).map(([x, y]) => {
          const rings = [box, rectangle(-50, 5000, 50, 5100)].map((ring) =>
            shifted(ring, x, y).map((value) =>
              Math.min(Math.max(value, -buffer * EXTENT), (1 + buffer) * EXTENT),
            ),
          );
          const hasBox = meshOf([[rings[0]]]).sites.length > 0;
          return {
            mesh: meshOf(rings.map((ring) => [ring])),
            corner: [-x, -y] as const,
            unit: 1,
            hasBox,
          };
        });
        const pieces = tiles.filter(({ hasBox }) => hasBox).length;
        const links = linkSeams(tiles).map(
          (group) => group.filter(({ tile, site }) => tile.hasBox && site === 0).length,
        );
        // The second box, far along the same seam, is a group of its own.
        expect(links.toSorted((a, b) => a - b)).toEqual(pieces > 1 ? [0, pieces] : [0]);
        if (pieces > 1) shared++;
      }),
      { seed: 2, numRuns: 300 },
    );
    expect(shared).toBeGreaterThan(100);
  },
);

test('a long wall finds the dip and the rise between its corners', () => {
  const mesh = meshOf([[rectangle(1000, 1000, 5000, 1100)]], { probeStep: 300 });
  const ground: Ground = (x) =>
    Math.abs(x - 2000) < 200 ? -30 : Math.abs(x - 4000) < 200 ? 25 : 0;
  expect([...siteHeights(mesh, ground)]).toEqual([23, -30]);
  expect(groundHeights(mesh, ground)[2]).toBe(-30);
});

test('the parts of a site share its base and its middle', () => {
  const site = [rectangle(100, 100, 200, 200), rectangle(200, 100, 500, 200)];
  const builder = new BuildingMeshBuilder({ extent: EXTENT });
  for (const ring of site) builder.add([[ring]], { paint: 0, group: 0, height: 10, site });
  const mesh = builder.finish();
  expect(basesOf(mesh, (x) => x / 10)).toEqual([48]);
  expect(new Set(siteMiddles(mesh))).toEqual(new Set([300, 150]));
});

test('parts are grouped by a shared point or building, up to a size', () => {
  const cell = (i: number) => ({ outline: rectangle(100 * i, 0, 100 * i + 100, 100) });
  const apart = [20, 40].map((i) => ({ ...cell(i), building: 'hall' }));
  expect(groupParts([...[0, 1, 2, 3, 4, 10].map(cell), ...apart], 300)).toEqual([
    0, 0, 0, 3, 3, 5, 6, 6,
  ]);
});

test('a house on the edge of a source tile stands as it would anywhere else', () => {
  const house = rectangle(-20, 500, 45, 560);
  const inside = basesOf(meshOf([[shifted(house, 1000, 0)]]), (x, y) => hills(x - 1000, y));
  expect(basesOf(meshOf([[house]]), hills)).toEqual(inside);
});
