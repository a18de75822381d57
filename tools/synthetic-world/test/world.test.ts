import { once } from 'node:events';
import { createServer } from 'node:http';
import { VectorTile } from '@mapbox/vector-tile';
import { validateStyleMin } from '@maplibre/maplibre-gl-style-spec';
import * as fc from 'fast-check';
import { PbfReader } from 'pbf';
import { afterAll, describe, expect, test } from 'vitest';
import { fromLngLat, toLngLat } from '../src/frame.ts';
import { encodePng } from '../src/dem-tile.ts';
import { CAMERAS, createWorld, worldHandler } from '../src/index.ts';
import { latAt, lngAt, mercatorX, mercatorY } from '../src/mercator.ts';

const world = createWorld();
const heightAt = (x, y) => world.heightAt(...toLngLat([x, y]));
const features = (layer, matches = () => true) =>
  world.entries
    .filter((entry) => entry.layer === layer && matches(entry.feature.properties))
    .map((entry) => entry.feature);
const heightsAlong = (line) => line.map((point) => world.heightAt(...point));
const tileAt = ([lng, lat], z) => ({
  z,
  x: Math.floor(mercatorX(lng) * 2 ** z),
  y: Math.floor(mercatorY(lat) * 2 ** z),
});
const layersOf = (id) => new VectorTile(new PbfReader(world.vectorTile(id))).layers;
const featuresOf = (layer) => Array.from({ length: layer.length }, (_, i) => layer.feature(i));
const TOWN = CAMERAS.town.center;

function contains(rings, [x, y]) {
  const crossings = rings.flatMap((ring) =>
    ring.slice(1).filter(([bx, by], i) => {
      const [ax, ay] = ring[i];
      return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
    }),
  );
  return crossings.length % 2 === 1;
}

describe('the land', () => {
  test('the same seed gives the same bytes, and another seed other mountains', () => {
    const [again, other] = [createWorld({ seed: 1 }), createWorld({ seed: 2 })];
    const [dem, vector] = [tileAt(TOWN, 10), tileAt(TOWN, 14)];
    expect(Buffer.from(again.demPixels(dem)).equals(world.demPixels(dem))).toBe(true);
    expect(Buffer.compare(again.vectorTile(vector), world.vectorTile(vector))).toBe(0);
    expect(Buffer.from(other.demPixels(dem)).equals(world.demPixels(dem))).toBe(false);
  });

  test('a seed that is not an integer is refused', () => {
    expect(() => createWorld({ seed: NaN })).toThrow('integer, not NaN');
  });

  test('named peaks near the town stand some 1800 m above it', () => {
    const near = features('mountain_peak').filter(
      ({ geometry }) => Math.hypot(...fromLngLat(...geometry.coordinates)) < 7000,
    );
    const highest = Math.max(...near.map(({ properties }) => properties.ele));
    expect(highest - world.heightAt(...TOWN)).toBeGreaterThan(1600);
    expect(highest - world.heightAt(...TOWN)).toBeLessThan(2300);
  });

  test('mountains reach the horizon in every direction, then sink to sea level with no cliff', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 0, max: 35 }), (step) => {
        const angle = ((step + 0.5) * Math.PI) / 18;
        const ray = Array.from({ length: 9000 }, (_, i) =>
          heightAt(20 * i * Math.cos(angle), 20 * i * Math.sin(angle)),
        );
        const drops = ray.slice(1).map((height, i) => Math.abs(height - ray[i]));
        expect(Math.max(...ray.slice(2500, 5000))).toBeGreaterThan(1500);
        expect(Math.max(...drops)).toBeLessThan(75);
        expect(Math.max(...drops.slice(8400))).toBeLessThan(1);
        expect(ray.at(-1)).toBe(0);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test('the river never climbs, and the lake is level', () => {
    const [river] = features('waterway', (tags) => tags.class === 'river');
    const heights = heightsAlong(river.geometry.coordinates);
    expect(Math.max(...heights.slice(1).map((h, i) => h - heights[i]))).toBeLessThan(0.001);
    expect(heights[0] - heights.at(-1)).toBeGreaterThan(300);
    const [lake] = features('water', (tags) => tags.class === 'lake');
    const shore = heightsAlong(lake.geometry.coordinates[0]);
    expect(Math.max(...shore) - Math.min(...shore)).toBeLessThan(0.05);
  });

  test('tributaries run downhill', () => {
    const streams = features('waterway', (tags) => tags.class === 'stream' && tags.name);
    expect(streams.length).toBeGreaterThan(10);
    for (const { geometry } of streams) {
      const heights = heightsAlong(geometry.coordinates);
      const climb = heights.slice(1).reduce((sum, h, i) => sum + Math.max(0, h - heights[i]), 0);
      expect(climb).toBeLessThan(0.1 * (heights[0] - heights.at(-1)));
    }
  });
});

describe('the settlements', () => {
  const waters = features('water').map(({ geometry }) => geometry.coordinates);
  const isWet = (point) => waters.some((rings) => contains(rings, point));
  const isNearTown = (point) => Math.abs(fromLngLat(...point)[0]) < 8000;

  test('ways cross water only on bridges', () => {
    const points = (isBridge) =>
      features('transportation', (tags) => (tags.brunnel === 'bridge') === isBridge)
        .filter(({ geometry }) => geometry.type === 'LineString')
        .flatMap(({ geometry }) => geometry.coordinates.filter((_, i) => i % 3 === 1))
        .filter(isNearTown);
    expect(points(true).filter(isWet).length).toBeGreaterThan(5);
    expect(points(false).filter(isWet)).toEqual([]);
  });

  test('buildings stand on dry land, and some have courtyards', () => {
    const walls = features('building', (tags) => tags.render_min_height === 0);
    expect(walls.length).toBeGreaterThan(2000);
    expect(walls.map(({ geometry }) => geometry.coordinates[0][0]).filter(isWet)).toEqual([]);
    expect(walls.some(({ geometry }) => geometry.coordinates.length === 2)).toBe(true);
  });
});

describe('the tiles', () => {
  test('a DEM pixel holds the height at its centre', async () => {
    const id = tileAt(TOWN, 11);
    const data = world.demPixels(id);
    const pixel = fc.integer({ min: 0, max: 511 });
    await fc.assert(
      fc.property(pixel, pixel, (column, row) => {
        const [r, g, b] = data.subarray(4 * (512 * row + column));
        const lng = lngAt((id.x + (column + 0.5) / 512) / 2048);
        const lat = latAt((id.y + (row + 0.5) / 512) / 2048);
        expect(r * 256 + g + b / 256 - 32768).toBeCloseTo(world.heightAt(lng, lat), 2);
      }),
      { seed: 1 },
    );
  });

  test('places, peaks, streets and the river have names', () => {
    const names = (z, layer) =>
      featuresOf(layersOf(tileAt(TOWN, z))[layer]).map(({ properties }) => properties.name);
    expect(names(9, 'place')).toContain('Glühwangen');
    expect(names(9, 'waterway')).toContain('Firnach');
    expect(names(9, 'mountain_peak').every(Boolean)).toBe(true);
    expect(names(14, 'transportation_name').every(Boolean)).toBe(true);
    expect(layersOf(tileAt(TOWN, 9)).building).toBeUndefined();
  });

  test('forest stays below the tree line and snow above it, with outlines wound clockwise', () => {
    const id = tileAt(TOWN, 11);
    const cover = featuresOf(layersOf(id).landcover);
    const heights = (kind) =>
      cover
        .filter(({ properties }) => properties.class === kind)
        .flatMap((feature) => feature.toGeoJSON(id.x, id.y, id.z).geometry.coordinates)
        .flatMap(heightsAlong)
        .sort((a, b) => a - b);
    const [wood, ice] = [heights('wood'), heights('ice')];
    expect(wood[Math.floor(0.99 * wood.length)]).toBeLessThan(1850);
    const treeLine = 1560;
    expect(ice[Math.floor(0.01 * ice.length)]).toBeGreaterThan(treeLine);
    for (const feature of cover.filter(({ properties }) => properties.class in { wood, ice })) {
      const [ring] = feature.loadGeometry();
      const area = ring.slice(1).reduce((sum, b, i) => sum + ring[i].x * b.y - b.x * ring[i].y, 0);
      expect(area).toBeGreaterThan(0);
    }
  });
});

describe('the handler', async () => {
  const server = createServer(worldHandler(world)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterAll(() => server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const json = async (url) => (await fetch(url)).json();

  test.each(['', '/any/prefix'])('a valid style leads to tiles under "%s"', async (prefix) => {
    const style = await json(`${origin}${prefix}/style.json?fresh`);
    // Callouts are Alpenglow's own.
    const problems = validateStyleMin(style).map(({ message }) => message);
    expect(problems.filter((message) => !message.includes('symbol-callout'))).toEqual([]);
    expect(Object.keys(style.sources)).toEqual(['openmaptiles', style.terrain.source]);
    const id = tileAt(TOWN, 12);
    for (const { url, type } of Object.values(style.sources)) {
      const { tiles, attribution } = await json(url);
      expect(attribution).toMatch(/synthetic/i);
      expect(tiles[0].startsWith(`${origin}${prefix}/`)).toBe(true);
      const response = await fetch(tiles[0].replace(/{(.)}/g, (_, axis) => id[axis]));
      const expected = type === 'vector' ? world.vectorTile(id) : encodePng(world.demPixels(id));
      expect(Buffer.compare(await response.bytes(), expected)).toBe(0);
    }
  });

  test.each([
    ['/vector/5/0/0.pbf', 204],
    ['/dem/5/0/0.png', 200],
    ['/dem/13/0/0.png', 404],
    ['/vector/15/0/0.pbf', 404],
    ['/dem/2/4/0.png', 404],
    ['/dem/0/0/0.pbf', 404],
    ['/nothing', 404],
  ])('%s answers %i', async (path, status) => {
    expect((await fetch(origin + path)).status).toBe(status);
  });
});
