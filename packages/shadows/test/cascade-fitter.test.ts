import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CascadeFitter, type CascadeFrame } from '../src/index.ts';
import { sliceRadius } from '../src/view-slice.ts';
import { frameOf, type Shot, type Vec3 } from './camera.ts';

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1e4 }).map((step) => min + ((max - min) * step) / 1e4);

function fitOnce(shot: Shot) {
  return new CascadeFitter().fit(frameOf(shot)).cascades;
}

/** How many pages each frame of a camera move draws, after the first. */
function redraws(frames: number, shotAt: (t: number) => Shot) {
  const fitter = new CascadeFitter();
  return Array.from({ length: frames + 1 }, (_, i) => fitter.fit(frameOf(shotAt(i / frames))))
    .map(({ cascades }) => cascades.filter(({ redraw }) => redraw).length)
    .slice(1);
}

/** Points in view and in the height range, found by casting rays, with their view depths. */
function* receivers({ view, heightRange: [low, high], options }: CascadeFrame) {
  const { eye, rayBasis } = view;
  const end = options.distance * view.distance;
  for (const x of [-1, 0, 1]) {
    for (const y of [-1, -0.5, 0, 0.3, 0.6, 1]) {
      const ray = [0, 1, 2].map((i) => x * rayBasis[i] + y * rayBasis[3 + i] + rayBasis[6 + i]);
      const hits = [low, (low + high) / 2, high].map((z) => (z - eye[2]) / ray[2]);
      for (const depth of [...hits, view.near, end, view.distance]) {
        const point = eye.map((from, i) => from + ray[i] * depth) as Vec3;
        const isInRange = point[2] > low - 1e-9 && point[2] < high + 1e-9;
        if (isInRange && depth >= view.near && depth <= end) yield { point, depth };
      }
    }
  }
}

test('a slice’s sphere passes through its corners', () => {
  // With corner slope 3/4, corners 1 and 4 deep lie 0.75 and 3 off the axis.
  const view = { ...frameOf({}).view, rayBasis: [0.6, 0, 0, 0, 0.45, 0, 0, 0, -1] };
  const radius = sliceRadius(view, [1, 4]);
  expect(Math.sqrt(radius ** 2 - 0.75 ** 2) + Math.sqrt(radius ** 2 - 3 ** 2)).toBeCloseTo(3, 9);
  expect(sliceRadius(view, [3.5, 4])).toBeCloseTo(3, 9);
});

test('a view from above has one page, little wider than the screen’s diagonal', () => {
  for (const cascades of [1, 2, 4]) {
    const fit = fitOnce({ options: { cascades } });
    const diagonal = Math.hypot(1024, 640) * frameOf({}).metresPerPixel;
    expect(fit).toHaveLength(1);
    expect((2 * fit[0].page.half[0]) / diagonal).toBeGreaterThan(1);
    expect((2 * fit[0].page.half[0]) / diagonal).toBeLessThan(1.33);
  }
});

test('a pitched view has as many pages as it may, the nearer ones finer', () => {
  for (const cascades of [1, 2, 3, 4]) {
    const sizes = fitOnce({ pitch: 75, options: { cascades } }).map(({ page }) => page.half[0]);
    expect(new Set(sizes).size).toBe(cascades);
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  }
});

test('a view that never meets the height range has no page', () => {
  expect(fitOnce({ pitch: 150, heightRange: [-3000, -2000] })).toEqual([]);
});

test('a page’s size depends on neither the bearing nor the sun', async () => {
  const sizes = (shot: Shot) => fitOnce({ pitch: 60, ...shot }).map(({ page }) => page.half[0]);
  const shots = fc.record({
    bearing: between(0, 360),
    azimuth: between(0, 360),
    altitude: between(1, 90),
  });
  await fc.assert(
    fc.property(shots, (shot) => {
      expect(sizes(shot)).toEqual(sizes({}));
    }),
    { seed: 1 },
  );
});

test('a tower of 2000 m adds no page, and makes none more than one size larger', async () => {
  const shots = fc.record({
    zoom: between(15, 19),
    pitch: between(0, 85),
    altitude: between(1, 90),
  });
  await fc.assert(
    fc.property(shots, (shot) => {
      const plain = fitOnce(shot);
      const tall = fitOnce({ ...shot, heightRange: [0, 2000] });
      expect(tall).toHaveLength(plain.length);
      tall.forEach(({ page }, i) => expect(page.half[0] / plain[i].page.half[0]).toBeLessThan(1.2));
    }),
    { seed: 2 },
  );
});

test('through any moves, pages hold every point in view and its way to the sun', async () => {
  const start = fc.record({
    zoom: between(13, 20),
    pitch: between(0, 85),
    azimuth: between(0, 360),
    altitude: between(1, 90),
    cascades: fc.integer({ min: 1, max: 4 }),
    mapSize: fc.constantFrom(256, 2048),
  });
  const step = fc.record({
    pan: between(-80, 80),
    zoom: between(-0.2, 0.2),
    pitch: between(-6, 6),
    bearing: between(-10, 10),
    top: fc.constantFrom(20, 20, 20, 300, 2000),
  });
  let checked = 0;
  await fc.assert(
    fc.property(start, fc.array(step, { minLength: 20, maxLength: 30 }), (first, steps) => {
      const fitter = new CascadeFitter();
      const drawn = new Map();
      const shot = { ...first, options: first, bearing: 0, center: [1e6, 0] as [number, number] };
      for (const { pan, zoom, pitch, bearing, top } of steps) {
        shot.zoom += zoom;
        shot.pitch = Math.min(Math.abs(shot.pitch + pitch), 85);
        shot.bearing += bearing;
        shot.center[1] += pan * frameOf(shot).metresPerPixel;
        const frame = frameOf({ ...shot, heightRange: [-5, top] });
        const { light, cascades } = fitter.fit(frame);
        for (const { layer, page, redraw } of cascades) {
          if (redraw) drawn.set(layer, structuredClone(page));
          expect(page).toEqual(drawn.get(layer));
          const texels = page.centre[0] / ((2 * page.half[0]) / first.mapSize);
          expect(texels).toBeCloseTo(Math.round(texels), 4);
        }
        for (const { point, depth } of receivers(frame)) {
          const { centre, half } = cascades.find(({ depths }) => depth >= depths[0])!.page;
          const way = (top - point[2]) / frame.sunDirection[2];
          const caster = point.map((from, i) => from + way * frame.sunDirection[i]) as Vec3;
          const places = [point, caster].flatMap((each) =>
            half.map((size, axis) => Math.abs(light.coordinate(each, axis) - centre[axis]) / size),
          );
          expect(Math.max(...places)).toBeLessThan(1);
          checked++;
        }
      }
    }),
    { seed: 3, numRuns: 60 },
  );
  expect(checked).toBeGreaterThan(10_000);
});

test.each([
  ['in', 0.8],
  ['out', -0.8],
])('a camera that pans, turns and zooms %s draws a page in few frames, never two', (_, zoom) => {
  for (const altitude of [5, 20, 60]) {
    const counts = redraws(120, (t) => ({
      center: [1000 * t, 650 * t],
      zoom: 16 + zoom * (t - 0.5),
      pitch: 60,
      bearing: 20 + 50 * t,
      azimuth: 250,
      altitude,
      heightRange: [0, 240],
    }));
    expect(Math.max(...counts)).toBe(1);
    expect(counts.filter(Boolean).length).toBeLessThan(12);
  }
});

test('zooming in makes a page finer again', () => {
  const fitter = new CascadeFitter();
  fitter.fit(frameOf({ zoom: 16 }));
  const [{ page }] = fitter.fit(frameOf({ zoom: 17 })).cascades;
  expect(page.half[0]).toBe(fitOnce({ zoom: 17 })[0].page.half[0]);
});

test('small moves of the sun are ignored until they add up to 0.03°', () => {
  const counts = redraws(6, (t) => ({ pitch: 60, altitude: 45 + 6 * t * 0.012 }));
  expect(counts).toEqual([0, 0, 2, 0, 0, 2]);
});

test('a page that was out of use when the casters changed is drawn on its return', () => {
  const pitches = [60, 0, 60];
  const counts = redraws(2, (t) => ({ pitch: pitches[2 * t], revision: t > 0 }));
  expect(counts).toEqual([1, 2]);
});

test('a local frame that turns and scales under the same world draws nothing again', () => {
  const fitter = new CascadeFitter();
  const [before] = fitter.fit(frameOf({ pitch: 30, bearing: 10, azimuth: 200 })).cascades;
  // The second local frame is turned a quarter anticlockwise, and its unit is 1% longer.
  const toStable = new Float64Array([0, 1.01, 0, 0, -1.01, 0, 0, 0, 0, 0, 1.01, 0, 0, 0, 0, 1]);
  const frame = { ...frameOf({ pitch: 30, bearing: 100, azimuth: 290 }), toStable };
  expect(fitter.fit(frame).cascades).toMatchObject([{ page: before.page, redraw: false }]);
});

test('upright edges follow the lattice, however the stable frame is tilted', () => {
  const toStable = new Float64Array([0.6, 0, 0.8, 0, 0, 1, 0, 0, -0.8, 0, 0.6, 0, 0, 0, 6e6, 1]);
  const { light } = new CascadeFitter().fit({ ...frameOf({ azimuth: 200 }), toStable });
  expect(light.coordinate([5, 5, 100], 0)).toBeCloseTo(light.coordinate([5, 5, 0], 0), 6);
});

test.each([90, 0, -2])('a sun %d° up gives finite pages', (altitude) => {
  const numbers = fitOnce({ pitch: 60, altitude }).flatMap(({ page }) => [
    ...page.centre,
    ...page.half,
  ]);
  expect(numbers.filter(Number.isFinite)).toHaveLength(12);
});
