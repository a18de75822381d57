import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  EARTH_RADIUS as R,
  Surface,
  along,
  areaBox,
  dot,
  mercatorX,
  mercatorY,
  normalize,
} from '../src/index.ts';
import { between, curvatures, distance, forAll, transform } from './arbitraries.ts';

const surfaces = fc
  .record({ x: between(0, 1), y: between(0, 1), curvature: curvatures })
  .map((options) => new Surface(options));
const place = (surface, ...where) => surface.place([0, 0, 0], ...where);

test('the sphere is the earth, seen from the origin’s east, north and up', () => {
  const lngLat = fc.tuple(between(-180, 180), between(-89.9, 89.9));
  const axes = (degrees) => {
    const [lng, lat] = degrees.map((angle) => (angle * Math.PI) / 180);
    const [sin, cos] = [Math.sin, Math.cos];
    return [
      [-sin(lng), cos(lng), 0],
      [-sin(lat) * cos(lng), -sin(lat) * sin(lng), cos(lat)],
      [cos(lat) * cos(lng), cos(lat) * sin(lng), sin(lat)],
    ];
  };
  return forAll([lngLat, lngLat, between(-400, 9000)], (origin, point, height) => {
    const surface = new Surface({ x: mercatorX(origin[0]), y: mercatorY(origin[1]), curvature: 1 });
    const frame = axes(point).map((axis) => axes(origin).map((local) => dot(axis, local)));
    const where = [mercatorX(point[0]), mercatorY(point[1])];
    const expected = along([0, 0, -R], frame[2], R + height);
    expect(distance(place(surface, ...where, height), expected)).toBeLessThan(1e-6);
    expect(distance(surface.frame(...where).flat(), frame.flat())).toBeLessThan(1e-12);
  });
});

test('the sphere tends to the plane as its curvature falls', () => {
  const at = (curvature) => place(new Surface({ x: 0.5, y: 0.3, curvature }), 0.501, 0.299, 50);
  const gaps = [1, 1e-2, 1e-4].map((curvature) => distance(at(curvature), at(0)));
  expect(gaps[0] / gaps[1]).toBeCloseTo(100, -0.5);
  expect(gaps[1] / gaps[2]).toBeCloseTo(100, 1);
});

test('locate undoes place', () =>
  forAll(
    [surfaces, between(-0.49, 0.49), between(0, 1), between(-400, 1e7)],
    (surface, dx, y, h) => {
      const found = surface.locate(place(surface, surface.x + dx, y, h));
      expect(distance(found.slice(0, 2), [surface.x + dx, y])).toBeLessThan(1e-12);
      expect(found[2]).toBeCloseTo(h, 6);
    },
  ));

test('a ray meets the surface at the height asked for, and never behind its origin', () =>
  forAll([surfaces, between(-1, 1), between(-1, 1), between(-400, 3000)], (surface, dx, dy, h) => {
    const [origin, ray] = [[100, -200, 5000], normalize([dx, dy, -0.3])];
    const hit = along(origin, ray, surface.intersect(origin, ray, h));
    expect(surface.locate(hit)[2]).toBeCloseTo(h, 7);
    expect(distance(hit, origin)).toBeLessThan(30_000);
    expect(surface.intersect(origin, [dx, dy, 0.1], h)).toBeUndefined();
    expect(surface.intersect(origin, [1, 0, 0], h)).toBeUndefined();
    expect(surface.intersect([0, 0, -500], [0, 0, 1], h)).toBeCloseTo(500 + h, 7);
  }));

test('transformTo carries every point between origins, on the plane and the sphere', () => {
  const point = fc.record({ x: between(0, 1), y: between(0, 1) });
  return forAll([fc.constantFrom(0, 1), point, point, point], (curvature, a, b, { x, y }) => {
    const [from, to] = [a, b].map((origin) => new Surface({ ...origin, curvature }));
    const carried = transform(from.transformTo(to), place(from, x, y, 800));
    expect(distance(carried, place(to, x, y, 800))).toBeLessThan(1e-6);
  });
});

test('an area’s box holds all of it, and touches it on every side', () => {
  const sizes = between(0, 20).map((zoom) => 2 ** -zoom);
  return forAll([surfaces, between(-0.5, 1), between(0, 1), sizes], (surface, x0, top, size) => {
    const y0 = top * (1 - size);
    const area = { x0, y0, x1: x0 + size, y1: y0 + size, low: -100, high: 3000 };
    const box = areaBox(new Float64Array(6), surface, area);
    const gaps = Array(6).fill(Infinity);
    for (let i = 0; i < 41 * 41; i++) {
      for (const height of [area.low, area.high]) {
        const [x, y] = [x0 + ((i % 41) * size) / 40, y0 + (Math.floor(i / 41) * size) / 40];
        for (const [axis, value] of place(surface, x, y, height).entries()) {
          gaps[axis] = Math.min(gaps[axis], value - box[axis]);
          gaps[axis + 3] = Math.min(gaps[axis + 3], box[axis + 3] - value);
        }
      }
    }
    expect(Math.min(...gaps)).toBeGreaterThan(-1e-4);
    expect(Math.max(...gaps)).toBeLessThan(1e-4 + 0.01 * R * size * size);
  });
});
