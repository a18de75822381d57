import * as fc from 'fast-check';
import { Map as MapLibre, setWorkerUrl } from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { View, along, coverTiles, latAt, lngAt, mercatorX, mercatorY } from '../src/index.ts';
import { between, cameras } from './arbitraries.ts';

const [width, height] = [800, 500];
const name = ({ z, x, y }) => `${z}/${x}/${y}`;

/** Hills that nest as a real height pyramid does: a tile's range holds its children's. */
const hills = ({ z, x, y }) =>
  z < 8 ? [0, 900] : [0, 300 * (((x >> (z - 8)) + (y >> (z - 8))) & 3)];

const samples = await fc.sample(cameras, { seed: 7, numRuns: 300 });
const pixels = await fc.sample(fc.tuple(between(0, width), between(0, height)), {
  seed: 1,
  numRuns: 10,
});

setWorkerUrl(workerUrl);

describe.each([
  ['mercator', 0],
  ['vertical-perspective', 1],
])('beside MapLibre on %s', (type, curvature) => {
  let map;

  beforeAll(async () => {
    const container = document.body.appendChild(document.createElement('div'));
    container.style.cssText = `width: ${width}px; height: ${height}px; overflow: hidden`;
    const style = { version: 8, sources: {}, layers: [], projection: { type } };
    map = new MapLibre({ container, style, maxPitch: 85, centerClampedToGround: false });
    await map.once('load');
  });

  afterAll(() => map.remove());

  /** Our views of random cameras, each as MapLibre has constrained it and now shows it. */
  function* views() {
    for (const camera of samples) {
      map.setVerticalFieldOfView(camera.fov);
      map.jumpTo(camera);
      const shown = { center: map.getCenter().toArray(), zoom: map.getZoom() };
      yield new View({ ...camera, ...shown }, { width, height, curvature });
    }
  }

  test('project and unproject agree to a thousandth of a pixel', () => {
    let compared = 0;
    for (const view of views()) {
      const { elevation } = view.camera;
      for (const pixel of pixels) {
        const depth = view.surface.intersect(view.eye, view.ray(...pixel), elevation);
        if (depth === undefined) continue;
        const [x, y] = view.unproject(...pixel, elevation);
        if (y < 0 || y > 1) continue;
        const there = map.project([lngAt(x), latAt(y)]);
        expect(Math.hypot(there.x - pixel[0], there.y - pixel[1])).toBeLessThan(1e-3);
        const { lng, lat } = map.unproject(pixel);
        const here = view.project(mercatorX(lng), mercatorY(lat), elevation);
        expect(Math.hypot(here[0] - pixel[0], here[1] - pixel[1])).toBeLessThan(1e-3);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(2000);
  });

  test('the near plane is the same, and so is the far end of the flat world', () => {
    for (const view of views()) {
      const { nearZ, farZ } = map._camera.projectedCamera;
      expect(view.near / view.metresPerPixel).toBeCloseTo(nearZ, 6);
      if (!curvature) expect(view.far / view.metresPerPixel / farZ).toBeCloseTo(1, 9);
    }
  });

  test.each([
    ['vector tiles', { tileSize: 512, minZoom: 0, maxZoom: 22 }],
    ['rasters', { tileSize: 256, minZoom: 3, maxZoom: 17, round: true }],
    ['tiles on terrain', { tileSize: 512, minZoom: 0, maxZoom: 22, heightRange: hills }],
  ])('%s are covered at the same zooms', (_, options) => {
    const terrain = options.heightRange && {
      getMinMaxElevation({ canonical }) {
        const [minElevation, maxElevation] = hills(canonical);
        return { minElevation, maxElevation };
      },
    };
    const { tileSize, minZoom: minzoom, maxZoom: maxzoom, round: roundZoom } = options;
    const counts = { ours: 0, theirs: 0, shared: 0, bounded: 0 };
    for (const view of views()) {
      const ours = new Set(coverTiles(view, options).map(name));
      const theirs = map
        .coveringTiles({ tileSize, minzoom, maxzoom, roundZoom, terrain })
        .map(({ wrap, canonical: { z, x, y } }) => ({ z, x: x + wrap * 2 ** z, y }));
      // Past eight screens we coarsen in any view, where MapLibre may keep one zoom without end.
      const screens = Math.max(width, view.focalLength) / (512 * 2 ** view.camera.zoom);
      const [eyeX, eyeY] = view.eyeMercator;
      const isFar = ({ z, x, y }) =>
        Math.hypot(
          ...[
            [x, eyeX],
            [y, eyeY],
          ].map(([at, eye]) => Math.max(0, at / 2 ** z - eye, eye - (at + 1) / 2 ** z)),
        ) >
        8 * screens;
      if (!curvature && !terrain && view.camera.pitch <= 60 && theirs.some(isFar)) {
        expect(ours.size).toBeLessThan(1000);
        counts.bounded++;
        continue;
      }
      counts.ours += ours.size;
      counts.theirs += theirs.length;
      counts.shared += theirs.filter((id) => ours.has(name(id))).length;
      if (!curvature) expect([...ours].sort()).toEqual(theirs.map(name).sort());

      // On the sphere the two bound a tile differently, so only what shows has to be the same.
      for (let i = 0; i <= 80; i++) {
        const ray = view.ray(((i % 9) * width) / 8, (Math.floor(i / 9) * height) / 8);
        const depth = view.surface.intersect(view.eye, ray, 0);
        if (depth === undefined) continue;
        const [x, y] = view.surface.locate(along(view.eye, ray, depth));
        const id = theirs.find(
          (t) => t.x === Math.floor(x * 2 ** t.z) && t.y === Math.floor(y * 2 ** t.z),
        );
        if (id) expect(ours, JSON.stringify(view.camera)).toContain(name(id));
      }
    }
    expect(counts.bounded).toBeLessThan(30);
    expect(counts.shared).toBeGreaterThan(1000);
    expect(counts.ours).toBeLessThan(counts.theirs * 1.05);
  });
});
