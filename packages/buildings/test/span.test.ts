import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BuildingMeshBuilder,
  SPAN_STRIDE,
  spanFacesDirection,
  spanFacesPoint,
} from '../src/index.ts';
import { EXTENT, meshOf, rectangle, trianglesOf } from './read-mesh.ts';

/** Squares at every angle, over the tile and past its edges, in two groups. Paint is the height. */
function town() {
  const builder = new BuildingMeshBuilder({ extent: EXTENT });
  for (let i = 0; i < 1600; i++) {
    const ring = [0, 1, 2, 3].flatMap((corner) => [
      (i % 40) * 210 + 70 * Math.cos(i + (corner * Math.PI) / 2),
      Math.floor(i / 40) * 210 + 70 * Math.sin(i + (corner * Math.PI) / 2),
    ]);
    builder.add([[ring]], { paint: i % 97, group: i % 50 ? 2 : 10, height: i % 97 });
  }
  return builder.finish();
}

const mesh = town();
const triangles = trianglesOf(mesh);
const spans = Array.from({ length: mesh.spans.length / SPAN_STRIDE }, (_, i) => {
  const offset = i * SPAN_STRIDE;
  const [group, first, count, ...rest] = mesh.spans.slice(offset, offset + 8);
  const members = triangles.slice(first / 3, (first + count) / 3);
  return { offset, group, first, count, box: rest.slice(0, 4), height: rest[4], members };
});

test('spans cover the indices in order of group, with 4×4 chunks only where it is dense', () => {
  expect(spans.map(({ first }) => first)).toEqual([
    0,
    ...spans.slice(0, -1).map((s) => s.first + s.count),
  ]);
  expect(spans.at(-1)!.first + spans.at(-1)!.count).toBe(mesh.indices.length);
  expect(spans.map(({ group }) => group)).toEqual([...Array(16 * 9).fill(2), ...Array(9).fill(10)]);
});

test('a span’s box and height hold its triangles, and a chunk is compact', () => {
  for (const { group, box, height, members } of spans) {
    const corners = members.flatMap((triangle) => triangle.corners);
    expect(
      corners.every(({ x, y }) => x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3]),
    ).toBe(true);
    expect(height).toBe(Math.max(...corners.map(({ paint }) => paint)));
    if (group === 2)
      expect(Math.max(box[2] - box[0], box[3] - box[1])).toBeLessThan(EXTENT / 4 + 150);
  }
});

test('no skipped span holds a face that an eye or the sun sees', async () => {
  const place = fc.integer({ min: -3000, max: 11_000 });
  await fc.assert(
    fc.property(place, place, (x, y) => {
      for (const { offset, members } of spans) {
        const seen = members.some(
          ({ corners: [a], area, isRoof }) =>
            isRoof || area[0] * (x - a.x) - area[1] * (y - a.y) > 0,
        );
        if (seen) expect(spanFacesPoint(mesh.spans, offset, x, y)).toBe(true);
        const lit = members.some(
          ({ area, isRoof }) => isRoof || area[0] * (x - 4000) + area[1] * (y - 4000) > 0,
        );
        if (lit) expect(spanFacesDirection(mesh.spans, offset, x - 4000, y - 4000)).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test('the sun and a far eye skip the three sectors of eight that face away', () => {
  const dense = spans.filter(({ group }) => group === 2);
  const lit = dense.filter(({ offset }) => spanFacesDirection(mesh.spans, offset, 0, 1));
  const seen = dense.filter(({ offset }) => spanFacesPoint(mesh.spans, offset, 4000, -1e6));
  expect(lit).toHaveLength(16 * 6);
  expect(seen).toEqual(lit);
});

test('of one box, an eye to the south-east keeps the roof and the east and south walls', () => {
  const box = meshOf([[rectangle(100, 100, 300, 200)]]).spans;
  const kept = [0, 10, 20, 30, 40].filter((offset) => spanFacesPoint(box, offset, 900, 900));
  const facings = kept.map((offset) => [8, 9].map((k) => Math.round(box[offset + k]) + 0));
  expect(facings).toEqual([
    [0, 0],
    [1, 0],
    [0, -1],
  ]);
});

test('coincident roofs are drawn in the order they were added', () => {
  const builder = new BuildingMeshBuilder({ extent: EXTENT });
  for (const paint of [5, 3, 4])
    builder.add([[rectangle(1, 1, 9, 9)]], { paint, group: 0, height: 5 });
  const roofs = trianglesOf(builder.finish()).filter(({ isRoof }) => isRoof);
  expect(roofs.map(({ corners }) => corners[0].paint)).toEqual([5, 5, 3, 3, 4, 4]);
});
