import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  HeightField,
  casterTiles,
  horizonAngle,
  shadeTile,
  terrainNormal,
  terrainSunlight,
  type ShadeMap,
  type Sun,
} from '../src/index.ts';
import {
  RADIUS,
  around,
  groundSunlight,
  makeField,
  makeTile,
  mercatorY,
  metresPerUnit,
  mountains,
  radians,
  texelAt,
  tileOf,
} from './terrain.ts';

const HOME = { z: 12, x: 2177, y: 1436 };

/** Sunlight at a Mercator position, shading tiles of zoom `z` as they are needed. */
function lighting(field: HeightField, z: number, sun: Sun, exaggeration = 1) {
  const maps = new Map<string, ShadeMap>();
  return (x: number, y: number, height = 0) => {
    const id = tileOf(z, x, y);
    const map = maps.getOrInsertComputed(`${id.x}/${id.y}`, () =>
      shadeTile(field, id, sun, exaggeration),
    );
    return terrainSunlight(texelAt(map, id, x, y), height);
  };
}

/** Metres away from the sun and to its side, from a tile corner near a latitude. */
function site(lat: number, azimuth: number, z: number) {
  const [x0, y0] = [0.5, Math.round(mercatorY(lat) * 2 ** z) / 2 ** z];
  const metres = metresPerUnit(lat);
  const [east, south] = [-Math.sin(radians(azimuth)), Math.cos(radians(azimuth))];
  return {
    tile: tileOf(z, x0, y0),
    place: (lee: number, side = 0): [number, number] => [
      x0 + (lee * east + side * south) / metres,
      y0 + (lee * south - side * east) / metres,
    ],
    leeOf: (x: number, y: number) => ((x - x0) * east + (y - y0) * south) * metres,
  };
}

/** Where a function that rises from 0 to 1 passes `level`. */
function crossing(sunlight: (at: number) => number, [low, high]: number[], level = 0.5) {
  while (high - low > 0.01) {
    if (sunlight((low + high) / 2) < level) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return low;
}

describe('a 1000 m ridge, with the sun 30° up', () => {
  /** Its flat top ends at `edge`. */
  function ridge(lat: number, azimuth: number, edge: number, exaggeration = 1) {
    const z = lat ? 12 : 13;
    const { tile, place, leeOf } = site(lat, azimuth, z);
    const height = (lee: number) => Math.min(Math.max(1000 - 0.9 * (lee - edge), 0), 1000);
    const field = makeField(around(tile), (x, y) => height(leeOf(x, y)) / exaggeration, 256);
    const light = lighting(field, z, { azimuth, altitude: 30 }, exaggeration);
    return (lee: number, side = 300, above = 0) => light(...place(edge + lee, side), above);
  }

  test.each([0, 60].flatMap((lat) => [0, 90, 135, 200, 290].map((azimuth) => [lat, azimuth])))(
    'shades to 1732 m at latitude %d and azimuth %d, within a tile and across a border',
    (lat, azimuth) => {
      for (const edge of [500, -900]) {
        // Half a pixel: the DEM cannot place the edge better.
        expect(Math.abs(crossing(ridge(lat, azimuth, edge), [1200, 2500]) - 1732)).toBeLessThan(
          9.5,
        );
      }
    },
  );

  test('casts as far when half of its height is exaggeration', () => {
    expect(Math.abs(crossing(ridge(0, 135, 500, 2), [1200, 2500]) - 1732)).toBeLessThan(9.5);
  });

  test('shades a mast 1300 m away up to 249 m', () => {
    const light = ridge(0, 135, 500);
    expect(Math.abs(crossing((above) => light(1300, 300, above), [0, 900]) - 249)).toBeLessThan(
      5.5,
    );
  });

  test('has a shadow edge that is straight to a sixth of a texel', () => {
    const light = ridge(0, 200, -900);
    const ends = Array.from({ length: 200 }, (_, i) =>
      crossing((lee) => light(lee, i * 5 - 500), [1200, 2500]),
    );
    expect(Math.max(...ends) - Math.min(...ends)).toBeLessThan(19.1 / 3);
  });
});

describe('a far peak, loaded through casterTiles', () => {
  function behind(height: number, distance: number, altitude: number) {
    const sun = { azimuth: 250, altitude };
    const { tile, place } = site(47, sun.azimuth, 15);
    const [peakX, peakY] = place(-distance);
    const peak = (x: number, y: number) => {
      const away = Math.hypot(x - peakX, y - peakY) * metresPerUnit(47);
      return Math.min(Math.max(height - (away - 600), 0), height);
    };
    const field = makeField([tile, ...casterTiles(tile, sun, 4000)], peak, 256);
    const [x, y] = place(0);
    const light = lighting(field, 15, sun);
    return {
      light: (above = 0) => light(x, y, above),
      horizon: horizonAngle(field, { x, y, azimuth: 250 }),
    };
  }

  test('2500 m high and 20 km away, it shades at 5° and not at 9°', () => {
    expect([behind(2500, 20_600, 5).light(), behind(2500, 20_600, 9).light()]).toEqual([0, 1]);
    expect(behind(2500, 20_600, 5).horizon).toBeCloseTo(7.04, 1);
  });

  test('3000 m high and 100 km away, it blocks a 1.0° sun and not a 1.6° one', () => {
    expect(behind(3000, 100_000, 1).light()).toBeLessThan(0.01);
    expect(behind(3000, 100_000, 1.6).light()).toBe(1);
    expect(behind(3000, 100_000, 1).horizon).toBeCloseTo(1.27, 1);
  });

  test('its penumbra is as deep as the sun is wide at that distance', () => {
    for (const distance of [5000, 20_000]) {
      const { light } = behind(2500, distance + 600, 3);
      const depth = crossing(light, [0, 3000], 0.99999) - crossing(light, [0, 3000], 0.00001);
      expect(depth / (distance * radians(0.533))).toBeCloseTo(1, 1);
    }
  });
});

describe('a low sun', () => {
  test('leaves no acne on flat ground at 2°, at any mix of zooms', async () => {
    const ids = [
      { z: 6, x: 34, y: 22 },
      { z: 10, x: 544, y: 359 },
      HOME,
      { z: 15, x: 17424, y: 11490 },
    ];
    const field = makeField(ids, () => 3210.5);
    await fc.assert(
      fc.property(fc.constantFrom(...ids), fc.nat(720), (id, half) =>
        groundSunlight(shadeTile(field, id, { azimuth: half / 2, altitude: 2 }, 1.5)).every(
          (light) => light === 1,
        ),
      ),
      { seed: 8 },
    );
  });

  test('sets on the sea horizon where there is no data', () => {
    const at = (altitude: number) =>
      lighting(new HeightField(), 12, { azimuth: 270, altitude })(0.3, 0.4);
    expect([-90, -1, -0.3, 0.3, 90].map(at)).toEqual([0, 0, 0, 1, 1]);
    expect(at(0)).toBeCloseTo(0.5, 1);
  });

  test('at -1° lights a peak above 970 m, where the horizon dips that far', () => {
    const { tile, place, leeOf } = site(47, 270, 12);
    const field = makeField([tile], (x, y) => Math.max(0, leeOf(x, y) / 2 - 500));
    const light = lighting(field, 12, { azimuth: 270, altitude: -1 });
    const lee = crossing((at) => light(...place(at, -3000)), [100, 6000]);
    expect(Math.abs(lee / 2 - 500 - RADIUS * (1 / Math.cos(radians(1)) - 1))).toBeLessThan(10);
    const [x, y] = place(lee, -3000);
    expect(horizonAngle(field, { x, y, azimuth: 270 })).toBeCloseTo(-1, 1);
  });

  test('does not shade ground below sea level while it is up', () => {
    const field = makeField(around(HOME), () => -400);
    expect(
      Math.min(...groundSunlight(shadeTile(field, HOME, { azimuth: 90, altitude: 2 }, 1))),
    ).toBe(1);
  });

  test('keeps a near shadow dark inside a far penumbra', () => {
    const { tile, place, leeOf } = site(0, 270, 12);
    const walls = (x: number, y: number) => {
      const lee = leeOf(x, y);
      return lee > -9000 && lee < -8000 ? 875 : lee > 1800 && lee < 1900 ? 30 : 0;
    };
    const light = lighting(makeField(around(tile), walls, 256), 12, { azimuth: 270, altitude: 5 });
    expect(light(...place(2050, -500))).toBe(0);
    expect(light(...place(2050, -500), 35)).toBeGreaterThan(0.5);
  });
});

describe('on generated mountains', async () => {
  const field = makeField([...around(HOME), ...around({ z: 10, x: 544, y: 359 })], mountains, 256);
  const metres = metresPerUnit(47.25);
  const points = (
    await fc.sample(fc.tuple(fc.nat(9999), fc.nat(9999)), { seed: 9, numRuns: 300 })
  ).map(([u, v]) => [(2177 + u / 1e4) / 4096, (1436 + v / 1e4) / 4096]);

  function bruteHorizon(x: number, y: number, azimuth: number) {
    const [east, south] = [
      Math.sin(radians(azimuth)) / metres,
      -Math.cos(radians(azimuth)) / metres,
    ];
    const eye = field.heightAt(x, y) + 2;
    let slope = -Infinity;
    for (let d = 2; d < 60_000; d += 2 + d / 500) {
      const height = field.heightAt(x + east * d, y + south * d) - (d * d) / (2 * RADIUS);
      slope = Math.max(slope, (height - eye) / d);
    }
    return (Math.atan(slope) * 180) / Math.PI;
  }

  test.each([
    [33, 5],
    [100, 10],
    [180, 20],
    [315, 10],
  ])(
    'shade and horizon agree with a brute-force march at azimuth %d, altitude %d',
    (azimuth, altitude) => {
      const light = lighting(field, 12, { azimuth, altitude });
      const results = points
        .map(([x, y]) => ({
          brute: bruteHorizon(x, y, azimuth),
          horizon: horizonAngle(field, { x, y, azimuth, height: 2 }),
          lit: light(x, y, 2) > 0.5,
        }))
        .filter(({ brute }) => Math.abs(brute - altitude) > 1.5);
      const share = (holds: (result: (typeof results)[0]) => boolean) =>
        results.filter(holds).length / results.length;
      expect(share(({ lit }) => lit)).toBeGreaterThan(0.05);
      expect(share(({ lit }) => lit)).toBeLessThan(0.95);
      expect(share(({ brute, lit }) => lit === brute < altitude)).toBeGreaterThan(0.97);
      expect(
        share(({ brute, horizon }) => horizon < altitude === brute < altitude),
      ).toBeGreaterThan(0.99);
    },
  );

  test('neighbouring tiles agree along their border', async () => {
    await fc.assert(
      fc.property(
        fc.nat(359),
        fc.integer({ min: 2, max: 30 }),
        fc.nat(1),
        (azimuth, altitude, down) => {
          const other = { z: 12, x: HOME.x + 1 - down, y: HOME.y + down };
          const maps = [HOME, other].map((id) => ({
            id,
            map: shadeTile(field, id, { azimuth, altitude }, 1),
          }));
          let total = 0;
          for (let i = 1; i < 500; i++) {
            const [u, v] = down ? [i / 500, 1] : [1, i / 500];
            const [a, b] = maps.map(({ id, map }) =>
              texelAt(map, id, (2177 + u) / 4096, (1436 + v) / 4096),
            );
            expect(a.slice(0, 2)).toEqual(b.slice(0, 2));
            total += Math.abs(terrainSunlight(a, 0) - terrainSunlight(b, 0));
          }
          expect(total / 500).toBeLessThan(0.002);
        },
      ),
      { seed: 10, numRuns: 30 },
    );
  });

  test('every texel is finite for any sun, zoom and place', async () => {
    const ids = [
      { z: 0, x: 0, y: 0 },
      { z: 3, x: 7, y: 7 },
      { z: 9, x: 0, y: 0 },
      { z: 20, x: 5e5, y: 4e5 },
    ];
    const world = makeField(ids, mountains, 16);
    await fc.assert(
      fc.property(
        fc.constantFrom(...ids, HOME),
        fc.integer({ min: -24, max: 48 }),
        fc.integer({ min: -90, max: 90 }),
        fc.nat(5),
        (id, turn, altitude, exaggeration) =>
          new Float16Array(
            shadeTile(world, id, { azimuth: turn * 15, altitude }, exaggeration).texels.buffer,
          ).every(Number.isFinite),
      ),
      { seed: 11, numRuns: 500 },
    );
  });
});

test('normals are in true metres, east and north, and exaggerated', () => {
  const { tile, place, leeOf } = site(60, 45, 12);
  const field = new HeightField();
  field.setTiles([makeTile(tile, (x, y) => 0.375 * leeOf(x, y))]);
  const [x, y] = place(0, 1000);
  const normal = terrainNormal(
    texelAt(shadeTile(field, tile, { azimuth: 0, altitude: 40 }, 2), tile, x, y),
  );
  [0.6 * Math.SQRT1_2, 0.6 * Math.SQRT1_2, 0.8].forEach((value, i) =>
    expect(normal[i]).toBeCloseTo(value, 2),
  );
});

test('a sun that is not a number is refused', () => {
  expect(() => shadeTile(new HeightField(), HOME, { azimuth: NaN, altitude: 3 }, 1)).toThrow(
    'azimuth NaN',
  );
});
