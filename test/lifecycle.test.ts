import type { GeoJSONSource } from '@alpenglow/map';
import type { Page } from 'playwright-core';
import {
  around,
  expect,
  geojson,
  loadEngine,
  near,
  png,
  styleOf,
  test,
  type Site,
} from './harness/index.ts';

const { center, box, point } = around([10.01, 45.01]);
const blocks = Array.from({ length: 400 }, (_, i) => {
  const [x, y] = [(i % 20) * 900 - 9000, Math.floor(i / 20) * 900 - 9000];
  return box([x, y, x + 600, y + 600]);
});

/** Something of every kind that loads. */
const richStyle = (site: Site) =>
  styleOf({
    sources: {
      town: site.vectorSource({ blocks }, 14),
      own: { ...geojson(point([0, 0])), cluster: true },
      dem: site.demSource((lng) => 300 + 99 * Math.sin(lng * 200), 11),
      photo: { type: 'raster', tiles: site.tiles('photo', () => png(() => [0, 99, 0, 255])) },
    },
    terrain: { source: 'dem' },
    layers: [
      { id: 'photo', type: 'raster', source: 'photo' },
      { id: 'blocks', type: 'fill', source: 'town', 'source-layer': 'blocks' },
      { id: 'name', type: 'symbol', source: 'own', layout: { 'text-field': 'A' } },
    ],
  });

async function collectGarbage(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / 2 ** 20;
}

test('fifty maps, removed at any moment, leave nothing behind', async ({ site, page }) => {
  await loadEngine(page, 'alpenglow');
  const left = await page.evaluateHandle(
    async (json) => {
      const timers = new Set<unknown>();
      for (const kind of ['Timeout', 'Interval']) {
        const [set, clear] = [`set${kind}`, `clear${kind}`].map((name) =>
          Reflect.get(window, name),
        );
        Reflect.set(window, `clear${kind}`, (id: number) => (timers.delete(id), clear(id)));
        Reflect.set(window, `set${kind}`, (action: () => void, time: number) => {
          const id = set(() => (kind === 'Timeout' && timers.delete(id), action()), time);
          return (timers.add(id), id);
        });
      }
      const errors: string[] = [];
      const refs: WeakRef<object>[] = [];
      const moments = [
        'now',
        'styledataloading',
        'style.load',
        'styledata',
        'sourcedataloading',
        'sourcedata',
        'render',
        'timer',
        'timer',
      ];
      const cycle = async (i: number) => {
        const container = document.body.appendChild(document.createElement('div'));
        container.style.cssText = 'width:64px;height:64px';
        const map = new alpenglow.Map({ container, ...JSON.parse(json) });
        map.on('error', ({ error }) => errors.push(error.message));
        refs.push(new WeakRef(map), new WeakRef(map.getCanvas()));
        const moment = i % 25 === 24 ? 'idle' : moments[i % moments.length];
        await new Promise((resolve) => {
          const remove = () => resolve(map.remove());
          if (moment === 'now') remove();
          else if (moment === 'timer') setTimeout(remove, 8 * i);
          else map.once(moment as 'idle', remove);
        });
        container.remove();
      };
      for (let i = 0; i < 50; i++) await cycle(i);
      return { timers, errors, refs };
    },
    JSON.stringify({ center, zoom: 12, style: richStyle(site) }),
  );

  const remains = async () => {
    await collectGarbage(page);
    const inPage = await left.evaluate(({ timers, errors, refs }) => ({
      timers: timers.size,
      errors,
      objects: refs.filter((ref) => ref.deref()).length,
    }));
    return { ...inPage, workers: page.workers().length };
  };
  await expect
    .poll(remains, { timeout: 10_000 })
    .toEqual({ timers: 0, errors: [], objects: 0, workers: 0 });
});

test('setStyle is safe at any moment of loading', async ({ site, open }) => {
  const map = await open({ center, zoom: 12, size: [64, 64], style: styleOf({}) });
  await map.run(
    async (it, json) => {
      const [rich, plain] = JSON.parse(json);
      for (const [i, moment] of [
        'styledata',
        'sourcedataloading',
        'sourcedata',
        'render',
        0,
        10,
        30,
        90,
      ].entries()) {
        for (const diff of [true, false]) {
          await new Promise((resolve) => {
            const swap = () => resolve(it.setStyle(i % 3 ? plain : null, { diff }));
            if (typeof moment === 'number') setTimeout(swap, moment);
            else it.once(moment as 'idle', swap);
            it.setStyle(rich, { diff });
          });
        }
      }
      it.setStyle(plain);
    },
    JSON.stringify([richStyle(site), styleOf({ background: 'red', transition: { duration: 0 } })]),
  );
  expect([(await map.picture()).at(32, 32), await map.errors()]).toEqual([near(255, 0, 0), []]);
});

test('promises that are pending reject on remove', async ({ site, open }) => {
  const slow = `${site.serve('slow', () => new Promise(() => {}))}/file`;
  const map = await open({ center, zoom: 12, style: styleOf({ sources: { own: geojson() } }) });
  const outcomes = await map.run(async (it, url) => {
    const source = it.getSource<GeoJSONSource>('own')!;
    const pending = [
      source.setData(url),
      source.getData(),
      source.getClusterChildren(1),
      it.loadImage(url),
    ];
    setTimeout(() => it.remove(), 50);
    return (await Promise.allSettled(pending)).map(({ status }) => status);
  }, slow);
  expect(outcomes).toEqual(Array(4).fill('rejected'));
});

test('a context lost while tiles load comes back to the picture of a fresh map', async ({
  site,
  open,
}) => {
  const options = {
    center,
    zoom: 12,
    pitch: 50,
    size: [128, 128] as [number, number],
    style: richStyle(site),
  };
  const map = await open({ ...options, style: styleOf({}) });
  await map.run(async (it, json) => {
    const control = it.getCanvas().getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
    await it.setStyle({ ...JSON.parse(json), transition: { duration: 0 } }).once('sourcedata');
    control.loseContext();
    await it.once('webglcontextlost');
    while (!it.areTilesLoaded()) await new Promise((resolve) => setTimeout(resolve, 20));
    setTimeout(() => control.restoreContext());
    await it.once('webglcontextrestored');
  }, JSON.stringify(options.style));
  expect((await map.picture()).differingShare(await (await open(options)).picture())).toBe(0);
});

test('memory levels off over a long random flight', async ({ site, page, open }) => {
  const { terrain: _terrain, ...style } = richStyle(site);
  const map = await open({ center, zoom: 14, size: [96, 96], maxTileCacheSize: 16, style });
  const fly = async (seed: number) => {
    const gpuBytes = await map.run(
      async (it, { start, state }) => {
        const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
        for (let frame = 0; frame < 1000; frame++) {
          const [lng, lat] = start.map((degrees) => degrees + 0.1 * (random() - 0.5));
          if (frame % 10 === 0)
            it.jumpTo({ center: [lng, lat], zoom: 12 + 6 * random(), pitch: 85 * random() });
          it.jumpTo({ bearing: frame }).redraw();
          await new Promise((resolve) => setTimeout(resolve));
        }
        await it.jumpTo({ center: start, zoom: 14, pitch: 0 }).once('idle');
        return (await it.getFrameStats()).bytes;
      },
      { start: center, state: seed },
    );
    return { heap: await collectGarbage(page), gpu: gpuBytes / 2 ** 20 };
  };
  const [half, end] = [await fly(1), await fly(2)];
  expect(end.heap - half.heap).toBeLessThan(2);
  expect(end.gpu).toBeLessThan(16);
  expect(await map.errors()).toEqual([]);
});
