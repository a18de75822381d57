import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { lookAt, lookFrom, toMercator } from '../src/camera/eye.ts';
import { cameraForBox } from '../src/camera/fit.ts';
import { Flattening } from '../src/camera/flattening.ts';
import { flightCurve } from '../src/camera/flight-curve.ts';
import { easeTo, flyTo } from '../src/camera/travel.ts';
import {
  HILLS,
  SEA,
  VALLEY,
  between,
  cameraOn,
  eyeClearance,
  forAll,
  hills,
  motionOf,
  terrain,
} from './camera-fixtures.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const surfaces = fc.constantFrom(0, 1);

test('a flight between equal zooms peaks half way, at the width that the paper gives', () => {
  // With ρ = 1 the curve is a half circle, of radius √(w² + (u / 2)²).
  const { covered, width } = flightCurve(1.5, 1, 1).at(0.5);
  expect([covered, width]).toEqual([expect.closeTo(0.5, 12), expect.closeTo(1.25, 12)]);
});

test.each([
  ['the sphere', () => 1],
  ['the globe', (zoom) => Math.min(1, Math.max(0, 12 - zoom))],
  ['the plane', () => 0],
])(
  'on %s, a flight from orbit to a street has no jump, though heights come late',
  (_, curvatureAt) => {
    const ground = { ...SEA, heightScale: () => 1 };
    const camera = cameraOn(ground, 0, { center: [-70, 10], zoom: 1 });
    camera.curvatureAt = curvatureAt;
    camera.groundChanged();
    const { motion, play } = motionOf(camera);
    flyTo(motion, { center: VALLEY, zoom: 18, pitch: 60, bearing: 100, duration: 8000 });
    let last = camera.view;
    play(Infinity, (view) => {
      const error = view.camera.zoom > 15 ? 0 : view.camera.zoom > 8 ? -150 : -1000;
      Object.assign(
        ground,
        terrain((east, north) => error + hills(east, north), [0, 2000]),
      );
      camera.groundChanged();
      // What was under the centre stays near it.
      const [x, y] = camera.view.project(last.surface.x, last.surface.y, last.camera.elevation);
      expect(Math.hypot(x - 400, y - 250)).toBeLessThan(25);
      expect(Math.abs(Math.log2(camera.view.distance / last.distance))).toBeLessThan(0.1);
      expect(eyeClearance(camera, ground)).toBeGreaterThan(0);
      last = camera.view;
    });
    expect(last.camera).toMatchObject({ center: VALLEY, zoom: 18, bearing: 100, elevation: 1500 });
  },
);

test('a low ease across ridges stays above them and lands where a jump would', () =>
  forAll(
    [surfaces, between(11.35, 11.43), between(15, 18), between(-180, 180)],
    (k, lng, zoom, bearing) => {
      const goal = { center: [lng, 47.28], zoom, bearing, pitch: 80 };
      const camera = cameraOn(HILLS, k, { zoom: 16, pitch: 70 });
      const { motion, play } = motionOf(camera);
      easeTo(motion, { ...goal, duration: 200 });
      play(Infinity, () => expect(eyeClearance(camera, HILLS)).toBeGreaterThan(0));
      expect(camera.view.camera).toEqual(cameraOn(HILLS, k, goal).view.camera);
    },
  ));

test('a zoom about a place on terrain holds it, and ends at the zoom that was asked', () =>
  forAll([surfaces, between(100, 700), between(200, 450)], (k, x, y) => {
    const camera = cameraOn(HILLS, k, { zoom: 13, pitch: 30 });
    const { motion, play } = motionOf(camera);
    const around = camera.unproject([x, y]);
    easeTo(motion, { zoom: 14, around, duration: 64 });
    play(Infinity, () => expect(camera.project(around).dist({ x, y })).toBeLessThan(0.01));
    expect(camera.view.camera.zoom).toBe(14);
  }));

test('an ease takes the short way over the antimeridian and round the compass', () => {
  const camera = cameraOn(SEA, 0, { center: [170, 0], zoom: 4, bearing: 170 });
  const { motion, play } = motionOf(camera);
  easeTo(motion, { center: [-170, 0], bearing: -170 });
  play(Infinity, ({ camera: { center, bearing } }) => {
    expect(Math.min(Math.abs(center[0]), Math.abs(bearing))).toBeGreaterThanOrEqual(170);
  });
  expect(camera.view.camera).toMatchObject({ center: [-170, 0], bearing: -170 });
});

test('reduced motion skips an animation, unless it is essential', () => {
  const camera = cameraOn(SEA, 0, { zoom: 4 });
  const { motion } = motionOf(camera);
  motion.reduceMotion = true;
  flyTo(motion, { zoom: 8 });
  expect([motion.isMoving, camera.view.camera.zoom]).toEqual([false, 8]);
  flyTo(motion, { zoom: 4, essential: true });
  expect([motion.isMoving, camera.view.camera.zoom]).toEqual([true, 8]);
});

test.each([
  [{ center: [0, 91] }, /center.*91/],
  [{ zoom: NaN }, /zoom/],
  [{ around: [NaN, 0] }, /around/],
  [{ offset: [0, NaN] }, /offset/],
  [{ duration: NaN }, /duration/],
  [{ speed: 0 }, /speed/],
])('a flight with %o throws by name, and the move under way goes on', (options, message) => {
  const camera = cameraOn(SEA, 0, { zoom: 4 });
  const { motion, play } = motionOf(camera);
  easeTo(motion, { zoom: 6 });
  expect(() => flyTo(motion, options)).toThrow(message);
  play();
  expect(camera.view.camera).toMatchObject({ center: VALLEY, zoom: 6 });
});

test('a box fits the sphere and terrain, as it does the plane', () =>
  forAll([surfaces, between(0.005, 0.05), between(-180, 180)], (k, size, bearing) => {
    const camera = cameraOn(HILLS, k, { zoom: 10 });
    const box = [VALLEY, VALLEY.map((value) => value + size)];
    camera.jumpTo(cameraForBox(camera, box, { padding: 20, bearing }));
    for (const corner of [...box, [box[0][0], box[1][1]], [box[1][0], box[0][1]]]) {
      const { x, y } = camera.project(corner);
      expect(Math.min(x, y, 800 - x, 500 - y)).toBeGreaterThan(19.99);
    }
  }));

test('a camera that is made from an eye has its eye there', () =>
  forAll(
    [surfaces, between(100, 50_000), between(0, 85), between(-180, 180)],
    (k, altitude, pitch, bearing) => {
      const camera = cameraOn(SEA, k, { zoom: 10 });
      const eye = [11, 47, altitude];
      for (const made of [
        lookFrom(camera.view, eye, { bearing, pitch }),
        lookAt(camera.view, eye, [...VALLEY, 0]),
      ]) {
        const view = camera.viewOf(made);
        const wanted = view.surface.place([0, 0, 0], ...toMercator(eye));
        expect(Math.hypot(...wanted.map((part, i) => part - view.eye[i]))).toBeLessThan(0.05);
      }
    },
  ));

test('the view stays inside maxBounds, across the antimeridian too', () =>
  forAll([between(-400, 400), between(-89, 89), between(0, 10)], (lng, lat, zoom) => {
    const maxBounds = [170, -20, -170, 10];
    const camera = cameraOn(SEA, 0, { center: [lng, lat], zoom }, { maxBounds });
    const [northWest, southEast] = [camera.unproject([0, 0]), camera.unproject([800, 500])];
    const margins = [
      northWest.lng - 170,
      10 - northWest.lat,
      190 - southEast.lng,
      southEast.lat + 20,
    ];
    expect(Math.min(...margins)).toBeGreaterThan(-1e-6);
  }));

test('the view distance holds the far plane between its bounds', () => {
  const farWith = (viewDistance) =>
    cameraOn(SEA, 0, { zoom: 15, pitch: 80 }, { viewDistance }).view.far;
  expect([farWith({ max: 3000 }), farWith({ min: 300_000 })]).toEqual([3000, 300_000]);
  expect(() => farWith({ min: 5, max: 4 })).toThrow('viewDistance');
});

test('auto-flatten acts at a pitch of 2 or a parallax of 2 px, and undoes itself only well past', () => {
  const flattening = new Flattening();
  flattening.setRule(true);
  const isFlatAt = (pitch, parallax) => {
    const { view } = cameraOn(SEA, 0, { zoom: 8, pitch });
    flattening.advance(view, (parallax * view.distance) / Math.hypot(400, 250));
    return flattening.isFlattened;
  };
  expect([3, 2, 3.9, 4.1].map((pitch) => isFlatAt(pitch, 50))).toEqual([false, true, true, false]);
  expect([2.1, 1.9, 2.9, 3.1].map((parallax) => isFlatAt(50, parallax))).toEqual([
    false,
    true,
    true,
    false,
  ]);
  flattening.set(true, 300);
  const ratios = [150, 150].map(
    (time) => [vi.advanceTimersByTime(time), isFlatAt(50, 50), flattening.ratio][2],
  );
  expect(ratios).toEqual([0.5, 1]);
});
