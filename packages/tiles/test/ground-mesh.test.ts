import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  EXTENT,
  EXTRUDE_SCALE,
  GROUND_SPAN_STRIDE,
  GROUND_VERTEX_BYTES,
  type GroundMesh,
  GroundMeshBuilder,
  LINE,
  meshSignature,
  POINT,
  POLYGON,
  rowsOf,
  signedArea,
  SourceTile,
  type TileFeature,
  TileJob,
} from '../src/index.ts';
import { featureOf, layerOf, pairsOf, ROOT_TILE, square } from './fixtures.ts';

const FILL = { paint: { 'fill-antialias': false } };
/** In tile units, for a line 40 px wide. */
const HALF_WIDTH = 320;
const stroke = (layout: object) => ({ type: 'line', layout, paint: { 'line-width': 40 } });

function meshOf(features: TileFeature[], fields: object, tile = ROOT_TILE) {
  const layer = layerOf(fields);
  const job = new TileJob(new SourceTile(ROOT_TILE, () => features, [layer]), tile);
  const builder = new GroundMeshBuilder(job);
  builder.add(layer, rowsOf(layer, 0));
  return builder.finish();
}

/** Each triangle's corners, where the vertex shader puts them. */
function trianglesOf({ vertices, indices }: GroundMesh) {
  const shorts = new Int16Array(vertices.buffer);
  const corners = [...indices].map((index) => {
    const [x, y, dx, dy] = shorts.subarray((index * GROUND_VERTEX_BYTES) / 2);
    return [x + (dx * HALF_WIDTH) / EXTRUDE_SCALE, y + (dy * HALF_WIDTH) / EXTRUDE_SCALE];
  });
  return Array.from({ length: corners.length / 3 }, (_, i) =>
    corners.slice(3 * i, 3 * i + 3).flat(),
  );
}

const areaOf = (mesh?: GroundMesh) =>
  trianglesOf(mesh!).reduce((sum, triangle) => sum + Math.abs(signedArea(triangle)) / 2, 0);

function covers(mesh: GroundMesh, point: number[]) {
  return trianglesOf(mesh).some((triangle) => {
    const corners = pairsOf(triangle);
    const sides = corners.map((from, i) =>
      signedArea([...from, ...corners[(i + 1) % 3], ...point]),
    );
    return sides.every((side) => side > 0) || sides.every((side) => side < 0);
  });
}

test('a fill has the area of its polygons less their holes', () => {
  const hole = pairsOf(square(200, 300)).reverse().flat();
  const feature = featureOf(POLYGON, [square(100, 1100), hole, square(2000, 2500)]);
  expect(areaOf(meshOf([feature], FILL))).toBe(1000 ** 2 - 100 ** 2 + 500 ** 2);
});

test('any star-shaped polygon is filled with exactly its area', async () => {
  const radii = fc.array(fc.integer({ min: 500, max: 4000 }), { minLength: 3, maxLength: 40 });
  const property = fc.property(radii, (list) => {
    const ring = list.flatMap((radius, i) => {
      const angle = (2 * Math.PI * i) / list.length;
      return [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(4096 + radius * part));
    });
    expect(areaOf(meshOf([featureOf(POLYGON, [ring])], FILL))).toBe(signedArea(ring) / 2);
  });
  await fc.assert(property, { seed: 1 });
});

test('past the source’s last zoom, a tile takes its own part, enlarged', () => {
  const features = [featureOf(POLYGON, [square(5000, 5500)])];
  expect(areaOf(meshOf(features, FILL, { z: 1, x: 1, y: 1 }))).toBe(1000 ** 2);
  expect(meshOf(features, FILL, { z: 1, x: 0, y: 1 })).toBeUndefined();
  expect(areaOf(meshOf(features, FILL, { z: 8, x: 160, y: 160 })) / EXTENT ** 2).toBeCloseTo(1, 1);
});

test('points, lines of no length and hidden layers make no mesh', () => {
  expect(
    meshOf([featureOf(POINT, [[5, 5]]), featureOf(LINE, [[5, 5, 5, 5]])], stroke({})),
  ).toBeUndefined();
  expect(meshOf([featureOf(POLYGON, [square(0, 99)])], { minzoom: 1 })).toBeUndefined();
});

test.each([
  ['butt', 0],
  ['square', 4],
])('%s caps add %i squares of the half width', (cap, squares) => {
  const mesh = meshOf([featureOf(LINE, [[1000, 1000, 4000, 1000]])], stroke({ 'line-cap': cap }));
  expect(areaOf(mesh)).toBe(3000 * 2 * HALF_WIDTH + squares * HALF_WIDTH ** 2);
});

test.each([
  [{ 'line-join': 'miter' }, 1],
  [{ 'line-join': 'miter', 'line-miter-limit': 1.2 }, 0.5],
  [{ 'line-join': 'bevel' }, 0.5],
  [{ 'line-join': 'round' }, Math.PI / 4],
])('%j fills %d of a right angle’s outer square, with no overlap', (layout, share) => {
  for (const turn of [-3000, 3000]) {
    const corner = featureOf(LINE, [[1000, 4000, 4000, 4000, 4000, 4000 + turn]]);
    const arms = 6000 * 2 * HALF_WIDTH - HALF_WIDTH ** 2;
    expect((areaOf(meshOf([corner], stroke(layout))) - arms) / HALF_WIDTH ** 2).toBeCloseTo(
      share,
      1,
    );
  }
});

test('a polygon’s outline is joined all the way round', () => {
  const mesh = meshOf([featureOf(POLYGON, [square(1000, 4000)])], stroke({}));
  expect(areaOf(mesh)).toBe((3000 + 2 * HALF_WIDTH) ** 2 - (3000 - 2 * HALF_WIDTH) ** 2);
});

test('a round join of any angle leaves no gap around its corner', async () => {
  const degrees = (min: number, max: number) =>
    fc.integer({ min, max }).map((value) => (value * Math.PI) / 180);
  const from = (angle: number, radius: number) =>
    [Math.cos(angle), Math.sin(angle)].map((part) => 4000 + radius * part);
  const property = fc.property(degrees(-175, 175), degrees(0, 359), (turn, probe) => {
    const corner = featureOf(LINE, [[1000, 4000, 4000, 4000, ...from(turn, 3000)]]);
    const mesh = meshOf([corner], stroke({ 'line-join': 'round' }))!;
    return covers(mesh, from(probe + 0.001, 0.95 * HALF_WIDTH));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['one colour', 'red'],
  ['a colour by feature', ['case', ['has', 'name'], 'red', 'blue']],
])('with %s, spans hold every triangle once, within their boxes', (_, color) => {
  const features = Array.from({ length: 900 }, (_, i) => {
    const corner = [270 * (i % 30), 270 * Math.floor(i / 30)];
    return featureOf(POLYGON, [square(0, 100).map((value, axis) => value + corner[axis % 2])]);
  });
  const mesh = meshOf(features, { paint: { ...FILL.paint, 'fill-color': color } })!;
  const triangles = trianglesOf(mesh);
  expect(areaOf(mesh)).toBe(900 * 100 ** 2);
  expect(mesh.readsFeatures).toBe(color !== 'red');
  expect(mesh.spans.length / GROUND_SPAN_STRIDE).toBeGreaterThan(4);
  let next = 0;
  for (let i = 0; i < mesh.spans.length; i += GROUND_SPAN_STRIDE) {
    const [first, count, minX, minY, maxX, maxY] = mesh.spans.subarray(i);
    const corners = triangles.slice(first / 3, (first + count) / 3).flatMap(pairsOf);
    expect(corners.every(([x, y]) => x >= minX && x <= maxX && y >= minY && y <= maxY)).toBe(true);
    expect(first).toBe(next);
    next += count;
  }
  expect(next).toBe(mesh.indices.length);
});

test('a new colour keeps a mesh, and a new filter or width does not', () => {
  const signature = (fields: object) => meshSignature(layerOf({ type: 'line', ...fields }));
  expect(signature({ paint: { 'line-color': 'red' } })).toBe(signature({}));
  expect(signature({ paint: { 'line-color': ['get', 'colour'] } })).not.toBe(signature({}));
  expect(signature({ paint: { 'line-width': 9 } })).not.toBe(signature({}));
  expect(signature({ filter: ['has', 'name'] })).not.toBe(signature({}));
});
