import type { GeoJSONSource, LayerSpecification, StyleSpecification } from '@alpenglow/map';
import type { Feature } from 'geojson';
import { PbfWriter } from 'pbf';
import {
  around,
  expect,
  geojson,
  metresPerPixel,
  near,
  png,
  styleOf,
  test,
} from './harness/index.ts';
import type { Rgba, Site } from './harness/index.ts';

const zoom = 15.5;
/** In pixels east and north of the middle of the map. */
const { center, point, line, box, from } = around([10.003, 45.002], metresPerPixel(zoom, 45));
const isDark = ([r, g, b]: Rgba): boolean => Math.max(r, g, b) < 90;
const isRed = ([r, g]: Rgba): boolean => r > 200 && g < 60;

/** Serves a font in which every character of the first range is a block of 12 × 16 px. */
function blockFont(site: Site): string {
  const distances = Uint8Array.from({ length: 18 * 22 }, (_, i) => {
    const inside = Math.min(6 - Math.abs((i % 18) - 8.5), 8 - Math.abs(Math.floor(i / 18) - 10.5));
    return Math.min(192 + 32 * inside, 255);
  });
  const pbf = new PbfWriter();
  const writeGlyph = (code: number): void => {
    pbf.writeBytesField(2, distances);
    for (const [tag, value] of [
      [1, code],
      [3, 12],
      [4, 16],
      [7, 16],
    ])
      pbf.writeVarintField(tag, value);
    pbf.writeSVarintField(5, 2);
    pbf.writeSVarintField(6, -9);
  };
  const writeStack = (): void => {
    for (let code = 33; code < 127; code++) pbf.writeMessage(3, writeGlyph, code);
  };
  pbf.writeMessage(1, writeStack, 0);
  const range = pbf.finish();
  return `${site.serve('fonts', (file) => (file.endsWith('/0-255') ? range : 404))}/{fontstack}/{range}`;
}

function labelStyle(
  site: Site,
  features: Feature[],
  layer: { layout?: object; paint?: object } = {},
  more: Partial<StyleSpecification> = {},
) {
  const layout = { 'text-field': '{name}', 'text-size': 24, ...layer.layout };
  const names = {
    id: 'names',
    type: 'symbol',
    source: 'names',
    'source-layer': 'names',
    ...layer,
    layout,
  };
  return styleOf({
    glyphs: blockFont(site),
    ...more,
    sources: { names: site.vectorSource({ names: features }), ...more.sources },
    layers: [...(more.layers ?? []), names as LayerSpecification],
  });
}

test.for([
  { pitch: 0, bearing: 0, pixelRatio: 1 },
  { pitch: 50, bearing: 140, pixelRatio: 2 },
])('text, halos and icons look as in MapLibre from %o', async (camera, { site, open }) => {
  const sheet = png((x) => (x < 16 ? [0, 0, 255, 255] : [0, 200, 0, 255]), 32);
  const index = JSON.stringify({ flag: { x: 0, y: 0, width: 32, height: 32, pixelRatio: 2 } });
  const sprite = `${site.serve('sprite', (file) => (file.endsWith('json') ? index : sheet))}/icons`;
  const layout = { 'icon-image': 'flag', 'text-anchor': 'top', 'text-offset': [0, 0.6] };
  const paint = { 'text-halo-color': 'red', 'text-halo-width': 2 };
  const street = line([
    [-110, -70],
    [0, -40],
    [110, -70],
  ]);
  const along = {
    'symbol-placement': 'line-center',
    'text-field': 'abcdefgh',
    'text-offset': [0, 1],
  };
  const style = labelStyle(
    site,
    [point([10, 60], { name: 'abc' })],
    { layout, paint },
    {
      sprite,
      sources: { street: geojson(street) },
      layers: [{ id: 'street', type: 'symbol', source: 'street', layout: along } as never],
    },
  );
  const ours = await (await open({ style, center, zoom, ...camera })).picture();
  const theirs = await (
    await open({ style, center, zoom, ...camera, engine: 'maplibre' })
  ).picture();
  expect(ours.count(isDark)).toBeGreaterThan(600);
  expect(ours.differingShare(theirs)).toBeLessThan(0.003);
});

test('a label follows the camera in the very frame that it moves', async ({ site, open }) => {
  const map = await open({ style: labelStyle(site, [point([0, 0], { name: 'a' })]), center, zoom });
  const pixel = await map.run((map) => {
    map.panBy([-60, 0], { animate: false }).redraw();
    const gl = map.getCanvas().getContext('webgl2')!;
    const color = new Uint8Array(4);
    gl.readPixels(188, 128, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, color);
    return [...color];
  });
  expect(pixel).toEqual(near(0, 0, 0));
});

test('a label fades out when its layer leaves its zoom range', async ({ site, open }) => {
  const style = labelStyle(site, [point([0, 0], { name: 'a' })]);
  style.layers[1].minzoom = 15.4;
  const map = await open({ style, center, zoom, fadeDuration: 1000 });
  const greys = await map.run(async (map) => {
    const gl = map.getCanvas().getContext('webgl2')!;
    const [color, greys] = [new Uint8Array(4), [] as number[]];
    map.on('render', () => {
      gl.readPixels(128, 128, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, color);
      greys.push(color[0]);
    });
    await map.setZoom(15.3).once('idle');
    return greys;
  });
  expect([greys[0], greys.at(-1)]).toEqual([0, 255]);
  expect(greys).toEqual(greys.toSorted((a, b) => a - b));
  expect(greys.some((grey) => grey > 0 && grey < 255)).toBe(true);
});

test('with no glyphs in the style, the browser draws the text', async ({ site, open }) => {
  const style = labelStyle(site, [point([0, 0], { name: 'Hello שלום' })]);
  delete style.glyphs;
  const map = await open({ style, center, zoom });
  expect((await map.picture()).count(isDark)).toBeGreaterThan(150);
  expect(await map.errors()).toEqual([]);
  expect(site.requests.filter((url) => url.includes('bidi'))).toHaveLength(1);
});

test('a missing range or font face is reported once, and the text still shows', async ({
  site,
  open,
}) => {
  const features = [point([0, 40], { name: 'aЖ' }), point([0, -40], { name: 'aЯ' })];
  const faces = { Sans: [{ url: `${site.origin}/lost.ttf`, 'unicode-range': ['U+4??'] }] };
  const style = labelStyle(
    site,
    features,
    { layout: { 'text-font': ['Sans'] } },
    { 'font-faces': faces },
  );
  const map = await open({ style, center, zoom });
  const picture = await map.picture();
  expect([picture.at(120, 88), picture.at(120, 168)].map(isDark)).toEqual([true, true]);
  expect(await map.errors()).toEqual([
    expect.stringContaining('lost.ttf'),
    expect.stringContaining('Sans/1024-1279'),
  ]);
});

test('an app can add a missing icon, and repaint it', async ({ site, open }) => {
  const map = await open({ style: labelStyle(site, [point([0, 0])]), center, zoom });
  await map.run((map) => {
    const data = new Uint8Array(4 * 64).map((_, i) => [255, 0, 0, 255][i % 4]);
    map.on('styleimagemissing', ({ id }) => map.addImage(id, { width: 8, height: 8, data }));
    map.setLayoutProperty('names', 'icon-image', 'dot');
  });
  expect((await map.picture()).count(isRed)).toBe(64);
  await map.run((map) => {
    const data = new Uint8Array(4 * 64).map((_, i) => [0, 0, 255, 255][i % 4]);
    map.updateImage('dot', { width: 8, height: 8, data });
  });
  expect((await map.picture()).at(128, 128)).toEqual(near(0, 0, 255));
});

test('a label stands on the terrain, and one behind a ridge is hidden', async ({ site, open }) => {
  const dem = site.demSource((lng, lat) => 500 + (Math.abs(from(lng, lat)[1] - 80) < 30 ? 150 : 0));
  const features = [point([-60, -40], { name: 'a' }), point([60, 170], { name: 'b' })];
  const style = labelStyle(site, features, {}, { sources: { dem }, terrain: { source: 'dem' } });
  const map = await open({ style, center, zoom, pitch: 60 });
  const picture = await map.picture();
  const [x, y] = await map.project(
    (features[0].geometry as never as { coordinates: [number, number] }).coordinates,
  );
  expect(picture.at(Math.round(x), Math.round(y))).toEqual(near(0, 0, 0));
  expect(picture.count((color, x) => x > 128 && isDark(color))).toBe(0);
  expect(await map.call('queryRenderedFeatures')).toMatchObject([{ properties: { name: 'a' } }]);
});

test('text behind a building takes its occlusion opacity', async ({ site, open }) => {
  const features = [point([0, 0], { name: 'a' }), point([80, 0], { name: 'b' })];
  const paint = { 'fill-extrusion-height': 120, 'fill-extrusion-color': '#fff' };
  const style = labelStyle(
    site,
    features,
    { paint: { 'text-color': 'red', 'text-occlusion-opacity': 0 } },
    {
      sources: { tower: geojson(box([-30, -40, 30, -20])) },
      layers: [{ id: 'tower', type: 'fill-extrusion', source: 'tower', paint }],
    },
  );
  const picture = await (await open({ style, center, zoom, pitch: 60 })).picture();
  expect([isRed(picture.at(128, 128)), isRed(picture.at(208, 128))]).toEqual([false, true]);
});

test('at night, dark text turns pale and its halo dark, unless the style says how it glows', async ({
  site,
  open,
}) => {
  const paint = { 'text-halo-color': '#fff', 'text-halo-width': 2 };
  const style = labelStyle(site, [point([0, 0], { name: 'a' })], { paint });
  const map = await open({
    style,
    center,
    zoom,
    environment: { sun: { azimuth: 0, altitude: -30 } },
  });
  const night = await map.picture();
  expect(night.at(128, 128)[1]).toBeGreaterThan(200);
  expect(night.at(134, 128)[1]).toBeLessThan(night.at(160, 128)[1]);
  await map.call('setPaintProperty', 'names', 'text-emissive-strength', 1);
  const glowing = await map.picture();
  expect(glowing.at(128, 128)).toEqual(near(0, 0, 0));
  expect(glowing.at(134, 128)[1]).toBeGreaterThan(200);
});

test('showCollisionBoxes outlines the room taken and the room refused', async ({ site, open }) => {
  const features = [point([0, 0], { name: 'abc' }), point([30, 10], { name: 'abc' })];
  const map = await open({ style: labelStyle(site, features), center, zoom });
  const outlines = async () => {
    const picture = await map.picture();
    return [
      picture.count(([r, , b]) => b > r + 60) > 100,
      picture.count(([r, , b]) => r > b + 40) > 100,
    ];
  };
  await map.run((map) => void (map.showCollisionBoxes = true));
  expect(await outlines()).toEqual([true, true]);
  await map.run((map) => void (map.showCollisionBoxes = false));
  expect(await outlines()).toEqual([false, false]);
});

test('a point that setData moves leaves no trail, and does not fade', async ({ site, open }) => {
  const layers = [
    { id: 'car', type: 'symbol', source: 'car', layout: { 'text-field': 'a', 'text-size': 24 } },
  ];
  const style = styleOf({
    glyphs: blockFont(site),
    sources: { car: geojson(point([-60, 0])) },
    layers: layers as LayerSpecification[],
  });
  const map = await open({ style, center, zoom, fadeDuration: 2000 });
  const frames = await map.run(
    async (map, moved) => {
      const gl = map.getCanvas().getContext('webgl2')!;
      const [row, frames] = [new Uint8Array(4 * 256), new Set<string>()];
      map.on('render', () => {
        gl.readPixels(0, 128, 256, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
        frames.add([row[4 * 68], row[4 * 98]].join());
      });
      void map.getSource<GeoJSONSource>('car')!.setData(moved);
      await map.once('idle');
      return [...frames];
    },
    point([-30, 0]),
  );
  expect(frames.filter((frame) => frame !== '0,255')).toEqual(['255,0']);
});
