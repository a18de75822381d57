import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateStyle } from '../src/index.ts';

const sources = { base: { type: 'vector', tiles: ['/{z}/{x}/{y}'] } };
const ground = { id: 'ground', type: 'background' };
const road = { id: 'road', type: 'line', source: 'base', 'source-layer': 'roads' };

function check(changes: object) {
  const input = { version: 8, sources, layers: [ground, road], ...changes };
  const { style, errors } = validateStyle(input as never);
  return { style, ids: style?.layers.map(({ id }) => id), messages: errors.map((e) => e.message) };
}

test('a sound style comes back as it was', () => {
  const { style, messages } = check({});
  expect(style).toEqual({ version: 8, sources, layers: [ground, road] });
  expect(messages).toEqual([]);
});

test.each([
  [{ paint: { 'line-width': 'wide' } }, /line-width.*number expected/],
  [{ paint: { 'line-color': 'reddish' } }, /line-color.*reddish/],
  [{ paint: { 'line-colour': 'red' } }, /line-colour/],
  [{ paint: { 'line-width': ['nonsense', 1] } }, /line-width/],
  [{ paint: { 'line-emissive-strength': -1 } }, /line-emissive-strength/],
  [{ layout: { 'line-cap': 'pointed' } }, /line-cap.*pointed/],
  [{ filter: ['==', ['get', 'kind']] }, /filter/],
  [{ source: 'absent' }, /absent/],
])('a layer with %j is named and dropped, and the others stay', (fault, property) => {
  const { ids, messages } = check({ layers: [ground, { ...road, ...fault }] });
  expect(ids).toEqual(['ground']);
  expect(messages).toEqual([expect.stringMatching(property)]);
  expect(messages[0]).toMatch(/^Layer "road"/);
});

test('Alpenglow’s own properties are valid', () => {
  const paint = { 'fill-extrusion-cast-shadows': false, 'fill-extrusion-emissive-strength': 1 };
  expect(check({ layers: [{ ...road, type: 'fill-extrusion', paint }] }).messages).toEqual([]);
});

test('a broken source costs its layers, in one message', () => {
  const { ids, messages } = check({ sources: { base: { type: 'vector', tiles: 5 } } });
  expect(ids).toEqual(['ground']);
  expect(messages).toEqual([expect.stringContaining('sources.base.tiles')]);
});

test.each([{ version: 7 }, { layers: 'none' }])('%j leaves no style', (fault) => {
  const { style, messages } = check(fault);
  expect(style).toBeUndefined();
  expect(messages).toEqual([expect.stringContaining(Object.keys(fault)[0])]);
});

test('an expression nested too deep is refused with the limit', () => {
  let filter: unknown = true;
  for (let i = 0; i < 10_000; i++) filter = ['!', filter];
  const { ids, messages } = check({ layers: [ground, { ...road, filter }] });
  expect(ids).toEqual(['ground']);
  expect(messages).toEqual([expect.stringMatching(/"road".*256/)]);
});

test('any JSON as a paint value or a filter costs at most its own layer', async () => {
  const faults = fc.oneof(
    fc.record({ filter: fc.jsonValue() }),
    fc.record({ paint: fc.record({ 'line-width': fc.jsonValue() }) }),
  );
  const property = fc.property(faults, (fault) => {
    const { ids, messages } = check({ layers: [ground, { ...road, ...fault }] });
    expect(ids).toEqual(messages.length > 0 ? ['ground'] : ['ground', 'road']);
  });
  await fc.assert(property, { seed: 1 });
});

test('an expression may nest 256 deep, in a layer or anywhere else', () => {
  const nested = (depth: number): unknown => (depth ? ['!', nested(depth - 1)] : true);
  const errorsAt = (depth: number) =>
    validateStyle({
      version: 8,
      sources: { own: { type: 'geojson', data: '', filter: nested(depth) } },
      layers: [
        {
          id: 'land',
          type: 'background',
          paint: { 'background-opacity': ['to-number', nested(depth - 1)] },
        },
      ],
    }).errors.map(({ message }) => message);
  expect(errorsAt(256)).toEqual([]);
  expect(errorsAt(258)).toEqual(
    [/sources.own.*limit of 256/, /"land".*limit of 256/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

test('the live inputs are for paint, and a label of a match is only text', () => {
  const errorsOf = (section: object) =>
    validateStyle({
      version: 8,
      sources: { own: { type: 'geojson', data: '' } },
      layers: [{ id: 'dots', type: 'circle', source: 'own', ...section }],
    }).errors;
  const radius = ['match', ['get', 'kind'], ['pitch'], ['pitch'], ['measure-light', 'brightness']];
  expect(errorsOf({ paint: { 'circle-radius': radius } })).toEqual([]);
  expect(errorsOf({ layout: { 'circle-sort-key': radius } })).toHaveLength(1);
});

test('whatever is put anywhere in a style, it is checked and never throws', async () => {
  const sound = {
    version: 8,
    state: { a: { default: 1 } },
    light: { intensity: 0.5 },
    sprite: [{ id: 'a', url: 'a' }],
    sources: {
      own: { type: 'geojson', data: '', clusterProperties: { n: ['+', 1] } },
      tiles: { type: 'vector', tiles: ['a'] },
    },
    layers: [
      {
        id: 'a',
        type: 'line',
        source: 'own',
        filter: ['has', 'a'],
        paint: { 'line-width': { stops: [[1, 2]] } },
        layout: {},
      },
    ],
  };
  const pathsIn = (value: unknown): string[][] =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, item]) => [
          [key],
          ...pathsIn(item).map((path) => [key, ...path]),
        ])
      : [];
  const junk = fc.oneof(
    fc.constantFrom(null, [], {}, [null], '', 0, true),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const property = fc.property(fc.constantFrom(...pathsIn(sound)), junk, (path, value) => {
    const input = structuredClone(sound);
    path.slice(0, -1).reduce((part, key) => part[key], input)[path.at(-1)] = value;
    const { style, errors } = validateStyle(input);
    expect(style !== undefined || errors.length > 0).toBe(true);
    // Only a fault in what holds everything together costs the whole style.
    if (path.length > 1) expect(style, errors.join()).toBeDefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
