import { expect, test } from 'vitest';
import {
  EARTH_RADIUS as R,
  Frustum,
  View,
  along,
  dot,
  isBeyondHorizon,
  lngAt,
  mercatorX,
} from '../src/index.ts';
import { between, cameras, curvatures, distance, forAll, transform } from './arbitraries.ts';

const size = { width: 800, height: 600 };
const viewOf = (camera, curvature = 0) =>
  new View({ center: [0, 0], zoom: 10, bearing: 0, pitch: 0, ...camera }, { ...size, curvature });

test('at zoom 0 the plane is 512 px wide, seen from one and a half screen heights', () => {
  const view = viewOf({ zoom: 0 });
  expect(distance(view.project(0, 0, 0), [144, 44])).toBeLessThan(1e-9);
  expect(view.focalLength).toBeCloseTo(900, 9);
  expect(view.eyeHeight).toBeCloseTo((900 / 512) * 2 * Math.PI * R, 4);
});

test('at bearing 90 east is up, and padding shifts the centre', () => {
  const view = viewOf({
    zoom: 0,
    bearing: 90,
    padding: { top: 100, bottom: 0, left: 0, right: 40 },
  });
  expect(distance(view.project(0.75, 0.5, 0), [380, 350 - 128])).toBeLessThan(1e-9);
});

test('a pixel’s ray, the matrix and its inverse agree', () =>
  forAll([cameras, curvatures, between(-1, 1), between(-1, 1)], (camera, curvature, x, y) => {
    const view = viewOf(camera, curvature);
    const m = view.rayBasis;
    const ray = [0, 1, 2].map((i) => m[i] * x + m[3 + i] * y + m[6 + i]);
    expect(dot(ray, view.forward)).toBeCloseTo(1, 12);
    for (const [depth, z] of [
      [view.near, -1],
      [view.far, 1],
    ]) {
      const point = along(view.eye, ray, depth);
      expect(distance(transform(view.matrix, point), [x, y, z])).toBeLessThan(1e-6);
      expect(distance(transform(view.inverse, [x, y, z]), point) / depth).toBeLessThan(1e-4);
    }
  }));

test('unproject is finite anywhere, and project undoes it on the ground', () =>
  forAll([cameras, curvatures, between(0, 800), between(0, 600)], (camera, curvature, px, py) => {
    const view = viewOf(camera, curvature);
    const found = view.unproject(px, py, camera.elevation);
    expect(found.every(Number.isFinite)).toBe(true);
    if (view.surface.intersect(view.eye, view.ray(px, py), camera.elevation) === undefined) return;
    expect(distance(view.project(...found, camera.elevation), [px, py])).toBeLessThan(1e-3);
  }));

test('a ray that misses the sphere gives the limb on its side', () => {
  const view = viewOf({ zoom: 0 }, 1);
  const limb = (Math.acos(R / (R + view.eyeHeight)) * 180) / Math.PI;
  expect(lngAt(view.unproject(790, 300, 0)[0])).toBeCloseTo(limb, 9);
});

test('what is behind the eye projects off the screen, not mirrored onto it', () => {
  expect(distance(viewOf({ pitch: 80 }).project(0.5, 0.6, 0), [400, 1200])).toBeLessThan(1e-9);
});

test('the sky starts at the limb, or where the plane ends', () => {
  expect(viewOf({ pitch: 60 }).horizonNdcY).toBe(1);
  expect(viewOf({ zoom: 0 }, 1).horizonNdcY).toBe(-1);
  expect(viewOf({ pitch: 85, roll: 180 }).horizonNdcY).toBe(-1);
  const flat = viewOf({ pitch: 80 });
  const end = (flat.far - flat.distance) / Math.sin((80 * Math.PI) / 180);
  expect(flat.horizonNdcY).toBeCloseTo(transform(flat.matrix, [0, end, 0])[1], 3);
  const round = viewOf({ pitch: 80 }, 1);
  const edge = round.project(...round.unproject(0, 0, 0), 0);
  expect(round.horizonNdcY).toBeCloseTo(1 - edge[1] / 300, 2);
});

test('a peak shows over the horizon where the sea does not', () => {
  // From 1074 m the horizon is 117 km off, and a 4000 m peak adds 226 km.
  const view = viewOf({ zoom: 16 }, 1);
  const isHidden = (km, high) => {
    const x0 = mercatorX(km / 111.195);
    return isBeyondHorizon(view, { x0, x1: x0 + 0.01, y0: 0.49, y1: 0.51, low: 0, high });
  };
  expect([isHidden(116, 0), isHidden(118, 0)]).toEqual([false, true]);
  expect([isHidden(341, 4000), isHidden(344, 4000)]).toEqual([false, true]);
});

test('an orthographic frustum sorts boxes into inside, cut and outside', () => {
  const frustum = new Frustum(
    Float64Array.of(0.1, 0, 0, 0, 0, 0.2, 0, 0, 0, 0, -1, 0, -1, 0, 0, 1),
  );
  expect(frustum.classifyBox(1, -4, -0.5, 19, 4, 0.5)).toBe(1);
  expect(frustum.classifyBox(-1, -4, -0.5, 19, 4, 0.5)).toBe(0);
  expect(frustum.classifyBox(1, 5.1, -0.5, 19, 9, 0.5)).toBe(-1);
  expect(frustum.classifyBox(1, -4, 1.1, 19, 4, 2)).toBe(-1);
});
