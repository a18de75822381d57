import type {
  CanvasSource,
  GeoJSONSource,
  ImageSource,
  VectorTileSource,
  VideoSource,
} from '@alpenglow/map';
import { vectorTiles } from '@alpenglow/synthetic-world';
import {
  around,
  collection,
  expect,
  geojson,
  MapHandle,
  metresPerPixel,
  near,
  png,
  styleOf,
  test,
} from './harness/index.ts';

const zoom = 14;
/** A unit is a pixel, from the middle of the map. */
const { center, at, box, point } = around([10.01, 45.01], metresPerPixel(zoom, 45.01));
const camera = { center, zoom };
const [WHITE, BLACK, RED, BLUE] = [
  near(255, 255, 255),
  near(0, 0, 0),
  near(255, 0, 0),
  near(0, 0, 255),
];
const west = { ...box([-90, -20, -50, 20]), id: 1 };
const east = { ...box([50, -20, 90, 20]), id: 2 };
const fill = { id: 'fill', type: 'fill', source: 'data' } as const;
const photo = { id: 'photo', type: 'raster', source: 'data' } as const;
const coordinates = [at(-100, 100), at(100, 100), at(100, -100), at(-100, -100)] as never;

/** The colours in the middles of `west` and `east`. */
async function sides(map: MapHandle) {
  const picture = await map.picture();
  return [picture.at(58, 128), picture.at(198, 128)];
}

test('setData and updateData change the picture, and what the source reports', async ({ open }) => {
  const paint = { 'fill-color': ['coalesce', ['get', 'color'], 'black'] as never };
  const map = await open({
    ...camera,
    style: styleOf({ sources: { data: geojson(west) }, layers: [{ ...fill, paint }] }),
  });
  await map.run(
    (it, data) => it.getSource<GeoJSONSource>('data')!.setData(data),
    collection([east]),
  );
  expect(await sides(map)).toEqual([WHITE, BLACK]);

  const diff = {
    add: [west],
    update: [{ id: 2, addOrUpdateProperties: [{ key: 'color', value: 'red' }] }],
  };
  const bounds = await map.run(async (it, changes) => {
    const source = it.getSource<GeoJSONSource>('data')!;
    void source.updateData(changes);
    return (await source.getBounds()).toArray().flat();
  }, diff);
  expect(await sides(map)).toEqual([BLACK, RED]);
  expect(bounds).toEqual([...at(-90, -20), ...at(90, 20)].map((value) => expect.closeTo(value, 9)));
  expect((await map.call('getStyle')).sources.data.data.features).toMatchObject([
    { id: 2, properties: { color: 'red' } },
    { id: 1 },
  ]);
  expect(await map.errors()).toEqual([]);
});

test('the last data wins over a slow URL, and a BOM is no fault', async ({ site, open }) => {
  const folder = site.serve('data', (file) =>
    file === 'slow' ? new Promise(() => {}) : `\uFEFF${JSON.stringify(east)}`,
  );
  const map = await open({
    ...camera,
    style: styleOf({ sources: { data: geojson(west) }, layers: [fill] }),
  });
  await map.run(
    (it, url) => void it.getSource<GeoJSONSource>('data')!.setData(url),
    `${folder}/slow`,
  );
  await expect.poll(() => site.requests).toContain('/data/slow');
  await map.run((it, url) => it.getSource<GeoJSONSource>('data')!.setData(url), `${folder}/fast`);
  expect([await sides(map), await map.errors()]).toEqual([[WHITE, BLACK], []]);
});

test('bad GeoJSON is named, and what is sound keeps drawing', async ({ open }) => {
  const metres = {
    ...east,
    geometry: { type: 'Point' as const, coordinates: [1_114_000, 5_623_000] },
  };
  const map = await open({
    ...camera,
    style: styleOf({ sources: { data: geojson(west, metres) }, layers: [fill] }),
  });
  await map.run((it) =>
    it.getSource<GeoJSONSource>('data')!.setData({ type: 'Topology' } as never),
  );
  expect(await map.errors()).toEqual([
    expect.stringMatching(/"data".*features\[1].*projected metres/),
    expect.stringMatching(/"data".*not GeoJSON.*"Topology"/),
  ]);
  expect(await sides(map)).toEqual([BLACK, WHITE]);
});

test('data that changes in every frame keeps showing', async ({ open }) => {
  const style = styleOf({
    sources: { data: geojson() },
    layers: [{ id: 'dot', type: 'circle', source: 'data' }],
  });
  const steps = Array.from({ length: 60 }, (_, step) => point([step, 0], { step }));
  const shown = await (
    await open({ ...camera, style })
  ).run(async (it, all) => {
    const seen = new Set();
    it.on('render', () => seen.add(it.queryRenderedFeatures()[0]?.properties.step));
    for (const step of all) {
      void it.getSource<GeoJSONSource>('data')!.setData(step);
      await new Promise(requestAnimationFrame);
    }
    await it.once('idle');
    return [...seen];
  }, steps);
  expect(shown.length).toBeGreaterThan(5);
  expect(shown.at(-1)).toBe(59);
});

test('a cluster knows its totals, its leaves and where it parts', async ({ open }) => {
  const dots = geojson(
    point([-10, 0], { n: 1 }),
    point([10, 0], { n: 2 }),
    point([100, 0], { n: 4 }),
  );
  const data = { ...dots, cluster: true, clusterProperties: { total: ['+', ['get', 'n']] } };
  const map = await open({
    ...camera,
    style: styleOf({ sources: { data }, layers: [{ id: 'dot', type: 'circle', source: 'data' }] }),
  });
  const [{ properties }] = await map.call('queryRenderedFeatures', [128, 128]);
  expect(properties).toMatchObject({ cluster: true, point_count: 2, total: 3 });
  const answers = await map.run(async (it, id) => {
    const source = it.getSource<GeoJSONSource>('data')!;
    const leaves = await source.getClusterLeaves(id);
    const parting = await source.getClusterExpansionZoom(id);
    await source.setClusterOptions({ cluster: false });
    await it.once('idle');
    return [leaves.map((leaf) => leaf.properties!.n), parting, it.queryRenderedFeatures().length];
  }, properties.cluster_id);
  // 20 px apart at zoom 14, they pass the radius of 50 px at 16.
  expect(answers).toEqual([[1, 2], 16, 3]);
});

test('setTiles loads other tiles, and the events tell when they can be queried', async ({
  site,
  open,
}) => {
  const tiles = site.tiles('other', vectorTiles({ land: collection([east]) }));
  const sources = { data: site.vectorSource({ land: [west] }) };
  const map = await open({
    ...camera,
    style: styleOf({ sources, layers: [{ ...fill, 'source-layer': 'land' }] }),
  });
  const [kinds, ids] = await map.run(async (it, urls) => {
    const seen = new Set<string>();
    const found = new Set();
    it.on('sourcedataloading', ({ tile }) => seen.add(tile ? 'tile loading' : 'loading'));
    it.on('sourcedata', ({ sourceDataType, isSourceLoaded }) => {
      seen.add(sourceDataType ?? 'tile');
      if (isSourceLoaded)
        for (const { id } of it.querySourceFeatures('data', { sourceLayer: 'land' })) found.add(id);
    });
    it.getSource<VectorTileSource>('data')!.setTiles(urls);
    await it.once('idle');
    return [[...seen], [...found]];
  }, tiles);
  expect([kinds, ids]).toEqual([
    ['loading', 'metadata', 'content', 'tile loading', 'tile', 'idle'],
    [2],
  ]);
  expect(await sides(map)).toEqual([WHITE, BLACK]);
  expect((await map.call('getStyle')).sources.data.tiles).toEqual(tiles);
});

test.for(['mercator', 'vertical-perspective'])(
  'an image lies on its corners, on %s',
  async (type, { site, open }) => {
    const url = `${site.serve('images', () => png((x) => (x < 32 ? [255, 0, 0, 255] : [0, 0, 255, 255])))}/a.png`;
    const style = styleOf({
      projection: { type },
      sources: { data: { type: 'image', url, coordinates } },
      layers: [photo],
    });
    const map = await open({ ...camera, style });
    expect([...(await sides(map)), (await map.picture()).at(20, 128)]).toEqual([RED, BLUE, WHITE]);
    await map.run((it) => {
      const source = it.getSource<ImageSource>('data')!;
      const [a, b, c, d] = source.coordinates;
      source.setCoordinates([b, a, d, c]);
    });
    expect(await sides(map)).toEqual([BLUE, RED]);
  },
);

test('a canvas shows its changes while it plays, and the map still loads', async ({ page }) => {
  await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { id: 'easel', hidden: true });
    document.body.appendChild(canvas).getContext('2d')!.fillRect(0, 0, 300, 150);
  });
  const sources = { data: { type: 'canvas', canvas: 'easel', coordinates } as never };
  const map = await MapHandle.create(page, {
    ...camera,
    style: styleOf({ sources, layers: [photo] }),
  });
  await map.run(async (it) => {
    if (!it.events.includes('load')) await it.once('load');
    const source = it.getSource<CanvasSource>('data')!;
    const context = source.getCanvas()!.getContext('2d')!;
    context.fillStyle = 'red';
    context.fillRect(0, 0, 150, 150);
    source.pause();
    context.fillRect(150, 0, 150, 150);
  });
  expect(await sides(map)).toEqual([RED, BLACK]);
});

test('a video plays from the first URL that works', async ({ site, page }) => {
  const film = await page.evaluate(async () => {
    const context = document.createElement('canvas').getContext('2d')!;
    const recorder = new MediaRecorder(context.canvas.captureStream(), { mimeType: 'video/webm' });
    const chunks: Blob[] = [];
    recorder.addEventListener('dataavailable', ({ data }) => data.size > 0 && chunks.push(data));
    recorder.start(50);
    context.fillStyle = 'blue';
    while (chunks.length < 4) {
      context.fillRect(0, 0, 300, 150);
      await new Promise(requestAnimationFrame);
    }
    recorder.stop();
    return URL.createObjectURL(new Blob(chunks));
  });
  const sources = {
    data: { type: 'video' as const, urls: [`${site.origin}/missing.webm`, film], coordinates },
  };
  const map = await MapHandle.create(page, {
    ...camera,
    style: styleOf({ sources, layers: [photo] }),
  });
  await map.run(async (it) => {
    if (!it.events.includes('load')) await it.once('load');
    it.getSource<VideoSource>('data')!.pause();
  });
  const [red, green, blue] = (await map.picture()).at(128, 128);
  expect([red < 40, green < 40, blue > 200, await map.errors()]).toEqual([true, true, true, []]);
});
