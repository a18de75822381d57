import { demTile, vectorTiles } from '@alpenglow/synthetic-world';
import { around, collection, expect, geojson, MapHandle, near, png } from './harness/index.ts';
import { styleOf, test } from './harness/index.ts';

const { center, box } = around([10.01, 45.01]);
const camera = { center, zoom: 14 };
const land = box([-9000, -9000, 9000, 9000]);
const landTile = vectorTiles({ land: collection([land]) });
const [WHITE, BLACK] = [near(255, 255, 255), near(0, 0, 0)];

const STYLES = {
  vector: (tiles: string[]) =>
    styleOf({
      sources: { data: { type: 'vector', tiles } },
      layers: [{ id: 'land', type: 'fill', source: 'data', 'source-layer': 'land' }],
    }),
  raster: (tiles: string[]) =>
    styleOf({
      sources: { data: { type: 'raster', tiles } },
      layers: [{ id: 'photo', type: 'raster', source: 'data' }],
    }),
  dem: (tiles: string[]) =>
    styleOf({
      sources: { data: { type: 'raster-dem', tiles, encoding: 'terrarium' } },
      terrain: { source: 'data' },
    }),
};

test('a malformed layer is named with its property, and the rest draws', async ({ open }) => {
  const style = styleOf({
    sources: { data: geojson(land) },
    layers: [
      { id: 'land', type: 'fill', source: 'data' },
      { id: 'coast', type: 'line', source: 'data', paint: { 'line-width': 'wide' as never } },
    ],
  });
  const map = await open({ ...camera, style });
  expect(await map.errors()).toEqual([expect.stringMatching(/"coast".*line-width/)]);
  expect((await map.picture()).at(128, 128)).toEqual(BLACK);
});

test.for([
  { fault: 'is missing', answer: 404 },
  { fault: 'is not JSON', answer: '<html>' },
])('a style that $fault is named by its URL', async ({ answer }, { site, open }) => {
  const style = `${site.serve('styles', () => answer)}/day.json`;
  expect(await (await open({ style })).errors()).toEqual([expect.stringContaining(style)]);
});

test('a TileJSON that fails is named, and the map goes idle', async ({ site, open }) => {
  const url = `${site.serve('source', () => 500)}/tiles.json`;
  const style = STYLES.vector([]);
  style.sources.data = { type: 'vector', url };
  expect(await (await open({ ...camera, style })).errors()).toEqual([expect.stringContaining(url)]);
});

const FAULTS = [
  { fault: 'fails', answer: 500 },
  { fault: 'is corrupt', answer: 'This is no tile.' },
];

test.for(FAULTS.flatMap((fault) => Object.keys(STYLES).map((kind) => ({ kind, ...fault }))))(
  'a $kind tile that $fault is named by its URL, and the map goes idle',
  async ({ kind, answer }, { site, open }) => {
    const style = STYLES[kind as 'dem'](site.tiles('bad', () => answer));
    const errors = await (await open({ ...camera, style })).errors();
    expect(errors.length).toBeGreaterThan(0);
    for (const error of errors) {
      expect(site.requests.some((path) => error.includes(`${site.origin}${path}:`))).toBe(true);
    }
  },
);

test('a vector tile that is cut short is named by its URL', async ({ site, open }) => {
  const tiles = site.tiles('cut', (id) => landTile(id)?.subarray(0, -6));
  const errors = await (await open({ ...camera, style: STYLES.vector(tiles) })).errors();
  expect(errors[0]).toContain(`${site.origin}/cut/14/`);
});

test('a raster 404 shows the nearest ancestor', async ({ site, open }) => {
  const tiles = site.tiles('photo', ({ z }) => (z > 11 ? 404 : png(() => [20 * z, 0, 0, 255])));
  const map = await open({ ...camera, style: STYLES.raster(tiles) });
  expect((await map.picture()).at(128, 128)).toEqual(near(220, 0, 0));
  expect(await map.errors()).toEqual([]);
});

test('a DEM 404 shows the nearest ancestor', async ({ site, open }) => {
  const tiles = site.tiles('dem', (id) => (id.z > 9 ? 404 : demTile(() => 100 * id.z, id)));
  const map = await open({ ...camera, style: STYLES.dem(tiles) });
  expect(await map.call('getCenterElevation')).toBeCloseTo(900, 1);
  expect(await map.errors()).toEqual([]);
});

test.for([404, 204, 200])('an empty %i is an empty vector tile', async (status, { site, open }) => {
  const tiles = site.tiles('land', (id) => (id.z === 14 ? status : landTile(id)));
  const map = await open({ center, zoom: 13, style: STYLES.vector(tiles) });
  expect((await map.picture()).at(128, 128)).toEqual(BLACK);
  await map.call('jumpTo', { zoom: 14 });
  expect((await map.picture()).at(128, 128)).toEqual(WHITE);
  expect(await map.errors()).toEqual([]);
});

test('with no WebGL2 the constructor says so', async ({ page }) => {
  await page.evaluate('HTMLCanvasElement.prototype.getContext = () => null');
  await expect(MapHandle.create(page, {})).rejects.toThrow(/needs WebGL2/);
  expect(await page.locator('canvas').count()).toBe(0);
});
