import { expect, test } from 'vitest';
import { View, along, coverTiles, dot, tileContains, tileKey } from '../src/index.ts';
import { cameras, curvatures, forAll } from './arbitraries.ts';

const source = { tileSize: 512, minZoom: 0, maxZoom: 22 };
const names = (tiles) => tiles.map(({ z, x, y }) => `${z}/${x}/${y}`).sort();
const viewOf = (camera, curvature = 0) =>
  new View(
    { center: [0, 0], zoom: 10, bearing: 0, pitch: 0, ...camera },
    { width: 800, height: 500, curvature },
  );

test('a view from above takes the tiles under it, within the source’s zooms', () => {
  const view = viewOf({ zoom: 2.6 });
  expect(names(coverTiles(view, source))).toEqual(['2/1/1', '2/1/2', '2/2/1', '2/2/2']);
  expect(coverTiles(view, { ...source, round: true })[0].z).toBe(3);
  expect(coverTiles(view, { ...source, tileSize: 256 })[0].z).toBe(3);
  expect(names(coverTiles(view, { ...source, maxZoom: 0 }))).toEqual(['0/0/0']);
  expect(coverTiles(view, { ...source, minZoom: 3 })).toEqual([]);
});

test('the plane repeats unless told not to', () => {
  const view = viewOf({ zoom: 0 });
  expect(names(coverTiles(view, source))).toEqual(['0/-1/0', '0/0/0', '0/1/0']);
  expect(names(coverTiles(view, { ...source, worldCopies: false }))).toEqual(['0/0/0']);
});

test('over the antimeridian, the sphere takes the copies nearest the origin', () => {
  const tiles = coverTiles(viewOf({ center: [-179.9, 0], zoom: 4.5 }, 1), source);
  expect(names(tiles)).toEqual(['4/-1/7', '4/-1/8', '4/0/7', '4/0/8']);
});

test('all the ground in view lies in exactly one tile, and the tiles are few', () =>
  forAll([cameras, curvatures], (camera, curvature) => {
    const view = viewOf(camera, curvature);
    const tiles = coverTiles(view, source);
    expect(tiles.length).toBeLessThan(200);
    if (curvature) expect(new Set(tiles.map(tileKey)).size).toBe(tiles.length);
    for (let i = 0; i < 100; i++) {
      const ray = view.ray(1 + (i % 10) * 88, 1 + Math.floor(i / 10) * 55);
      const reach = view.surface.intersect(view.eye, ray, camera.elevation);
      if (reach === undefined || reach * dot(ray, view.forward) > view.far) continue;
      const [x, y] = view.surface.locate(along(view.eye, ray, reach));
      if (y < 0 || y >= 1 || (curvature < 1 && Math.abs(x - view.surface.x) > 0.25)) continue;
      const copies = curvature ? [x - 1, x, x + 1] : [x];
      const points = copies.map((at) => ({
        z: 25,
        x: Math.floor(at * 2 ** 25),
        y: Math.floor(y * 2 ** 25),
      }));
      expect(tiles.filter((id) => points.some((point) => tileContains(id, point)))).toHaveLength(1);
    }
  }));

test('at pitch 85 the nearest and finest tiles come first', () => {
  const zooms = coverTiles(viewOf({ center: [11, 47], zoom: 15, pitch: 85 }), source).map(
    ({ z }) => z,
  );
  expect(zooms[0]).toBe(Math.max(...zooms));
  expect(zooms.at(-1)).toBe(Math.min(...zooms));
  expect(zooms[0] - zooms.at(-1)).toBeGreaterThan(3);
});

test.each([0, 1])(
  'the ground under a camera on a high plateau is covered, at curvature %d',
  (k) => {
    const view = viewOf({ center: [11, 47], zoom: 16, pitch: 70, elevation: 3000 }, k);
    const tiles = coverTiles(view, { ...source, heightRange: () => [2990, 3010] });
    const [x, y] = view.unproject(400, 499, 3000).map((value) => Math.floor(value * 2 ** 25));
    expect(tiles.find((id) => tileContains(id, { z: 25, x, y })).z).toBeGreaterThanOrEqual(16);
  },
);

test('a margin adds the tiles whose shadows reach the view, and stays bounded', () => {
  const view = viewOf({ zoom: 14 });
  const columns = (margin) =>
    new Set(coverTiles(view, { ...source, margin }).map(({ x }) => x - 8192));
  expect(columns([0, 0, 0])).toEqual(new Set([-1, 0]));
  // Tiles are 2443 m wide, and shadows that fall east come from the west.
  expect(columns([2443, 0, 0])).toEqual(new Set([-2, -1, 0]));
  expect(coverTiles(view, { ...source, margin: [1e6, 1e6, 0] }).length).toBeLessThan(300);
});
