import { along, normalize } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { moveAbout } from '../src/gestures/move-about.ts';
import { HILLS, SEA, between, cameraOn, forAll } from './camera-fixtures.ts';

const pixels = fc.tuple(between(250, 550), between(170, 400)).map(([x, y]) => new Point(x, y));

function move(camera, from, to, rest = {}) {
  const held = camera.groundUnder(from.x, from.y);
  camera.steer(moveAbout(camera.view, { from, to, height: held[2], ...rest }));
  return held;
}

test('a pan of 128 px at zoom 2 is a sixteenth of the world', () => {
  const camera = cameraOn(SEA, 0, { center: [0, 0], zoom: 2 });
  move(camera, new Point(400, 250), new Point(272, 250));
  expect(camera.view.camera.center).toEqual([expect.closeTo(22.5, 9), expect.closeTo(0, 9)]);
});

test.each([
  ['the plane', SEA, 0, [4, 21]],
  ['the sphere', SEA, 1, [4, 21]],
  ['a half-curved surface', SEA, 0.5, [8, 21]],
  ['terrain on the plane', HILLS, 0, [10, 13]],
  ['terrain on the sphere', HILLS, 1, [10, 13]],
])('on %s, the ground stays under a pan, pinch and twist', (_, ground, curvature, zooms) => {
  const cameras = fc.record({
    zoom: between(...zooms),
    pitch: between(0, 55),
    bearing: between(-180, 180),
  });
  const pinch = fc.record({ zoomBy: between(-0.5, 0.5), turnBy: between(-30, 30) });
  return forAll([cameras, pixels, pixels, pinch], (options, from, to, rest) => {
    const camera = cameraOn(ground, curvature, options);
    const held = move(camera, from, to, rest);
    expect(to.dist(new Point(...camera.view.project(...held)))).toBeLessThan(0.01);
  });
});

test('zooming in flies the eye straight at the peak under the pointer, and never through it', () => {
  const camera = cameraOn(HILLS, 1, { zoom: 13, pitch: 50 });
  const pointer = new Point(650, 300);
  const peak = camera.groundUnder(pointer.x, pointer.y);
  expect(peak[2]).toBeGreaterThan(1800);
  const toPeak = ({ view }) => along(view.surface.place([0, 0, 0], ...peak), view.eye, -1);
  const start = toPeak(camera);
  for (let i = 0; i < 24; i++) move(camera, pointer, pointer, { zoomBy: 0.25 });
  expect(Math.hypot(...start) / Math.hypot(...toPeak(camera))).toBeCloseTo(64, 0);
  expect(normalize(toPeak(camera))).toEqual(
    normalize(start).map((part) => expect.closeTo(part, 6)),
  );
});

test.each([0, 1])(
  'at curvature %d, travel is capped at the horizon and in the sky',
  (curvature) => {
    for (let y = 0; y < 500; y += 3) {
      const camera = cameraOn(SEA, curvature, { zoom: 14, pitch: 85 });
      const { view } = camera;
      move(camera, new Point(400, y), new Point(400, y + 4));
      const north = (view.surface.y - camera.view.surface.y) * 512 * 2 ** 14;
      expect(north).toBeGreaterThan(0);
      expect(north).toBeLessThan(80.01);
    }
  },
);

test('the sphere keeps its size and turns smoothly, across the antimeridian and up to a pole', () => {
  const camera = cameraOn(SEA, 1, { center: [175, 50], zoom: 1 });
  const { distance } = camera.view;
  let from = new Point(410, 130);
  let highest = 0;
  for (let i = 0; i < 130; i++) {
    const place = camera.unproject([450, 250]);
    move(camera, from, (from = from.add(new Point(-0.2, 2))));
    expect(camera.project(place).dist(new Point(450, 250))).toBeLessThan(5);
    highest = Math.max(highest, camera.view.camera.center[1]);
    expect(camera.view.distance / distance).toBeCloseTo(1, 9);
  }
  expect(highest).toBeGreaterThan(80);
});

test('no move, from anywhere on or off the screen, gives a camera that is refused', () => {
  const anywhere = fc
    .tuple(between(-500, 1300), between(-500, 1000))
    .map(([x, y]) => new Point(x, y));
  const cameras = fc.record({
    center: fc.tuple(between(-180, 180), between(-90, 90)),
    zoom: between(-2, 22),
    pitch: between(0, 85),
    roll: between(-180, 180),
  });
  return forAll(
    [fc.constantFrom(0, 0.5, 1), cameras, anywhere, anywhere, between(-1, 1)],
    (k, options, from, to, zoomBy) => {
      const camera = cameraOn(SEA, k, options);
      move(camera, from, to, { zoomBy });
      expect(camera.view.matrix.every(Number.isFinite)).toBe(true);
    },
  );
});
