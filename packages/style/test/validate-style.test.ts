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
