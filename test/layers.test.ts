import type { LayerSpecification, StyleSpecification } from '@alpenglow/style';
import { describe } from 'vitest';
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
import type { OpenOptions, Site } from './harness/index.ts';

const ZOOM = 12;
/** In pixels from the middle of the picture, y up. */
const { center, at, box, line, point } = around([10, 45], metresPerPixel(ZOOM, 45));
const MIDNIGHT = { sun: { azimuth: 0, altitude: -40 }, fog: false as const };

const GROUNDS: Record<string, (site: Site) => object> = {
  flat: () => ({}),
  sphere: () => ({ projection: { type: 'vertical-perspective' } }),
  terrain: (site) => ({ terrain: { source: 'dem' }, sources: { dem: site.demSource(() => 0) } }),
};

function scene(
  sources: object,
  layers: object[],
  root: Partial<StyleSpecification> = {},
): OpenOptions {
  const style = styleOf({
    ...root,
    sources: { ...root.sources, ...sources },
    layers: layers.map((layer, i) => ({ id: `${i}`, source: 'a', ...layer }) as LayerSpecification),
  });
  return { style, center, zoom: ZOOM };
}

const GREY_RAMP = (input: string) => ['interpolate', ['linear'], [input], 0, '#000', 1, '#fff'];

describe.for(Object.keys(GROUNDS))('on %s ground', (ground) => {
  test('layer opacity blends once, and a blend mode reads what is under it', async ({
    site,
    open,
  }) => {
    const a = geojson(box([-100, 20, 20, 100]), box([-20, 20, 100, 100]));
    const b = geojson(box([-100, -100, 100, -20]));
    const layers = [
      { type: 'fill', paint: { 'fill-color': '#000', 'fill-layer-opacity': 0.5 } },
      {
        type: 'fill',
        source: 'b',
        paint: { 'fill-color': '#f80', 'fill-layer-blend': 'difference' },
      },
    ];
    const map = await open(scene({ a, b }, layers, GROUNDS[ground](site)));
    const picture = await map.picture();
    expect(picture.at(60, 70)).toEqual(near(128, 128, 128));
    expect(picture.at(128, 70)).toEqual(near(128, 128, 128));
    expect(picture.at(128, 190)).toEqual(near(0, 119, 255));
  });

  test('a gradient follows its line, which ends in an arrowhead', async ({ site, open }) => {
    const a = {
      ...geojson(
        line([
          [-100, 0],
          [60, 0],
        ]),
      ),
      lineMetrics: true,
    };
    const gradient = ['step', ['line-progress'], '#f00', 0.25, '#00f'];
    const layer = {
      type: 'line',
      layout: { 'line-end-arrow': 'end' },
      paint: { 'line-width': 20, 'line-gradient': gradient },
    };
    const picture = await (await open(scene({ a }, [layer], GROUNDS[ground](site)))).picture();
    expect(picture.at(60, 128)).toEqual(near(255, 0, 0));
    expect(picture.at(76, 128)).toEqual(near(0, 0, 255));
    // The head is 60 px wide and long, and its incentre, 18.5 px from its base, is the line's end.
    expect(picture.at(173, 104)).toEqual(near(0, 0, 255));
    expect(picture.at(165, 104)).toEqual(near(255, 255, 255));
    expect(picture.at(220, 128)).toEqual(near(0, 0, 255));
    expect(picture.at(233, 128)).toEqual(near(255, 255, 255));
  });

  test('a heatmap spreads points, lines and polygons by one kernel', async ({ site, open }) => {
    const a = geojson(
      point([-70, 70]),
      line([
        [-200, -90],
        [200, -90],
      ]),
      box([0, -20, 200, 200]),
    );
    const layer = {
      type: 'heatmap',
      layout: { 'heatmap-geometry-mode': 'polygon' },
      paint: { 'heatmap-color': GREY_RAMP('heatmap-density'), 'heatmap-intensity': 0.8 },
    };
    const picture = await (await open(scene({ a }, [layer], GROUNDS[ground](site)))).picture();
    const density = (x: number, y: number) => picture.brightness(x, y) / 255 / 0.8;
    expect(density(58, 58)).toBeCloseTo(1 / Math.sqrt(2 * Math.PI), 1);
    expect(density(128, 218)).toBeCloseTo(1, 1);
    expect(density(128, 228)).toBeCloseTo(Math.exp(-0.55), 1);
    // Inside, on an edge, a standard deviation outside it, and on a corner.
    expect(density(200, 60)).toBeCloseTo(1, 1);
    expect(density(128, 60)).toBeCloseTo(0.52, 1);
    expect(density(118, 60)).toBeCloseTo(0.17, 1);
    expect(density(128, 147)).toBeCloseTo(0.27, 1);
  });

  test('at night only an emissive heatmap keeps its colour', async ({ site, open }) => {
    const heat = (source: string, strength: number) => ({
      type: 'heatmap',
      source,
      paint: { 'heatmap-weight': 9, 'heatmap-emissive-strength': strength },
    });
    const sources = { a: geojson(point([-60, 0])), b: geojson(point([60, 0])) };
    const options = scene(sources, [heat('a', 1), heat('b', 0)], GROUNDS[ground](site));
    const picture = await (await open({ ...options, environment: MIDNIGHT })).picture();
    expect(picture.at(68, 128)).toEqual(near(255, 0, 0));
    expect(picture.at(188, 128)[0]).toBeLessThan(130);
  });
});

test('every blend mode and hillshade method looks as it does in MapLibre', async ({
  site,
  open,
}) => {
  const modes = `multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
    difference exclusion hue saturation color luminosity plus-lighter`.split(/\s+/);
  const methods = ['standard', 'basic', 'combined', 'igor', 'multidirectional'];
  const cells = modes.map((mode, i) => box([16 * i - 128, -128, 16 * i - 112, 0], { mode }));
  const a = site.demSource((lng, lat) => 200 * Math.sin(300 * lng) * Math.sin(400 * lat));
  const blends = modes.map((mode) => ({
    type: 'fill',
    source: 'b',
    filter: ['==', 'mode', mode],
    paint: {
      'fill-antialias': false,
      'fill-color': '#3a7fd0',
      'fill-layer-blend': mode,
      'fill-layer-opacity': 0.9,
    },
  }));
  const tint = ['interpolate', ['linear'], ['elevation'], -200, '#c62', 200, '#6d8'];
  const relief = { type: 'color-relief', paint: { 'color-relief-color': tint } };
  const options = scene({ a, b: geojson(...cells) }, [relief, { type: 'hillshade' }, ...blends]);
  const maps = [await open(options), await open({ ...options, engine: 'maplibre' })];
  for (const method of methods) {
    const directions = method === 'multidirectional' ? [270, 20] : 300;
    const highlights = method === 'multidirectional' ? ['#ff8', '#8ff'] : '#fff';
    for (const map of maps) {
      await map.call('setPaintProperty', '1', 'hillshade-highlight-color', highlights);
      await map.call('setPaintProperty', '1', 'hillshade-illumination-direction', directions);
      await map.call('setPaintProperty', '1', 'hillshade-method', method);
    }
    const [ours, theirs] = [await maps[0].picture(), await maps[1].picture()];
    expect([method, ours.differingShare(theirs)]).toEqual([method, 0]);
  }
});

test('a small polygon has a soft edge and the right area', async ({ open }) => {
  const corners = [
    [-20, -8],
    [14, -19],
    [21, 3],
    [0, 2],
    [-9, 18],
    [-20, -8],
  ];
  const coordinates = [corners.map(([x, y]) => at(x, y))];
  const a = geojson({ ...point([0, 0]), geometry: { type: 'Polygon', coordinates } });
  const picture = await (await open(scene({ a }, [{ type: 'fill' }]))).picture();
  // The area is 716 and the perimeter 126. As in MapLibre, a fill spreads by about 0.4 px.
  expect(picture.count(([red]) => red < 128) / (716 + 0.42 * 126)).toBeCloseTo(1, 1);
  expect(picture.count(([red]) => red > 20 && red < 235)).toBeGreaterThan(40);
});

test('a fill’s corners are rounded from so many metres away', async ({ open }) => {
  const paint = { 'fill-rounded-corner-distance': 30 * metresPerPixel(ZOOM, 45) };
  const options = scene({ a: geojson(box([-100, -100, 100, 100])) }, [{ type: 'fill', paint }]);
  const picture = await (await open(options)).picture();
  expect(picture.at(34, 34)).toEqual(near(255, 255, 255));
  expect(picture.at(40, 40)).toEqual(near(0, 0, 0));
  expect(picture.at(62, 30)).toEqual(near(0, 0, 0));
});

test('a translucent line and its arrowhead blend once at every join', async ({ open }) => {
  const a = geojson(
    line([
      [-100, -80],
      [-40, 60],
      [10, -40],
      [70, 30],
    ]),
  );
  const layer = {
    type: 'line',
    layout: { 'line-join': 'round', 'line-end-arrow': 'end' },
    paint: { 'line-width': 16, 'line-opacity': 0.5 },
  };
  const picture = await (await open(scene({ a }, [layer]))).picture();
  expect(picture.count(([red]) => red < 124)).toBe(0);
  expect(picture.count(([red]) => red < 130)).toBeGreaterThan(5000);
});

test('a line grows to no more than twice its width near the camera', async ({ open }) => {
  const a = geojson(
    line([
      [0, -2000],
      [0, 2000],
    ]),
  );
  const options = scene({ a }, [{ type: 'line', paint: { 'line-width': 20 } }]);
  const picture = await (await open({ ...options, pitch: 84 })).picture();
  const widthAt = (row: number) => picture.count(([red], _x, y) => y === row && red < 128);
  expect(Math.abs(widthAt(128) - 20)).toBeLessThanOrEqual(1);
  expect(widthAt(250)).toBe(40);
});

test('a pattern follows its image when that is updated', async ({ open }) => {
  const layer = { type: 'fill', paint: { 'fill-pattern': 'dot', 'fill-color': 'transparent' } };
  const map = await open(scene({ a: geojson(box([-50, -50, 50, 50])) }, [layer]));
  const paint = (method: 'addImage' | 'updateImage', color: number[]) =>
    map.run(
      (own, call) =>
        own[call.method]('dot', { width: 1, height: 1, data: Uint8Array.from(call.color) }),
      { method, color },
    );
  await paint('addImage', [255, 0, 0, 255]);
  expect((await map.picture()).at(128, 128)).toEqual(near(255, 0, 0));
  await paint('updateImage', [0, 0, 255, 255]);
  expect((await map.picture()).at(128, 128)).toEqual(near(0, 0, 255));
});

test('a pattern too large for the GPU is refused by name, and others draw', async ({ open }) => {
  const layers = ['dot', 'banner'].map((name) => ({
    type: 'fill',
    paint: { 'fill-pattern': name },
  }));
  const map = await open(scene({ a: geojson(box([-50, -50, 50, 50])) }, layers));
  await map.run((own) => {
    own.addImage('dot', { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) });
    own.addImage('banner', { width: 5000, height: 1, data: new Uint8Array(20_000).fill(255) });
  });
  expect((await map.picture()).at(128, 128)).toEqual(near(255, 0, 0));
  expect(await map.errors()).toEqual([expect.stringMatching(/"banner".*4096/)]);
});

test('a raster tile fades in over the one that it replaces', async ({ site, open }) => {
  const tiles = site.tiles('raster', ({ z }) => png(() => [z > ZOOM ? 255 : 0, 0, 0, 255]));
  const layer = { type: 'raster', paint: { 'raster-fade-duration': 1500 } };
  const map = await open(scene({ a: { type: 'raster', tiles } }, [layer]));
  const reds = await map.run(async (own) => {
    const gl = own.getCanvas().getContext('webgl2')!;
    const pixel = new Uint8Array(4);
    const seen: number[] = [];
    own.on('render', () => {
      gl.readPixels(128, 128, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      seen.push(pixel[0]);
    });
    await own.setZoom(own.getZoom() + 1).once('idle');
    return seen;
  });
  expect(reds).toEqual(reds.toSorted((a, b) => a - b));
  expect(reds.some((red) => red > 0 && red < 255)).toBe(true);
  expect(reds.at(-1)).toBe(255);
});

test('a style’s sky and its fog look as they do in MapLibre', async ({ open }) => {
  const sky = { 'sky-color': '#19f', 'fog-color': '#f0f', 'fog-ground-blend': 0.2 };
  const options = { ...scene({}, [], { sky, background: '#a85' }), pitch: 80, roll: 15 };
  const ours = await (await open(options)).picture();
  const theirs = await (await open({ ...options, engine: 'maplibre' })).picture();
  expect(ours.differingShare(theirs)).toBeLessThan(0.03);
  expect(ours.at(128, 2)[2]).toBeGreaterThan(250);
});
