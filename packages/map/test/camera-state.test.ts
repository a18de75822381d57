import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CameraState } from '../src/camera/camera-state.ts';
import {
  HILLS,
  SEA,
  VALLEY,
  between,
  cameraOn,
  eyeClearance,
  forAll,
  terrain,
} from './camera-fixtures.ts';

const surfaces = fc.constantFrom(0, 1);
const nearValley = fc.tuple(between(11.35, 11.43), between(47.24, 47.3));

// The expected values are those of MapLibre GL JS 6.24 in an 800 × 500 container.
test.each([
  [0, true, [170, 80, 1], [170, 67.33986, 1]],
  [0, true, [190, 89, 0], [-170, 4.21495, 0]],
  [0, true, [0, 0, -5], [0, 0, -0.03422]],
  [0, false, [170, 80, 1], [39.375, 67.33986, 1]],
  [0, false, [190, 89, 0], [0, 55.77657, 0.64386]],
  [1, true, [190, 89, 0], [-170, 89, 0]],
  [1, true, [0, 90, -9], [0, 90, -5.53505]],
  [1, true, [0, 90, 4], [0, 85.05113, 4]],
])(
  'at curvature %d, with world copies %s, %j becomes %j',
  (k, renderWorldCopies, asked, expected) => {
    const options = { center: asked.slice(0, 2), zoom: asked[2] };
    const { center, zoom } = cameraOn(SEA, k, options, { renderWorldCopies }).view.camera;
    expect([...center, zoom]).toEqual(expected.map((value) => expect.closeTo(value, 4)));
  },
);

test('zoom and pitch are clamped, bearing wraps, and padding merges', () => {
  const camera = cameraOn(SEA, 0, { zoom: 30, pitch: 89, bearing: 270, padding: 10 });
  camera.jumpTo({ padding: { left: 50 } });
  const padding = { top: 10, bottom: 10, left: 50, right: 10 };
  expect(camera.view.camera).toMatchObject({ zoom: 22, pitch: 85, bearing: -90, padding });
});

test('the sphere keeps its size when only the centre is given', () => {
  const camera = cameraOn(SEA, 1, { center: [0, 60], zoom: 3 });
  camera.jumpTo({ center: [0, 0] });
  expect(camera.view.camera.zoom).toBeCloseTo(4, 12);
});

test('a camera set before the style turns out to be a globe is not bent by the plane', () => {
  const camera = cameraOn(SEA, 0, { center: [0, 70], zoom: -1 });
  camera.curvatureAt = () => 1;
  camera.groundChanged();
  expect(camera.view.camera).toMatchObject({ center: [0, 70], zoom: -1 });
});

test.each([
  [{ zoom: 3, center: [0, 91] }, /center.*91/],
  [{ center: [NaN, 0] }, /center.*NaN/],
  [{ center: [Infinity, 0] }, /center.*Infinity/],
  [{ center: [0, 0], zoom: NaN }, /zoom/],
  [{ bearing: Infinity }, /bearing/],
  [{ pitch: 'steep' }, /pitch/],
  [{ roll: NaN }, /roll/],
  [{ elevation: NaN }, /elevation/],
  [{ padding: { top: -1 } }, /padding\.top/],
])('%o throws by name and leaves the camera as it was', (options, message) => {
  const camera = cameraOn(SEA, 0, { zoom: 10 });
  const { view } = camera;
  expect(() => camera.jumpTo(options)).toThrow(message);
  camera.groundChanged();
  expect(camera.view).toBe(view);
});

test('limits that cross are refused', () => {
  expect(() => new CameraState({ minZoom: 9, maxZoom: 8 }, SEA)).toThrow('minZoom (9)');
});

test('the view is the same object until something changes, and finite with no size', () => {
  const camera = cameraOn(HILLS, 0, { zoom: 10 });
  const { view } = camera;
  camera.resize(800, 500);
  camera.jumpTo({ zoom: 10 });
  expect(camera.view).toBe(view);
  camera.resize(0, 0);
  expect(camera.view).not.toBe(view);
  expect(camera.view.matrix.every(Number.isFinite)).toBe(true);
});

test('the centre follows the terrain as it loads, unless it is told not to', () => {
  const ground = { ...SEA };
  const camera = cameraOn(ground, 0, { zoom: 12 });
  Object.assign(ground, HILLS);
  camera.groundChanged();
  expect(camera.view.camera.elevation).toBe(1500);
  camera.centerClampedToGround = false;
  camera.jumpTo({ elevation: 4000 });
  camera.groundChanged();
  expect(camera.view.camera.elevation).toBe(4000);
});

test('project undoes unproject on terrain', () =>
  forAll([surfaces, between(0, 60), between(0, 800), between(0, 500)], (k, pitch, x, y) => {
    const camera = cameraOn(HILLS, k, { zoom: 13, pitch, bearing: 30 });
    expect(camera.project(camera.unproject([x, y])).dist({ x, y })).toBeLessThan(1e-4);
  }));

test('the centre is on the terrain and the eye above it', () =>
  forAll(
    [surfaces, nearValley, between(12, 22), between(50, 85), between(-180, 180)],
    (k, center, zoom, pitch, bearing) => {
      const camera = cameraOn(HILLS, k, { center, zoom, pitch, bearing });
      expect(eyeClearance(camera, HILLS)).toBeGreaterThan(0);
      expect(camera.project(center).dist({ x: 400, y: 250 })).toBeLessThan(0.01);
    },
  ));

test('a slope behind the camera tilts it, but only while it is there', () => {
  const slope = terrain((_, north) => Math.max(0, -north), [0, 5000]);
  const camera = cameraOn(slope, 0, { zoom: 15, pitch: 80 });
  expect(camera.view.camera.pitch).toBeCloseTo(44.6, 0);
  Object.assign(slope, SEA);
  camera.groundChanged();
  expect(camera.view.camera).toMatchObject({ zoom: 15, pitch: 80 });
});

test('steering holds the centre’s height, and settling leaves the picture where it is', () =>
  forAll([surfaces, nearValley, between(11, 15), between(0, 80)], (k, center, zoom, pitch) => {
    const camera = cameraOn(HILLS, k, { zoom, pitch, bearing: 40 });
    camera.steer({ center });
    camera.groundChanged();
    const held = camera.view.camera.elevation;
    if (eyeClearance(camera, HILLS) > 100) expect(held).toBe(1500);
    expect(eyeClearance(camera, HILLS)).toBeGreaterThan(0);
    const pixels = [
      [50, 450],
      [750, 450],
      [400, 250],
      [100, 240],
    ];
    const places = pixels.map((pixel) => camera.unproject(pixel));
    const before = places.map((place) => camera.project(place));
    camera.settle();
    camera.groundChanged();
    expect(camera.project(camera.view.camera.center).dist({ x: 400, y: 250 })).toBeLessThan(0.01);
    // The plane's vertical scale follows the centre's latitude, so heights shift a little there.
    for (const [i, place] of places.entries()) {
      expect(camera.project(place).dist(before[i])).toBeLessThan(k ? 1e-3 : 0.5);
    }
  }));

test('where settling would pass the zoom limit, the eye still stays put', () => {
  const camera = cameraOn(HILLS, 0, { zoom: 14 }, { maxZoom: 14 });
  camera.steer({ center: [VALLEY[0] + 0.015, VALLEY[1]] });
  const { view } = camera;
  camera.settle();
  camera.groundChanged();
  expect(camera.view).toBe(view);
  camera.jumpTo({ center: view.camera.center });
  expect(camera.view.camera.elevation).toBeGreaterThan(1900);
});
