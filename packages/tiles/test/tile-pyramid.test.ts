import { childTiles, type TileId } from '@alpenglow/projection';
import { expect, test } from 'vitest';
import { TilePyramid } from '../src/index.ts';
import { settle } from './fixtures.ts';

const nameOf = ({ z, x, y }: TileId) => `${z}/${x}/${y}`;
const PARENT = { z: 1, x: 0, y: 0 };
const CHILDREN = childTiles(PARENT);
const [CHILD] = CHILDREN;

interface Load extends PromiseWithResolvers<string | undefined> {
  name: string;
  signal: AbortSignal;
}

/** A pyramid whose loads end when the test says. */
function setUp(spare = 10) {
  const loads: Load[] = [];
  const errors: string[] = [];
  const pyramid = new TilePyramid<string>({
    load: (id, signal) => {
      loads.push({ ...Promise.withResolvers(), name: nameOf(id), signal });
      return loads.at(-1)!.promise;
    },
    minZoom: 0,
    spare,
    onChange: () => {},
    onError: ({ message }) => errors.push(message),
  });
  const shown = (...areas: TileId[]) => pyramid.update(areas)[0].map(({ data }) => data);
  const finish = () => {
    for (const { resolve, name } of loads) resolve(name);
    return settle();
  };
  return { pyramid, loads, errors, shown, finish };
}

test('a tile loads once, for every copy of the world', async () => {
  const { pyramid, loads, shown, finish } = setUp();
  const copy = { ...PARENT, x: -2 };
  expect(shown(copy, PARENT)).toEqual([]);
  expect(pyramid.isLoading).toBe(true);
  await finish();
  expect(shown(copy, PARENT)).toEqual(['1/0/0', '1/0/0']);
  expect([loads.length, pyramid.isLoading]).toEqual([1, false]);
});

test('an ancestor stands in for a loading tile', async () => {
  const { pyramid, shown, finish } = setUp();
  shown(PARENT);
  await finish();
  expect(pyramid.update([CHILD])).toEqual([[{ area: CHILD, id: PARENT, data: '1/0/0' }]]);
  await finish();
  expect(shown(CHILD)).toEqual(['2/0/0']);
});

test('children stand in for a loading tile, and an ancestor fills their gaps', async () => {
  const { shown, finish } = setUp();
  shown({ z: 0, x: 0, y: 0 }, CHILDREN[0], CHILDREN[3]);
  await finish();
  expect(shown(PARENT)).toEqual(['2/0/0', '0/0/0', '0/0/0', '2/1/1']);
});

test.each(['absent', 'failing'])('a tile that is %s gives way to its parent', async (fate) => {
  const { loads, errors, shown, finish } = setUp();
  shown(CHILD);
  if (fate === 'absent') loads[0].resolve(undefined);
  else loads[0].reject(new Error('broken'));
  await settle();
  shown(CHILD);
  await finish();
  expect(shown(CHILD)).toEqual(['1/0/0']);
  expect(loads.map(({ name }) => name)).toEqual(['2/0/0', '1/0/0']);
  expect(errors).toEqual(fate === 'absent' ? [] : ['broken']);
});

test('a load that is no longer wanted is aborted quietly, and can start again', async () => {
  const { pyramid, loads, errors, shown, finish } = setUp();
  shown(CHILD);
  shown();
  expect([loads[0].signal.aborted, pyramid.isLoading]).toEqual([true, false]);
  shown(CHILD);
  loads[0].reject(new Error('aborted'));
  await finish();
  expect([shown(CHILD), errors, pyramid.isLoading]).toEqual([['2/0/0'], [], false]);
});

test('an invalidated tile shows until its replacement arrives', async () => {
  const { pyramid, loads, shown, finish } = setUp();
  shown(CHILD);
  await finish();
  pyramid.invalidate();
  expect(shown(CHILD)).toEqual(['2/0/0']);
  loads[1].resolve('new');
  await settle();
  expect(shown(CHILD)).toEqual(['new']);
});

test('only the most recently used spare tiles are kept', async () => {
  const { shown, finish } = setUp(1);
  for (const child of CHILDREN) {
    shown(child);
    await finish();
  }
  expect(shown(...CHILDREN)).toEqual(['2/0/1', '2/1/1']);
});
