import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HeightField, type TileId } from '../src/index.ts';
import { RADIUS, around, makeField, makeTile, mountains } from './terrain.ts';

const HOME = { z: 12, x: 2177, y: 1436 };
const EAST = { ...HOME, x: 2178 };
const ids = [
  { z: 10, x: 544, y: 359 },
  HOME,
  EAST,
  { ...HOME, y: 1437 },
  { z: 14, x: 8711, y: 5745 },
];
const mixed = makeField(ids, mountains);

/** Tiles over and around the members, often on their borders. */
const patches = (min: number, max: number) => {
  const quarter = fc.integer({ min: -6, max: 10 }).map((i) => i / 4);
  const offset = fc.oneof(
    quarter,
    fc.nat(4000).map((i) => i / 1000 - 1.5),
  );
  return fc
    .tuple(fc.integer({ min, max }), offset, offset, fc.nat(1), fc.nat(1))
    .map(([z, east, south, back, up]) => ({
      z,
      x: Math.floor((HOME.x + east) * 2 ** (z - 12)) - back,
      y: Math.floor((HOME.y + south) * 2 ** (z - 12)) - up,
    }));
};

function grid(field: HeightField, id: TileId, cells: number) {
  const out = new Float32Array((cells + 1) ** 2);
  field.sampleGrid(out, 0, id, cells);
  return out;
}

describe('heightAt', () => {
  test('a height sits at its pixel centre, and is bilinear across a border', () => {
    const plane = (x: number, y: number) => (x * 4096 - 2177) * 640 + (y * 4096 - 1436) * 64;
    const field = makeField(around(HOME), plane);
    for (const [u, v] of [
      [0.5 / 64, 0.5 / 64],
      [0.3, 0.7],
      [1, 1],
      [0.999, 0.002],
      [0, 0.5],
    ]) {
      expect(field.heightAt((2177 + u) / 4096, (1436 + v) / 4096)).toBeCloseTo(640 * u + 64 * v, 3);
    }
  });

  test('the finest tile wins, on its edges too, and elsewhere the height is 0', () => {
    const field = new HeightField();
    field.setTiles([makeTile(HOME, () => 100), makeTile({ z: 13, x: 4354, y: 2872 }, () => 200)]);
    const at = (u: number) => field.heightAt((2177 + u) / 4096, 1436.25 / 4096);
    expect([-0.1, 0, 0.25, 0.75, 1, 1.1].map(at)).toEqual([0, 200, 200, 100, 100, 0]);
    expect(at(0.5)).toBe(150);
  });

  test('the world joins at the antimeridian', () => {
    const field = makeField(
      [
        { z: 1, x: 0, y: 0 },
        { z: 1, x: -1, y: 0 },
      ],
      (x) => x * 1280,
    );
    expect([-1 / 512, 0, 1, 2 + 1 / 512].map((x) => field.heightAt(x, 0.2))).toEqual([
      -2.5, 0, 0, 2.5,
    ]);
  });
});

describe('setTiles', () => {
  test('it returns what was added, removed or replaced', () => {
    const field = new HeightField();
    const [a, b] = [makeTile(HOME, mountains), makeTile(EAST, mountains)];
    expect(field.setTiles([a])).toEqual([HOME]);
    expect(field.setTiles([{ id: { ...HOME, x: HOME.x - 4096 }, dem: a.dem }, a])).toEqual([]);
    expect(field.setTiles([b])).toEqual([EAST, HOME]);
    expect(field.setTiles([makeTile(EAST, mountains)])).toEqual([EAST]);
  });

  test('a tile with no data leaves its ancestor showing', () => {
    const field = new HeightField();
    field.setTiles([makeTile(ids[0], () => 3000), makeTile(HOME, () => NaN)]);
    expect(field.range(HOME)).toEqual([3000, 3000]);
  });

  test('history does not matter, and only what isAlteredBy names changes', async () => {
    const tiles = ids.map((id) => makeTile(id, mountains));
    const field = new HeightField();
    const read = (from: HeightField, id: TileId) => [
      grid(from, id, 8),
      from.range(id),
      from.gridError(id),
    ];
    await fc.assert(
      fc.property(fc.subarray(tiles), patches(10, 22), (subset, id) => {
        const before = read(field, id);
        const changed = field.setTiles(subset);
        const fresh = new HeightField();
        fresh.setTiles(subset);
        expect(read(field, id)).toEqual(read(fresh, id));
        if (!changed.some((tile) => field.isAlteredBy(tile, id)))
          expect(read(field, id)).toEqual(before);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});

describe('patches', () => {
  test('sampleGrid is heightAt, bit for bit', async () => {
    await fc.assert(
      fc.property(patches(8, 22), fc.constantFrom(1, 5, 8), (id, cells) => {
        const at = (tile: number, node: number) => (tile + node / cells) / 2 ** id.z;
        return grid(mixed, { ...id, x: id.x + 2 ** id.z }, cells).every(
          (height, i) =>
            height ===
            mixed.heightAt(at(id.x, i % (cells + 1)), at(id.y, Math.floor(i / (cells + 1)))),
        );
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  test.each([64, 66])('range holds every height of %d px tiles, holes included', async (size) => {
    const field = makeField(ids, mountains, size);
    await fc.assert(
      fc.property(patches(6, 22), (id) => {
        const [low, high] = field.range(id);
        return grid(field, id, 32).every((height) => height >= low && height <= high);
      }),
      { seed: 4, numRuns: 1000 },
    );
  });

  test('range is within half a pixel of tight', () => {
    const field = makeField(around(HOME), (x) => (x * 4096 - 2177) * 640);
    expect(field.range({ z: 14, x: 8709, y: 5745 })).toEqual([155, 325]);
    expect(field.range({ z: 22, x: 2177 * 1024 + 8, y: 1436 * 1024 })).toEqual([5, 5.625]);
    expect(field.range({ z: 5, x: 0, y: 0 })).toEqual([0, 0]);
  });

  test('gridError is close to the worst miss of the triangles', async () => {
    const field = makeField(around(HOME), mountains, 256);
    const inside = (id: TileId) => field.tileAt(id) !== undefined;
    await fc.assert(
      fc.property(patches(12, 20).filter(inside), (id) => {
        const fine = grid(field, id, 128);
        let worst = 0;
        fine.forEach((height, i) => {
          const [column, row] = [i % 129, Math.floor(i / 129)];
          const [left, top] = [Math.min(column & ~15, 112), Math.min(row & ~15, 112)];
          const [u, v] = [(column - left) / 16, (row - top) / 16];
          const [nw, ne, sw, se] = [0, 16, 16 * 129, 16 * 130].map(
            (to) => fine[top * 129 + left + to],
          );
          const drawn =
            u + v < 1
              ? nw + (ne - nw) * u + (sw - nw) * v
              : se + (sw - se) * (1 - u) + (ne - se) * (1 - v);
          worst = Math.max(worst, Math.abs(drawn - height));
        });
        expect(field.gridError(id)).toBeGreaterThan(worst * 0.7 - 0.001);
        expect(field.gridError(id)).toBeLessThan(worst * 1.5 + 0.001);
      }),
      { seed: 5, numRuns: 150 },
    );
  });

  test('gridError sees one odd pixel, is 0 on a slope and falls to 0 with depth', async () => {
    const isOdd = (x: number, y: number) =>
      Math.floor(x * 2 ** 20) % 256 === 77 && Math.floor(y * 2 ** 20) % 256 === 35;
    expect(makeField([HOME], (x, y) => (isOdd(x, y) ? 90 : 0), 256).gridError(HOME)).toBe(90);
    expect(makeField(around(HOME), (x) => (x * 4096 - 2177) * 640).gridError(HOME)).toBe(0);
    await fc.assert(
      fc.property(patches(22, 22), (id) => mixed.gridError(id) < 0.01),
      { seed: 6 },
    );
  });

  test('a patch with a finer member inside must split', () => {
    expect([mixed.hasFinerThan(HOME), mixed.gridError(HOME)]).toEqual([true, Infinity]);
    expect(mixed.hasFinerThan(EAST)).toBe(false);
    expect(mixed.tileAt({ z: 15, x: 2178 * 8, y: 1436 * 8 })?.id).toEqual(EAST);
    expect(mixed.tileAt({ z: 9, x: 272, y: 179 })).toBeUndefined();
  });
});

describe('raycast', () => {
  test('it finds the first hit of a fine march', async () => {
    const field = makeField(around(HOME), mountains);
    await fc.assert(
      fc.property(fc.nat(359), fc.integer({ min: 15, max: 300 }), (azimuth, fall) => {
        const pointAt = (t: number) =>
          [
            (2177.5 + (Math.sin(azimuth) * t) / 6600) / 4096,
            (1436.5 + (Math.cos(azimuth) * t) / 6600) / 4096,
            4000 - (fall * t) / 100,
          ] as const;
        const clearance = (t: number) =>
          pointAt(t)[2] - 1.5 * field.heightAt(pointAt(t)[0], pointAt(t)[1]);
        let expected = 0;
        while (expected <= 9000 && clearance(expected) > 0) expected++;
        const hit = field.raycast(pointAt, 9000, 1.5);
        if (expected > 9000) expect(hit).toBeUndefined();
        else expect(Math.abs(expected - 0.5 - hit!)).toBeLessThanOrEqual(0.5);
      }),
      { seed: 7 },
    );
  });

  test('it follows a ray that dips into a sphere and out again, across the antimeridian', () => {
    const pointAt = (t: number) =>
      [(0.999 + t / 4e7) % 1, 0.5, (t - 130_000) ** 2 / (2 * RADIUS) - 10] as const;
    expect(new HeightField().raycast(pointAt, 1e6, 1)).toBeCloseTo(
      130_000 - Math.sqrt(20 * RADIUS),
      2,
    );
  });

  test('it handles rays that go straight down, start underground or miss', () => {
    const field = makeField([HOME], () => 500);
    const from = (height: number, climb: number) =>
      field.raycast((t) => [2177.5 / 4096, 1436.5 / 4096, height + climb * t], 1e4, 2);
    expect(from(3000, -1)).toBeCloseTo(2000, 5);
    expect([from(900, 1), from(3000, 1), from(NaN, 1)]).toEqual([0, undefined, undefined]);
  });
});

test('a change under finer tiles alters nothing, except along their edge', () => {
  const middle = { z: 10, x: 513, y: 301 };
  const field = makeField([middle], mountains);
  const coarse = { z: 8, x: 128, y: 75 };
  const part = (east: number) => ({ z: 13, x: 8 * 513 + east, y: 8 * 301 + 4 });
  expect([0, 1, 6, 7].map((east) => field.isAlteredBy(coarse, part(east)))).toEqual([
    true,
    false,
    false,
    true,
  ]);
  expect(field.isAlteredBy(middle, part(4))).toBe(true);
  expect(field.isAlteredBy({ z: 8, x: 10, y: 10 }, part(0))).toBe(false);
});
