import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { curvatureAt, defaultState, rootProperties, StyleLayer } from '../src/index.ts';

const lineLayer = (fields: object, state = {}) =>
  new StyleLayer({ id: 'road', type: 'line', source: 'base', ...fields }, state);
const withWidth = (width: unknown, state = {}) =>
  lineLayer({ paint: { 'line-width': width } }, state);
const scope = (properties: object, zoom = 10) => ({
  zoom,
  feature: { type: 2 as const, properties },
});

test('an unstated property has its default, and is known to be unstated', () => {
  const layer = lineLayer({ layout: { 'line-cap': 'round' } });
  expect(layer.value('line-width', { zoom: 0 })).toBe(1);
  expect(layer.stated('line-width')).toBeUndefined();
  expect(layer.value('line-cap', { zoom: 0 })).toBe('round');
});

test('colours come premultiplied', () => {
  const layer = lineLayer({ paint: { 'line-color': 'rgba(255, 0, 0, 0.5)' } });
  expect(layer.value('line-color', { zoom: 0 })).toMatchObject({ r: 0.5, g: 0, b: 0, a: 0.5 });
});

test.each([
  [['interpolate', ['exponential', 2], ['zoom'], 10, 1, 12, 4]],
  [
    {
      base: 2,
      stops: [
        [10, 1],
        [12, 4],
      ],
    },
  ],
])('the zoom curve %j doubles each level, and holds beyond its ends', (curve) => {
  const layer = withWidth(curve);
  expect([5, 11, 20].map((zoom) => layer.value('line-width', { zoom }))).toEqual([1, 2, 4]);
  expect(layer.isPerFeature('line-width')).toBe(false);
  expect([5, 11].map((zoom) => layer.changesWithZoom('line-width', zoom))).toEqual([false, true]);
});

test('a value by zoom and feature reports its progress through a level', () => {
  const layer = withWidth(['interpolate', ['linear'], ['zoom'], 10, 0, 14, ['get', 'lanes']]);
  expect(layer.isPerFeature('line-width')).toBe(true);
  expect(layer.value('line-width', scope({ lanes: 8 }, 11))).toBe(2);
  expect([10, 11.25, 13].map((zoom) => layer.progress('line-width', zoom, 11))).toEqual([
    0, 0.25, 1,
  ]);
});

test('expressions read the defaults of the style’s state', () => {
  const state = defaultState({ version: 8, sources: {}, layers: [], state: { w: { default: 7 } } });
  expect(withWidth(['global-state', 'w'], state).value('line-width', { zoom: 0 })).toBe(7);
});

test.each([[['>', 'lanes', 2]], [['>', ['get', 'lanes'], 2]]])('%j picks features', (filter) => {
  const layer = lineLayer({ filter });
  expect([2, 3].map((lanes) => layer.accepts(scope({ lanes })))).toEqual([false, true]);
});

test('a layer shows from its minzoom to just short of its maxzoom, unless hidden', () => {
  const layer = lineLayer({ minzoom: 5.5, maxzoom: 8 });
  expect([5.4, 5.5, 7.9, 8].map((zoom) => layer.showsAt(zoom))).toEqual([false, true, true, false]);
  expect([4, 5, 7, 8].map((z) => layer.showsInTile(z))).toEqual([false, true, true, false]);
  expect(lineLayer({ layout: { visibility: 'none' } }).showsAt(6)).toBe(false);
});

test('a layer that shows at a zoom is in that zoom’s tiles', async () => {
  const zooms = fc.integer({ min: 0, max: 40 }).map((quarters) => quarters / 4);
  const property = fc.property(zooms, zooms, zooms, (a, b, c) => {
    const [minzoom, zoom, last] = [a, b, c].sort((x, y) => x - y);
    return lineLayer({ minzoom, maxzoom: last + 0.1 }).showsInTile(Math.floor(zoom));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  [undefined, [0, 0, 0]],
  ['mercator', [0, 0, 0]],
  ['vertical-perspective', [1, 1, 1]],
  ['globe', [1, 0.5, 0]],
  [
    ['step', ['zoom'], 'vertical-perspective', 12, 'mercator'],
    [1, 1, 0],
  ],
  [
    ['interpolate', ['linear'], ['zoom'], 11, 'vertical-perspective', 13, 'mercator'],
    [1, 0.75, 0],
  ],
])('the projection %j has the curvatures %j at zooms 3, 11.5 and 16', (type, curvatures) => {
  const style = { version: 8, sources: {}, layers: [], projection: type && { type } };
  const projection = rootProperties(style as never, 'projection', {});
  expect([3, 11.5, 16].map((zoom) => curvatureAt(projection, zoom))).toEqual(curvatures);
});
