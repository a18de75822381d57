import { StyleLayer } from '@alpenglow/style';
import { expect, test } from 'vitest';
import {
  ENTRY_FLOATS,
  FeatureStates,
  LivePaint,
  ROWS_PER_CHUNK,
  SourceTile,
  TileFeature,
  TileJob,
  rowsOf,
} from '../src/index.ts';
import { ROOT_TILE } from './fixtures.ts';

/** Four circles, the last with no id, and a way to read their radii. */
function circles(radius: unknown) {
  const inputs = { pitch: 0, brightness: 1 };
  const layer = new StyleLayer(
    { id: 'dots', type: 'circle', source: 'dots', paint: { 'circle-radius': radius } },
    {},
    inputs,
  );
  const features = [1, 2, 'three', undefined].map(
    (id, index) => new TileFeature({ type: 1, id, index, properties: { size: 5 } }, () => [[0, 0]]),
  );
  const rows = rowsOf(layer, 0);
  const job = new TileJob(new SourceTile(ROOT_TILE, () => features, [layer]), ROOT_TILE);
  const entries = features.map((each) =>
    Math.floor(job.table.add(rows[0], job.scopeOf(each)) / ROWS_PER_CHUNK),
  );
  const table = job.table.finish()!;
  const live = new LivePaint(table, () => features, { zoom: 0 });
  const states = new FeatureStates();
  const radii = (inputRevision = 0) => {
    live.update(states, inputRevision, [{ rows }]);
    return entries.map((entry) => table.entries[entry * ENTRY_FLOATS + 4]);
  };
  return { inputs, states, table, entries, radii };
}

test('features that look alike share an entry', () => {
  expect(circles(['get', 'size']).entries).toEqual([1, 1, 1, 1]);
});

test('a change of state rewrites only the entries of that feature', () => {
  const { states, table, radii } = circles([
    'coalesce',
    ['feature-state', 'size'],
    ['get', 'size'],
  ]);
  states.set(undefined, '2', { size: 9, other: 1 });
  expect([radii(), table.changed, table.largest.get(0)![4]]).toEqual([[5, 9, 5, 5], [2], 9]);
  states.set(undefined, 'three', { size: 1 });
  states.remove(undefined, 2, 'size');
  expect([radii(), states.get(undefined, 2)]).toEqual([[5, 5, 1, 5], { other: 1 }]);
  states.remove(undefined);
  expect(radii()).toEqual([5, 5, 5, 5]);
});

test('a tile that has missed thousands of changes catches up', () => {
  const { states, radii } = circles(['coalesce', ['feature-state', 'size'], 5]);
  states.set(undefined, 1, { size: 7 });
  for (let id = 10; id < 5000; id++) states.set(undefined, id, { size: 1 });
  expect(radii()).toEqual([7, 5, 5, 5]);
});

test('live inputs reach paint that varies by feature', () => {
  const { inputs, radii } = circles([
    '+',
    ['pitch'],
    ['*', ['measure-light', 'brightness'], ['get', 'size']],
  ]);
  expect(radii()).toEqual([5, 5, 5, 5]);
  Object.assign(inputs, { pitch: 30, brightness: 0.5 });
  expect(radii(1)).toEqual([32.5, 32.5, 32.5, 32.5]);
});
