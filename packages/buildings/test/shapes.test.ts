import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BuildingMeshBuilder,
  pitchRoof,
  roundCorners,
  roundEdges,
  type Box,
  type Footprint,
  type RoofOptions,
} from '../src/index.ts';
import {
  EXTENT,
  measure,
  pointsOf,
  rectangle,
  shifted,
  trianglesOf,
  verticesOf,
} from './read-mesh.ts';

type Shape = (footprint: Footprint) => Footprint;

const square: Box = [-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT];
const SHAPES = [
  'skillion',
  'gabled',
  'hipped',
  'half_hipped',
  'pyramidal',
  'mansard',
  'gambrel',
  'saltbox',
  'round',
  'dome',
];
/** 40 m by 20 m, at 100 units a metre. */
const HALL = rectangle(1000, 1000, 5000, 3000);
const ELL = [1000, 1000, 5000, 1000, 5000, 2000, 2000, 2000, 2000, 4000, 1000, 4000];

function shaped(polygon: number[][], shape: Shape) {
  const builder = new BuildingMeshBuilder({ extent: EXTENT, sourceSquare: square });
  builder.add([polygon], { paint: 0, group: 0, height: 20, shape });
  return builder.finish();
}

const roof =
  (shape: string, options?: Partial<RoofOptions>): Shape =>
  (footprint) =>
    pitchRoof(footprint, { shape, rise: 5, height: 20, unitsPerMetre: 100, square, ...options });
const corners =
  (distance: number, within = square): Shape =>
  (footprint) =>
    roundCorners(footprint, { distance, square: within });
const edges =
  (radius: number, within = square): Shape =>
  (footprint) =>
    roundEdges(footprint, { radius, unitsPerMetre: 100, isRoofRounded: true, square: within });

/** The level of the highest roof triangle over a place. */
function levelsOf(polygon: number[][], shape: Shape) {
  const faces = trianglesOf(shaped(polygon, shape)).filter(({ isRoof }) => isRoof);
  return (x: number, y: number) =>
    Math.max(
      ...faces.map(({ corners: points, area }) => {
        const weights = [1, 2, 3].map((k) => {
          const [a, b] = [points[k % 3], points[(k + 1) % 3]];
          return ((b.x - x) * (a.y - y) - (a.x - x) * (b.y - y)) / (2 * area[2]);
        });
        if (Math.min(...weights) < -1e-9) return -1;
        return weights.reduce((sum, weight, k) => sum + weight * points[k].level, 0);
      }),
    );
}

test.each([
  // The middle, halfway to a long side, the middle of an end, and a quarter of the width in from it.
  ['gabled', [1, 0.5, 1, 1]],
  ['hipped', [1, 0.5, 0, 0.5]],
  ['half_hipped', [1, 0.5, 0.5, 1]],
  ['pyramidal', [1, 0.5, 0, 0.25]],
  ['skillion', [0.5, 0.25, 0.5, 0.5]],
  ['gambrel', [1, 0.786, 1, 1]],
  ['round', [1, 0.866, 1, 1]],
  ['dome', [1, 0.866, 0, 0.66]],
  ['onion', [1, 1, 1, 1]],
])('a %s roof has the levels %j', (shape, expected) => {
  const levelAt = levelsOf([HALL], roof(shape, { direction: 180 }));
  const places = pointsOf([3000, 2000, 3000, 2500, 1000, 2000, 1500, 2000]);
  places.forEach(([x, y], i) => expect(Math.abs(levelAt(x, y) - expected[i])).toBeLessThan(0.012));
});

test('a ridge runs along the footprint, unless a direction is given', () => {
  expect(levelsOf([HALL], roof('gabled'))(1200, 2000)).toBeCloseTo(1, 2);
  expect(levelsOf([HALL], roof('gabled', { direction: 90 }))(1200, 2000)).toBeCloseTo(0.1, 2);
});

test('a gable is an upright wall that reaches the ridge, and the slopes have true normals', () => {
  const vertices = verticesOf(shaped([HALL], roof('gabled')));
  expect(vertices.filter(({ isRoof, level }) => !isRoof && level === 1).map(({ y }) => y)).toEqual([
    2000, 2000, 2000, 2000,
  ]);
  // 5 m up over 10 m.
  const lean = Math.round((127 * 5) / Math.hypot(5, 10));
  for (const { y, north } of vertices.filter(({ isRoof, level }) => isRoof && level === 0)) {
    expect(north).toBe(y === 1000 ? lean : -lean);
  }
});

test('the hips of an L reach the eaves at every wall, and each wing has a ridge', () => {
  const levelAt = levelsOf([ELL], roof('hipped'));
  expect([levelAt(3500, 1500), levelAt(1500, 3000)]).toEqual(
    [1, 1].map((one) => expect.closeTo(one, 2)),
  );
  expect([levelAt(3500, 2000), levelAt(2000, 3000)]).toEqual(
    [0, 0].map((zero) => expect.closeTo(zero, 2)),
  );
  expect(levelAt(3000, 3000)).toBe(-1);
});

test('a roof with no stated rise follows the width, up to half the height', () => {
  const riseOf = (height: number) =>
    verticesOf(shaped([HALL], roof('gabled', { rise: undefined, height })))[0].rise;
  expect([riseOf(20), riseOf(4)]).toEqual([6, 2]);
});

test('a roof that a tile cuts keeps its levels', () => {
  const levelAt = levelsOf([shifted(HALL, -2000, -1500)], roof('pyramidal'));
  expect([levelAt(0, 500), levelAt(1000, 0)]).toEqual(
    [0.5, 0.5].map((half) => expect.closeTo(half, 2)),
  );
});

test('rounded corners take the area of their arcs, and at most a fifth of an edge', () => {
  // Three chords of a quarter circle enclose 1.5 sin 30° of its radius squared.
  const lost = (distance: number) => 8e6 - measure(shaped([HALL], corners(distance))).roofArea;
  expect(lost(200) / 200 ** 2).toBeCloseTo(4 * (1 - 0.75), 1);
  expect(lost(5000)).toBe(lost(400));
});

test('a rounded corner is shaded as a curve', () => {
  const normals = Map.groupBy(
    verticesOf(shaped([HALL], corners(300))).filter(({ isRoof }) => !isRoof),
    ({ x, y }) => `${x} ${y}`,
  );
  expect(normals.size).toBe(16);
  for (const same of normals.values())
    expect(new Set(same.map(({ east, north }) => `${east} ${north}`)).size).toBe(1);
});

test('rounded edges inset the roof by their radius, and keep the top where it was', () => {
  const levelAt = levelsOf([HALL], edges(1));
  expect([1000, 1050, 1100, 2000].map((y) => levelAt(3000, y))).toEqual(
    [0, 0.5, 1, 1].map((level) => expect.closeTo(level, 2)),
  );
  expect(measure(shaped([HALL], edges(1))).roofArea).toBe(8e6 - 2 * 100 ** 2);
});

test('nothing is rounded along the cut of a source tile', () => {
  const within: Box = [1128, 0, 1128 + EXTENT, EXTENT];
  for (const shape of [corners(200, within), edges(1, within)]) {
    const places = verticesOf(shaped([HALL], shape)).map(({ x, y }) => `${x} ${y}`);
    expect(places).toEqual(expect.arrayContaining(['1000 1000', '1000 3000']));
    expect(places).not.toContain('5000 1000');
  }
  expect(levelsOf([HALL], edges(1, within))(1000, 2000)).toBeCloseTo(1, 2);
});

test('any shape covers the footprint, stays within it, and reaches the top', async () => {
  const star = fc
    .array(fc.integer({ min: 600, max: 2000 }), { minLength: 3, maxLength: 12 })
    .map((radii) =>
      radii.flatMap((radius, i) =>
        [Math.cos, Math.sin].map((of) => 4000 + radius * of((2 * Math.PI * i) / radii.length)),
      ),
    );
  const shape = fc.constantFrom(...SHAPES.map((name) => roof(name)), edges(0.3));
  await fc.assert(
    fc.property(star, shape, fc.boolean(), (ring, shaper, hasYard) => {
      const polygon = hasYard ? [ring, rectangle(3900, 3900, 4100, 4100)] : [ring];
      const flat = measure(shaped(polygon, (footprint) => footprint));
      const mesh = shaped(polygon, shaper);
      expect(measure(mesh).volume / flat.volume).toBeCloseTo(1, 1);
      expect(measure(mesh).roofArea / flat.roofArea).toBeGreaterThan(0.99);
      expect(Math.max(...verticesOf(mesh).map(({ level }) => level))).toBe(1);
      if (hasYard) expect(levelsOf(polygon, shaper)(4000, 4010)).toBe(-1);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test('a scribble with any shape and any rise stays within its box', async () => {
  const coordinate = fc.oneof(
    fc.integer({ min: 1, max: 5 }).map((step) => step * 100),
    fc.integer({ min: 100, max: 500 }),
  );
  const ring = fc
    .array(fc.tuple(coordinate, coordinate), { maxLength: 10, size: 'max' })
    .map((points) => points.flat());
  const roofs = SHAPES.flatMap((name) => [5, 0, -3, NaN].map((rise) => roof(name, { rise })));
  const shape = fc.oneof(
    fc.constantFrom(...roofs),
    fc.constantFrom(edges(0.3), edges(5), corners(50)),
  );
  await fc.assert(
    fc.property(fc.array(ring, { minLength: 1, maxLength: 2 }), shape, (polygon, shaper) => {
      const mesh = shaped(polygon, shaper);
      const places = verticesOf(mesh).flatMap(({ x, y }) => [x, y]);
      expect(places.filter((value) => value < 99 || value > 501)).toEqual([]);
      expect(mesh.spans.every(Number.isFinite)).toBe(true);
    }),
    { seed: 5, numRuns: 2000 },
  );
});
