import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { allOf, arrowOf, decodeVectorTile, encodeLines } from '../src/index.ts';
import { signedArea } from '../src/index.ts';
import { convexPieces, outerEdges } from '../src/mesh/convex-pieces.ts';
import { cutAtGrid } from '../src/mesh/cut-at-grid.ts';
import { smallPolygon } from '../src/mesh/small-polygon.ts';
import { pairsOf, square } from './fixtures.ts';

test('convex pieces cover a star exactly, and hold each of its edges once', async () => {
  const radii = fc.array(fc.integer({ min: 100, max: 400 }), { minLength: 3, maxLength: 30 });
  const property = fc.property(radii, (list) => {
    const ring = list.flatMap((radius, i) =>
      [Math.cos, Math.sin].map((of) => radius * of((2 * Math.PI * i + 0.1) / list.length)),
    );
    const pieces = convexPieces(ring);
    const areas = pieces.map((piece) => signedArea(piece.flatMap((i) => pairsOf(ring)[i])));
    expect(areas.reduce((sum, area) => sum + Math.abs(area), 0)).toBeCloseTo(signedArea(ring), 3);
    const edges = pieces.map((piece) => outerEdges(piece, list.length));
    expect(edges.flat().sort((a, b) => a - b)).toEqual([...list.keys()]);
    expect(Math.max(...edges.map(({ length }) => length))).toBeLessThanOrEqual(4);
  });
  await fc.assert(property, { seed: 1 });
});

test('a small rectangle is one piece that knows its four edges, wound either way', () => {
  const ring = [0, 0, 80, 0, 80, 50, 0, 50];
  for (const points of [ring, pairsOf(ring).reverse().flat()]) {
    const { pieces, area } = smallPolygon(points)!;
    expect([pieces.length, area]).toEqual([1, 4000]);
    expect(pieces[0].distances.slice(0, 4).map(Math.abs)).toEqual([0, 80, 50, 0]);
  }
});

test('a long sliver is too thin to smooth its own edge', () => {
  expect(smallPolygon([0, 0, 900, 0, 450, 5])).toBeUndefined();
});

test('an arrowhead sits on its incentre', () => {
  // Two triangles with sides of 3, 4 and 5 half widths.
  expect(arrowOf('end', 3, 2)).toMatchObject({ inradius: 1.5, tip: 2.5, wing: 3, atStart: false });
  expect(arrowOf('none', 3, 2)).toBeUndefined();
});

test('a path is cut at each grid line near the tile, and its heights go along', () => {
  expect(cutAtGrid([-12_288, 5, 0, 0, 20_480, 5, 800, 1], 4096)).toEqual([
    [-4096, 0, 4096, 8192, 12_288].flatMap((x, i) => [x, 5, 200 + 100 * i, 0.25 + i / 8]),
  ]);
  expect(cutAtGrid([9, 9, 0, 0, 9, 9, 70, 0], 128)).toEqual([[9, 9, 0, 0, 9, 9, 70, 0]]);
});

test('encoded lines decode to themselves', () => {
  const features = [
    { properties: { ele: -2.5, level: 0 }, lines: [[0, 0, 8192, 7], square(5, 90)] },
    { properties: { ele: 0, level: 1 }, lines: [[30, 20, 10, 0]] },
  ];
  const { buffer } = encodeLines('contours', features);
  const decoded = allOf(decodeVectorTile(buffer as ArrayBuffer)('contours'));
  expect(
    decoded.map(({ properties, parts }) => ({ properties, lines: parts.flatMap((p) => p.rings) })),
  ).toEqual(features);
});
