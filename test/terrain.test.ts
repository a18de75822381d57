import { demTile, type TileId } from '@alpenglow/synthetic-world';
import { PNG } from 'pngjs';
import { describe } from 'vitest';
import { around, expect, geojson, MapHandle, near, styleOf, test } from './harness/index.ts';
import type { Answer, Picture, Site } from './harness/index.ts';

const place = around([10, 45]);
const { center } = place;
const plateau = (id: TileId) => demTile(() => 3000, id, { size: 256 });
const clearPixels = (picture: Picture) => picture.count((color) => color[3] < 255);

function terrainOf(site: Site, tile: (id: TileId) => Answer | Promise<Answer>, maxzoom = 13) {
  const encoding = 'terrarium' as const;
  const tiles = site.tiles('dem', tile);
  const dem = { type: 'raster-dem' as const, tiles, maxzoom, tileSize: 256, encoding };
  return { sources: { dem }, terrain: { source: 'dem' } };
}

describe.for(['mercator', 'vertical-perspective'])('in %s', (type) => {
  const projection = { type };

  test('no near ground vanishes on a plateau 3000 m up', async ({ site, open }) => {
    const style = styleOf({ ...terrainOf(site, plateau), projection });
    const map = await open({ style, center, zoom: 12, pitch: 60 });
    for (const zoom of [12, 15, 18]) {
      await map.call('jumpTo', { zoom, bearing: 20 * zoom });
      expect(clearPixels(await map.picture())).toBe(0);
    }
  });

  test('tiles of two levels that disagree leave no crack', async ({ site, open }) => {
    const rough = (id: TileId) =>
      demTile((lng, lat) => 40 * id.z + 60 * Math.sin(900 * lng) * Math.cos(700 * lat), id, {
        size: 256,
      });
    // A chequerboard of fine tiles over coarse ones.
    const tile = (id: TileId) => (id.z > 10 && (id.x + id.y) % 2 ? 404 : rough(id));
    const style = styleOf({ ...terrainOf(site, tile), projection });
    const map = await open({ style, center, zoom: 13, pitch: 55 });
    for (const bearing of [0, 47, 135, 260]) {
      await map.call('jumpTo', { bearing });
      expect(clearPixels(await map.picture())).toBe(0);
    }
  });

  test('the ground is drawn within a pixel of its height', async ({ site, open }) => {
    const heightAt = (east: number, north: number) =>
      900 + 300 * Math.sin(east / 500) * Math.cos(north / 700);
    const dem = site.demSource((lng, lat) => heightAt(...place.from(lng, lat)));
    const spots = [-600, 0, 600].flatMap((east) => [-600, 0, 600].map((north) => [east, north]));
    const marks = spots.map(([x, y]) => place.box([x - 30, y - 30, x + 30, y + 30]));
    const style = styleOf({
      sources: { dem, marks: geojson(...marks) },
      layers: [{ id: 'marks', type: 'fill', source: 'marks' }],
      terrain: { source: 'dem' },
      projection,
    });
    const map = await open({ style, center, zoom: 12.6, pitch: 45 });
    const picture = await map.picture();
    for (const [east, north] of spots) {
      const [x, y] = await map.project(place.at(east, north));
      let [weight, sum] = [0, 0];
      for (let row = Math.floor(y) - 9; row <= y + 9; row++) {
        for (let column = Math.floor(x) - 9; column <= x + 9; column++) {
          const ink = 255 - picture.brightness(column, row);
          weight += ink;
          sum += ink * (row + 0.5);
        }
      }
      expect(Math.abs(sum / weight - y)).toBeLessThan(1);
      const height = await map.call('queryTerrainElevation', place.at(east, north));
      expect(Math.abs(height - heightAt(east, north))).toBeLessThan(1);
    }
  });
});

test('a source that stops short of its claimed zoom keeps its heights', async ({ site, open }) => {
  const terrain = terrainOf(site, (id) => (id.z > 12 ? 404 : plateau(id)), 16);
  const map = await open({ style: styleOf(terrain), center, zoom: 17, pitch: 60 });
  expect(await map.call('queryTerrainElevation', center)).toBe(3000);
  expect(clearPixels(await map.picture())).toBe(0);
  expect(await map.errors()).toEqual([]);
});

test('the ground keeps its height while finer tiles load', async ({ site, open }) => {
  const terrain = terrainOf(site, (id) => (id.z > 10 ? new Promise(() => {}) : plateau(id)));
  const map = await open({ style: styleOf(terrain), center, zoom: 9 });
  const heights = await map.run(async (map, center) => {
    const seen = [];
    for (let zoom = 9; zoom < 17; zoom += 0.5) {
      map.jumpTo({ zoom, pitch: 60 });
      await map.once('render');
      seen.push(map.queryTerrainElevation(center));
    }
    return seen;
  }, center);
  expect(new Set(heights)).toEqual(new Set([3000]));
});

test('ground with no heights yet waits, and does not show at sea level', async ({ site, page }) => {
  const { promise: eastArrives, resolve } = Promise.withResolvers<void>();
  const terrain = terrainOf(site, async (id) => {
    if (id.z === 0 || id.x >= 2 ** (id.z - 1)) await eastArrives;
    return plateau(id);
  });
  const map = await MapHandle.create(page, { style: styleOf(terrain), center: [0, 45], zoom: 11 });
  const alphas = () =>
    map.run((map) => {
      const context = new OffscreenCanvas(256, 256).getContext('2d')!;
      context.drawImage(map.getCanvas(), 0, 0);
      return [64, 192].map((x) => context.getImageData(x, 128, 1, 1).data[3]);
    });
  await expect.poll(alphas, { timeout: 30_000 }).toEqual([255, 0]);
  resolve();
  await map.firstIdle();
  expect(await alphas()).toEqual([255, 255]);
});

test('noise in 2D canvases and a colour profile leave heights alone', async ({
  site,
  page,
  open,
}) => {
  await page.evaluate(() => {
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      prototype.getImageData = (_x, _y, width, height) =>
        new ImageData(new Uint8ClampedArray(4 * width * height).fill(131), width, height);
    }
  });
  const withGamma = (id: TileId) => {
    const image = PNG.sync.read(Buffer.from(plateau(id)));
    image.gamma = 1;
    // Premultiplying by this would take 256 m off.
    for (let at = 3; at < image.data.length; at += 4) image.data[at] = 253;
    return PNG.sync.write(image);
  };
  const map = await open({ style: styleOf(terrainOf(site, withGamma)), center, zoom: 12 });
  expect(await map.call('queryTerrainElevation', center)).toBe(3000);
});

test('no-data pixels make no pit, no spike and no shadow', async ({ site, open }) => {
  const holed = (id: TileId) => {
    const image = PNG.sync.read(Buffer.from(plateau(id)));
    for (let pixel = 0; pixel < 256 * 256; pixel += 997) {
      image.data.fill(pixel % 2 ? 0 : 255, 4 * pixel, 4 * pixel + 3);
    }
    return PNG.sync.write(image);
  };
  const environment = { sun: { azimuth: 250, altitude: 8 }, fog: false as const };
  const style = styleOf({ ...terrainOf(site, holed), background: '#ccc' });
  const picture = await (await open({ style, center, zoom: 12, environment })).picture();
  const level = picture.brightness(0, 0);
  expect(level).toBeGreaterThan(140);
  expect(picture.count((_, x, y) => Math.abs(picture.brightness(x, y) - level) > 1)).toBe(0);
});

test('flat ground has no acne under a sun 2° up, at any mix of levels', async ({ site, open }) => {
  const tile = (id: TileId) => (id.z > 9 && (id.x + id.y) % 2 ? 404 : plateau(id));
  const environment = { sun: { azimuth: 110, altitude: 2 }, fog: false as const };
  const style = styleOf(terrainOf(site, tile));
  const picture = await (await open({ style, center, zoom: 12, pitch: 60, environment })).picture();
  const level = picture.brightness(128, 128);
  expect(picture.count((_, x, y) => Math.abs(picture.brightness(x, y) - level) > 1)).toBe(0);
});

test.for([
  { mode: 'on terrain', hasTerrain: true, type: 'mercator' },
  { mode: 'on the sphere', type: 'vertical-perspective' },
  { mode: 'under a sun', type: 'mercator', environment: { sun: { azimuth: 180, altitude: 60 } } },
])('layers keep their order $mode', async ({ hasTerrain, type, environment }, { site, open }) => {
  const { sources, terrain } = terrainOf(site, plateau);
  const dot = (id: string, radius: number, color: string) => ({
    id,
    type: 'circle' as const,
    source: 'dot',
    paint: { 'circle-radius': radius, 'circle-color': color },
  });
  const style = styleOf({
    sources: {
      ...sources,
      dot: geojson(place.point([0, 0])),
      band: geojson(place.box([-2000, -100, 2000, 100])),
    },
    layers: [
      dot('under', 60, '#f00'),
      { id: 'band', type: 'fill', source: 'band', paint: { 'fill-color': 'rgba(0,0,255,0.6)' } },
      dot('over', 8, '#0f0'),
    ],
    projection: { type },
    ...(hasTerrain && { terrain }),
  });
  const picture = await (await open({ style, center, zoom: 13, environment })).picture();
  expect(picture.at(128, 128)).toEqual(near(0, 255, 0));
  expect(picture.at(160, 128)).toEqual(near(102, 0, 153));
  expect(picture.at(128, 170)).toEqual(near(255, 0, 0));
});

test.for([{ light: 'unlit' }, { light: 'lit', environment: { sun: { altitude: 70 } } }])(
  'a terrain shader sees the height and the slope, $light',
  async ({ environment }, { site, open }) => {
    // A plateau in the west, and a slope of 1 in 2 that rises eastwards from it.
    const dem = site.demSource((lng, lat) => 1000 + Math.max(place.from(lng, lat)[0], 0) / 2);
    const style = styleOf({ sources: { dem }, terrain: { source: 'dem' }, background: '#00f' });
    const map = await open({ style, center, zoom: 13, environment });
    await map.call(
      'setTerrainShader',
      `vec3 surfaceColor(Ground ground) {
        return vec3(ground.height / 2000.0, step(ground.normal.x, -0.44), ground.color.b);
      }`,
    );
    const picture = await map.picture();
    expect(picture.at(40, 128)).toEqual(near(127, 0, 255));
    expect(picture.at(210, 128)[1]).toBeGreaterThan(200);

    await map.call('setTerrainShader', 'vec3 surfaceColor(Ground g) {\n  return mistake;\n}');
    expect((await map.picture()).at(40, 128)).toEqual(near(0, 0, 255));
    expect(await map.errors()).toEqual([expect.stringContaining('return mistake;')]);
  },
);
