import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BuildingMeshBuilder } from '../src/index.ts';
import {
  EXTENT,
  measure,
  meshOf,
  pointsOf,
  rectangle,
  shifted,
  trianglesOf,
  verticesOf,
} from './read-mesh.ts';

const reversed = (ring: number[]) => pointsOf(ring).reverse().flat();

/** A simple ring, mostly concave, about the origin. */
const star = fc
  .array(fc.integer({ min: 100, max: 900 }), { minLength: 4, maxLength: 14 })
  .map((radii) =>
    radii.flatMap((radius, i) => {
      const angle = (2 * Math.PI * (i + 0.3)) / radii.length;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
  );

test('a box has a roof and four walls that face outwards', () => {
  const builder = new BuildingMeshBuilder({ extent: EXTENT });
  builder.add([[rectangle(10, 20, 110, 70)]], { paint: 0xfedcba98, group: 0, height: 5 });
  const mesh = builder.finish();
  expect(mesh.indices).toHaveLength(30);
  expect(measure(mesh)).toEqual({ roofArea: 5000, wallLength: 300, volume: 5000 });
  const vertices = verticesOf(mesh);
  expect(vertices.filter(({ north }) => north === 127).map(({ y }) => y)).toEqual([20, 20, 20, 20]);
  expect(vertices.filter(({ east }) => east === -127).map(({ x }) => x)).toEqual([10, 10, 10, 10]);
  expect(vertices.filter(({ top }) => top)).toHaveLength(12);
  expect(new Set(vertices.map(({ paint }) => paint))).toEqual(new Set([0xfedcba98]));
});

test('a courtyard is open, however its rings wind', () => {
  const [outline, yard] = [rectangle(10, 10, 110, 110), rectangle(30, 30, 60, 50)];
  for (const a of [outline, reversed(outline)]) {
    for (const b of [yard, reversed(yard)]) {
      expect(measure(meshOf([[a, b]]))).toEqual({ roofArea: 9400, wallLength: 500, volume: 9400 });
    }
  }
});

test('repeated and collinear points, and spikes, add no triangle', () => {
  const ring = [
    50, 10, 90, 10, 90, 10, 90, 50, 200, 50, 90, 50, 90, 90, 10, 90, 10, 10, 30, 10, 50, 10,
  ];
  expect(trianglesOf(meshOf([[ring]]))).toEqual(trianglesOf(meshOf([[rectangle(10, 10, 90, 90)]])));
});

test('copies of a footprint give one mesh, whatever their first point and winding', async () => {
  await fc.assert(
    fc.property(star, fc.nat(3), (shape, first) => {
      const ring = shifted(shape, 2000, 2000);
      const copy = reversed([...ring.slice(2 * first), ...ring.slice(0, 2 * first)]);
      expect(trianglesOf(meshOf([[copy]]))).toEqual(trianglesOf(meshOf([[ring]])));
    }),
    { seed: 1 },
  );
});

test('a box over four tiles has no wall along a cut', () => {
  for (const [x, y] of pointsOf(rectangle(0, 0, EXTENT, EXTENT))) {
    const piece = measure(meshOf([[shifted(rectangle(-100, -50, 100, 50), x, y)]]));
    expect(piece).toMatchObject({ roofArea: 5000, wallLength: 150 });
  }
});

test('a wall on a tile’s edge is drawn once, by the tile that its building is in', () => {
  expect(measure(meshOf([[rectangle(0, 0, 10, 10)]])).wallLength).toBe(40);
  expect(meshOf([[rectangle(EXTENT, 0, EXTENT + 10, 10)]]).indices).toHaveLength(0);
  const ell = [-20, 10, 20, 10, 20, 20, 0, 20, 0, 50, -20, 50];
  expect(measure(meshOf([[ell]])).wallLength).toBe(50);
  expect(measure(meshOf([[shifted(ell, EXTENT, 0)]])).wallLength).toBe(110);
});

test('a footprint far larger than the tile is a roof with no walls', () => {
  const mesh = meshOf([[[-3e6, -1e6, 2e6, -4e6, 1e6, 5e6]]]);
  expect(measure(mesh)).toMatchObject({ roofArea: EXTENT ** 2, wallLength: 0 });
});

test('the pieces of a footprint in four tiles close up into one solid', async () => {
  const offset = fc.double({ min: -500, max: 500, noNaN: true });
  await fc.assert(
    fc.property(star, offset, offset, (shape, dx, dy) => {
      const polygon = [shape, rectangle(-30, -20, 25, 35)].map((ring) =>
        shifted(ring, dx, dy).map((value) => Math.round(value * 8) / 8),
      );
      const whole = measure(meshOf([polygon.map((ring) => shifted(ring, 2000, 2000))]));
      // Walls that join up leave each foot once for each time they reach it.
      const balance = new Map<string, number>();
      const seams = new Map<string, number>();
      const sums = { roofArea: 0, wallLength: 0 };
      for (const [x, y] of pointsOf(rectangle(0, 0, EXTENT, EXTENT))) {
        const mesh = meshOf([polygon.map((ring) => shifted(ring, x, y))]);
        sums.roofArea += measure(mesh).roofArea;
        sums.wallLength += measure(mesh).wallLength;
        for (const { corners, isRoof } of trianglesOf(mesh)) {
          corners.forEach((a, i) => {
            const b = corners[(i + 1) % 3];
            if (!isRoof && !a.top && !b.top) {
              for (const [{ x: px, y: py }, sign] of [
                [a, 1],
                [b, -1],
              ] as const) {
                const key = `${px - x} ${py - y}`;
                balance.set(key, (balance.get(key) ?? 0) + sign);
              }
            }
            if (isRoof && a.x === x && b.x === x) seams.set('x', (seams.get('x') ?? 0) + b.y - a.y);
            if (isRoof && a.y === y && b.y === y) seams.set('y', (seams.get('y') ?? 0) + b.x - a.x);
          });
        }
      }
      expect([...balance.values()].filter(Boolean)).toEqual([]);
      // Roofs run along a cut as far one way as the other, but for slivers turned over.
      for (const length of seams.values()) expect(Math.abs(length)).toBeLessThanOrEqual(1);
      // A cut moves a wall by half a unit at most.
      expect(Math.abs(sums.roofArea - whole.roofArea)).toBeLessThan(whole.wallLength / 4);
      expect(Math.abs(sums.wallLength - whole.wallLength)).toBeLessThan(3);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test('a bow tie becomes two solids', () => {
  const { roofArea, volume } = measure(meshOf([[[10, 10, 110, 110, 110, 10, 10, 110]]]));
  expect(roofArea).toBe(5000);
  expect(volume).toBeCloseTo(5000, 6);
});

test('a twisted outline keeps the courtyard that fits, and loses the one outside', () => {
  const twisted = [10, 10, 120, 10, 110, 5, 110, 110, 10, 110];
  const mesh = meshOf([[twisted, rectangle(30, 30, 50, 50), rectangle(300, 30, 350, 50)]]);
  expect(measure(mesh).roofArea).toBe(10_000 + 25 - 400);
});

test.each([
  [[]],
  [[[]]],
  [[[5, 5]]],
  [[[5, 5, 5, 5, 5, 5]]],
  [[[5, 5, 50, 50, 20, 20]]],
  [[rectangle(5, 5, 500, 5.2)]],
  [[[NaN, 5, 50, Infinity, 20, 20]]],
  [[[5, 5, 9, 9], rectangle(10, 10, 50, 50)]],
])('the polygon %j gives an empty mesh', (polygon) => {
  const { sourceSquare: _square, ...arrays } = meshOf([polygon]);
  expect(Object.values(arrays).filter(({ length }) => length > 0)).toEqual([]);
});

/** Whether a point is near the ring, or has one of its edges in every direction. */
function isEnclosed(ring: number[], x: number, y: number, margin: number) {
  const points = pointsOf(ring);
  const edges = points.map((a, i) => [a, points[(i + 1) % points.length]]);
  const isNear = edges.some(([[ax, ay], [bx, by]]) => {
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const t = Math.min(Math.max(along || 0, 0), 1);
    return Math.hypot(ax + t * (bx - ax) - x, ay + t * (by - ay) - y) <= margin;
  });
  const isBlocked = (angle: number) =>
    edges.some((edge) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [[u0, v0], [u1, v1]] = edge.map(([px, py]) => [
        (px - x) * cos + (py - y) * sin,
        (py - y) * cos - (px - x) * sin,
      ]);
      return v0 > 0 !== v1 > 0 && u0 + ((u1 - u0) * v0) / (v0 - v1) > 0;
    });
  return isNear || Array.from({ length: 24 }, (_, i) => 0.1 + i * 0.26).every(isBlocked);
}

test('a scribble gives only sound triangles, inside what it encloses', async () => {
  // A coarse grid makes repeated points, overlaps and touches common.
  const coordinate = fc.oneof(
    { weight: 4, arbitrary: fc.integer({ min: -1, max: 5 }).map((step) => step * 100) },
    { weight: 1, arbitrary: fc.double({ min: -100, max: 500, noNaN: true }) },
  );
  const ring = fc.array(fc.tuple(coordinate, coordinate), { maxLength: 12, size: 'max' });
  const polygons = fc.array(
    ring.map((points) => points.flat()),
    { minLength: 1, maxLength: 3 },
  );
  const heights = fc.constantFrom(10, 0, -5, NaN, Infinity);
  let roofs = 0;
  await fc.assert(
    fc.property(polygons, heights, (polygon, height) => {
      const mesh = meshOf([polygon], {}, height);
      expect(mesh.spans.every(Number.isFinite)).toBe(true);
      for (const { corners, area, isRoof } of trianglesOf(mesh)) {
        const [a, b, c] = corners;
        expect(Math.min(a.x, a.y, b.x, b.y, c.x, c.y)).toBeGreaterThanOrEqual(0);
        expect(isRoof ? area[2] : area[0] * a.east + area[1] * a.north).toBeGreaterThan(0);
        expect(isEnclosed(polygon[0], (a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, 2)).toBe(true);
        if (isRoof) roofs++;
      }
    }),
    { seed: 3, numRuns: 3000 },
  );
  expect(roofs).toBeGreaterThan(2000);
});

test('indices widen to 32 bits only when they must', () => {
  const boxes = (count: number) => Array.from({ length: count }, () => [rectangle(1, 1, 9, 9)]);
  expect(meshOf(boxes(3276)).indices).toBeInstanceOf(Uint16Array);
  expect(Math.max(...meshOf(boxes(3277)).indices)).toBe(3277 * 20 - 1);
});

test('an extent that 16 bits cannot hold is refused', () => {
  expect(() => new BuildingMeshBuilder({ extent: 65_536 })).toThrow('not 65536');
});

test('a footprint ranks above earlier ones of another paint that it overlaps', () => {
  const builder = new BuildingMeshBuilder({ extent: EXTENT });
  const rings = [
    rectangle(100, 100, 300, 200),
    rectangle(180, 50, 220, 250),
    rectangle(100, 100, 300, 200),
    // Touches the first, and its box meets that of the next.
    [300, 100, 400, 100, 300, 200],
    [400, 110, 400, 200, 310, 200],
  ];
  rings.forEach((ring, paint) => builder.add([[ring]], { paint, group: 0, height: 5 }));
  const ranks = new Map(verticesOf(builder.finish()).map(({ paint, rank }) => [paint, rank]));
  expect([...ranks.values()]).toEqual([0, 1, 2, 0, 0]);
});

test('a grid of cells cuts a large footprint, and adds no wall', () => {
  const mesh = meshOf([[rectangle(1024, 100, 8000, 3000)]], { cells: 8 });
  expect(measure(mesh)).toMatchObject({ roofArea: 6976 * 2900, wallLength: 2 * (6976 + 2900) });
  for (const { corners } of trianglesOf(mesh)) {
    const across = corners.map(({ x }) => x);
    expect(Math.max(...across) - Math.min(...across)).toBeLessThanOrEqual(1024);
  }
});

test('the distance along a wall runs on across a tile’s edge', () => {
  const distanceAt = (shift: number, edge: number) => {
    const builder = new BuildingMeshBuilder({ extent: EXTENT });
    const ring = shifted(rectangle(-100, 100, 300, 200), shift, 0);
    builder.add([[ring]], { paint: 0, group: 0, height: 5, measuresWalls: true });
    return verticesOf(builder.finish()).find(({ x, north }) => x === edge && north < 0)!.distance;
  };
  expect([distanceAt(0, 0), distanceAt(EXTENT, EXTENT)]).toEqual([600, 600]);
});
