import type { GeoJSONSource, LayerSpecification, StyleSpecification } from '@alpenglow/map';
import * as fc from 'fast-check';
import {
  around,
  collection,
  expect,
  geojson,
  metresPerPixel,
  near,
  styleOf,
  test,
  MapHandle,
  type Site,
} from './harness/index.ts';

const zoom = 14;
const { center, box, point } = around([10.01, 45.01], metresPerPixel(zoom, 45.01));
const camera = { center, zoom };
const shapes = [
  box([-99, -99, 20, 20], { n: 1 }),
  box([-20, -20, 99, 99], { n: 2 }),
  point([60, -60], { n: 3 }),
].map((shape, i) => ({ ...shape, id: i + 1 }));
const land = { id: 'land', type: 'fill', source: 'town', 'source-layer': 'land' } as const;

const townStyle = (site: Site, layers: LayerSpecification[]) =>
  styleOf({
    transition: { duration: 0 },
    sources: { town: site.vectorSource({ land: shapes }), own: geojson(...shapes) },
    layers,
  });
const middle = async (map: MapHandle) => (await map.picture()).at(128, 128);

test('a change redoes only what it must', async ({ site, page, open }) => {
  const style = townStyle(site, [land, { id: 'dot', type: 'circle', source: 'own' }]);
  const map = await open({ ...camera, style });
  const requests = site.requests.length;
  const tasks = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const post = Reflect.get(Worker.prototype, 'postMessage');
    Worker.prototype.postMessage = function (this: Worker, message) {
      if (message.name === 'mesh') seen.add(message.request.bytes ? 'town' : 'own');
      Reflect.apply(post, this, [message]);
    };
    return seen;
  });
  const meshed = async () => {
    await map.picture();
    return tasks.evaluate((seen) => [...seen].filter((name) => seen.delete(name)));
  };

  await map.call('setPaintProperty', 'land', 'fill-color', 'red');
  await map.call('moveLayer', 'dot', 'land');
  expect([await meshed(), await middle(map)]).toEqual([[], near(255, 0, 0)]);
  await map.run(
    (it) =>
      void it.setStyle(it.getStyle()!, {
        transformStyle: (_, next) => ({ ...next, layers: next.layers.slice(1) }),
      }),
  );
  expect(await meshed()).toEqual([]);
  await map.call('setFilter', 'land', ['==', 'n', 9]);
  expect([await meshed(), (await middle(map))[3]]).toEqual([['town'], 0]);
  expect(site.requests).toHaveLength(requests);
});

test('paint follows the pitch and the brightness', async ({ open }) => {
  const gray = (input: unknown) => ['interpolate', ['linear'], input, 0, 'black', 60, 'white'];
  const paint = { 'fill-color': gray(['*', ['pitch'], ['/', ['get', 'n'], 2]]) as never };
  const map = await open({
    ...camera,
    style: styleOf({
      transition: { duration: 0 },
      sources: { own: geojson(shapes[1]) },
      layers: [{ id: 'own', type: 'fill', source: 'own', paint }],
    }),
  });
  expect(await middle(map)).toEqual(near(0, 0, 0));
  await map.call('setPitch', 30);
  expect(await middle(map)).toEqual(near(128, 128, 128));

  await map.call('setPaintProperty', 'own', 'fill-color', [
    'step',
    ['measure-light', 'brightness'],
    'blue',
    0.2,
    'red',
  ]);
  await map.call('setEnvironment', { sun: { azimuth: 180, altitude: 60 }, fog: false });
  expect(await middle(map)).toEqual(near(255, 0, 0));
  await map.call('setEnvironment', { sun: { azimuth: 0, altitude: -30 } });
  expect([await middle(map), await map.errors()]).toEqual([near(0, 0, 255), []]);
});

test('a map with no style takes layers, and its options outlive a style', async ({ page }) => {
  const map = await MapHandle.create(page, { ...camera, globalState: { tint: 'red' } });
  const layer = {
    id: 'tint',
    type: 'background',
    paint: { 'background-color': ['global-state', 'tint'] },
  };
  await map.call('addLayer', layer);
  expect(await middle(map)).toEqual(near(255, 0, 0));
  await map.call(
    'setStyle',
    { ...styleOf({ layers: [layer as never] }), state: { tint: { default: 'blue' } } },
    { diff: false },
  );
  expect([await middle(map), await map.errors()]).toEqual([near(255, 0, 0), []]);
});

test('__proto__ is a name like any other', async ({ open }) => {
  const map = await open({ ...camera, style: styleOf({}) });
  const answers = await map.run(
    async (it, json) => {
      const name = '__proto__';
      it.addSource(name, JSON.parse(json));
      it.addLayer({
        id: name,
        type: 'fill',
        source: name,
        paint: { 'fill-color': ['global-state', name] },
      });
      it.setGlobalStateProperty(name, 'red');
      it.setFeatureState(
        { source: name, id: name },
        JSON.parse('{"__proto__": {"isPolluted": true}}'),
      );
      it.setPaintProperty(name, name, { isPolluted: true });
      return [
        Object.keys(it.getStyle()!.sources),
        Object.keys(it.getFeatureState({ source: name, id: name })!),
        'isPolluted' in {},
      ];
    },
    JSON.stringify(geojson(...shapes)),
  );
  expect([answers, await middle(map)]).toEqual([
    [['__proto__'], ['__proto__'], false],
    near(255, 0, 0),
  ]);
});

test.for([1, 2, 3])(
  'random calls end in the picture of a fresh map, seed %i',
  async (seed, { site, open }) => {
    const hovered = ['boolean', ['feature-state', 'hover'], false];
    const color = fc.constantFrom<unknown>(
      'red',
      'teal',
      ['case', hovered, 'gold', 'navy'],
      ['match', ['get', 'n'], 1, 'lime', 'plum'],
      ['to-color', ['global-state', 'tint'], 'gray'],
    );
    const type = fc.constantFrom('fill', 'line', 'circle', 'fill-extrusion');
    const id = fc.tuple(type, fc.constantFrom('own', 'town')).map((pair) => pair.join(':'));
    const layerOf = (name: string) => {
      const [kind, source] = name.split(':');
      return {
        id: name,
        type: kind,
        source,
        ...(source === 'town' && { 'source-layer': 'land' }),
      } as LayerSpecification;
    };
    const first = townStyle(site, ['fill:town', 'line:own', 'circle:own'].map(layerOf));
    const call = (...parts: unknown[]) =>
      fc.tuple(...parts.map((part) => (part instanceof fc.Arbitrary ? part : fc.constant(part))));
    const calls = fc.oneof(
      call('addLayer', id.map(layerOf)),
      call('removeLayer', id),
      call('moveLayer', id, id),
      {
        weight: 3,
        arbitrary: id.chain((name) =>
          call('setPaintProperty', name, `${name.split(':')[0]}-color`, color),
        ),
      },
      call('setPaintProperty', 'line:own', 'line-width', fc.nat(20)),
      call('setFilter', id, fc.constantFrom(null, ['!=', 'n', 1], ['!=', 'n', 2])),
      call('setLayoutProperty', id, 'visibility', fc.constantFrom('none', 'visible', 'visible')),
      call('setGlobalStateProperty', 'tint', fc.constantFrom('orange', 'purple')),
      call(
        'setFeatureState',
        fc.record({ source: fc.constant('own'), id: fc.nat(3) }),
        fc.record({ hover: fc.boolean() }),
      ),
      call('setData', fc.subarray(shapes).map(collection)),
      call('updateData', fc.record({ remove: fc.subarray([1, 2]), add: fc.subarray(shapes) })),
      call('setZoom', fc.constantFrom(13, 14.5, 17)),
      call(
        'setStyle',
        fc.uniqueArray(id, { minLength: 5 }).map((ids) => ({ ...first, layers: ids.map(layerOf) })),
      ),
      { weight: 4, arbitrary: call('wait', fc.nat(20)) },
    );
    const sequence = await fc.sample(calls, { seed, numRuns: 150, unbiased: true });

    const map = await open({ ...camera, style: first });
    const end = await map.run(async (it, json) => {
      for (const [name, ...args] of JSON.parse(json)) {
        const target = name.endsWith('Data') ? it.getSource<GeoJSONSource>('own')! : it;
        if (name === 'wait') await new Promise((resolve) => setTimeout(resolve, args[0]));
        else Reflect.apply(Reflect.get(target, name), target, args);
      }
      await it.setZoom(14).once('idle');
      const states = [0, 1, 2, 3].map((key) => it.getFeatureState({ source: 'own', id: key })!);
      return { style: it.getStyle() as StyleSpecification, tint: it.getGlobalState().tint, states };
    }, JSON.stringify(sequence));

    const fresh = await open({ ...camera, style: end.style });
    await fresh.call('setGlobalStateProperty', 'tint', end.tint);
    for (const [key, state] of end.states.entries())
      await fresh.call('setFeatureState', { source: 'own', id: key }, state);
    expect((await map.picture()).differingShare(await fresh.picture())).toBe(0);
    expect(
      (await map.errors()).filter((message) => !/no layer|already exists/.test(message)),
    ).toEqual([]);
  },
);
