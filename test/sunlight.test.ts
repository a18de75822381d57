import { describe } from 'vitest';
import { around, expect, geojson, near, styleOf, test } from './harness/index.ts';
import type { MapHandle, Pair, Site } from './harness/index.ts';

const { center, at, box, from } = around([0, 47]);
const SYDNEY: Pair = [151.2, -33.9];
const westernSun = (altitude: number) => ({ sun: { azimuth: 270, altitude }, fog: false as const });

function towers(source: object, more: object = {}) {
  const paint = { 'fill-extrusion-height': ['interpolate', ['linear'], ['zoom'], 14, 0, 15, 50] };
  const layer = {
    id: 'towers',
    type: 'fill-extrusion',
    source: 'town',
    minzoom: 14,
    paint,
    ...more,
  };
  return styleOf({ background: '#ccc', sources: { town: source }, layers: [layer] } as never);
}

const vectorTowers = (site: Site, ...boxes: number[][]) =>
  towers(site.vectorSource({ towers: boxes.map((each) => box(each)) }), {
    'source-layer': 'towers',
  });

function peak(site: Site, height: number, away: number) {
  const dem = site.demSource((lng, lat) => {
    const [east, north] = from(lng, lat);
    return Math.max(height - Math.hypot(east + away, north) / 2, 0);
  });
  return styleOf({ background: '#ccc', sources: { dem }, terrain: { source: 'dem' } });
}

const blocker = async (map: MapHandle, place: Pair, options?: object) =>
  (await map.call('querySunlight', place, options)).blockedBy;

describe('querySunlight', () => {
  test.for([
    { height: 2500, away: 20_000, low: 5, high: 9 },
    { height: 3000, away: 100_000, low: 1, high: 1.6 },
  ])(
    'agrees with the picture behind a $height m peak $away m away',
    async (each, { site, open }) => {
      const style = peak(site, each.height, each.away);
      const map = await open({ style, center, zoom: 15, environment: westernSun(each.low) });
      const shadeAt = async (altitude: number) => {
        await map.call('setEnvironment', { sun: { azimuth: 90, altitude } });
        const [open] = (await map.picture()).at(128, 128);
        await map.call('setEnvironment', { sun: { azimuth: 270 } });
        return [await blocker(map, center), (await map.picture()).at(128, 128)[0] < open - 4];
      };
      expect(await shadeAt(each.low)).toEqual(['terrain', true]);
      expect(await shadeAt(each.high)).toEqual([null, false]);
    },
  );

  test('finds a tower from another continent, before the style has loaded', async ({
    site,
    open,
  }) => {
    const map = await open({
      style: styleOf({}),
      center: SYDNEY,
      zoom: 3,
      environment: westernSun(45),
    });
    const style = vectorTowers(site, [-20, -15, 0, 15]);
    const first = await map.run(
      (map, asked) => map.setStyle(asked.style).querySunlight(asked.place),
      { style, place: at(49, 0) },
    );
    expect(first).toEqual({ sunlit: false, blockedBy: 'building' });
    expect(await map.call('querySunlight', at(51, 0))).toEqual({ sunlit: true, blockedBy: null });
    expect(await blocker(map, at(20, 0), { height: 31 })).toBe(null);
    expect(await blocker(map, at(20, 0), { date: '2027-01-05T00:00Z' })).toBe('night');
    await map.call('setPaintProperty', 'towers', 'fill-extrusion-cast-shadows', false);
    expect(await blocker(map, at(49, 0))).toBe(null);
  });

  test('follows GeoJSON that has just been set', async ({ open }) => {
    const map = await open({
      style: towers(geojson()),
      center,
      zoom: 2,
      environment: westernSun(45),
    });
    expect(await blocker(map, at(30, 0))).toBe(null);
    const answer = await map.run(
      (map, asked) => {
        void map.getSource('town').setData(asked.data);
        return map.querySunlight(asked.place);
      },
      { data: box([-20, -15, 0, 15]), place: at(30, 0) },
    );
    expect(answer.blockedBy).toBe('building');
  });

  test('answers 1,000 points from one load of each tile, and leaves the view’s alone', async ({
    site,
    open,
  }) => {
    const style = vectorTowers(site, [-20, -15, 0, 15]);
    const map = await open({ style, center: at(9000, 0), zoom: 16, environment: westernSun(45) });
    const places = Array.from({ length: 1000 }, (_, i) => at(0.6 + i / 5, 0));
    const answers = await map.run(
      (map, all) => Promise.all(all.map((place) => map.querySunlight(place))),
      places,
    );
    expect(Math.abs(answers.filter(({ sunlit }) => !sunlit).length - 247)).toBeLessThanOrEqual(1);
    await map.picture();
    const fetched = site.requests.filter((url) => url.startsWith('/vector/'));
    expect(fetched).toEqual([...new Set(fetched)]);
  });

  test('rejects for bad input, for a tile that fails, and on remove', async ({ site, open }) => {
    let answer: number | Promise<never> = 403;
    const tiles = site.tiles('broken', () => answer);
    const style = towers({ type: 'vector', tiles }, { 'source-layer': 'towers' });
    const map = await open({ style, center: SYDNEY, zoom: 3, environment: westernSun(45) });
    await expect(blocker(map, center, { date: '2027-01-05T12:00' })).rejects.toThrow(
      'options.date',
    );
    await expect(blocker(map, center, { height: -1 })).rejects.toThrow('options.height');
    await expect(blocker(map, [0, 91])).rejects.toThrow(/lat/i);
    const backwards = { from: '2027-01-05', to: '2027-01-04' };
    await expect(map.call('querySunPeriods', center, backwards)).rejects.toThrow('options.to');
    await expect(blocker(map, center)).rejects.toThrow('/broken/');
    answer = 404;
    expect(await blocker(map, at(9000, 0))).toBe(null);

    answer = new Promise(() => {});
    const reasons = await map.run(
      async (map, place) => {
        const pending = map.querySunlight(place);
        await new Promise((done) => setTimeout(done, 50));
        map.remove();
        const settled = await Promise.allSettled([pending, map.querySunlight(place)]);
        return settled.map((each) => each.reason?.message);
      },
      at(50_000, 0),
    );
    expect(reasons).toEqual(['The map was removed.', 'The map was removed.']);
  });
});

test('querySunPeriods gives the times on both sides of a tower', async ({ site, open }) => {
  const map = await open({
    style: vectorTowers(site, [-10, -30, 10, -10]),
    center: SYDNEY,
    zoom: 3,
  });
  const periods = await map.call('querySunPeriods', center, {
    from: '2026-03-20',
    to: '2026-03-21',
  });
  const hours = periods.flatMap(({ start, end }) =>
    [start, end].map((time) => (Date.parse(time) / 3.6e6) % 24),
  );
  // Noon is at 12:07.5. The sun is 45° from south when tan(hour angle) = sin 47°: 2.41 hours.
  expect(hours).toEqual([6.09, 9.71, 14.54, 18.17].map((hour) => expect.closeTo(hour, 1)));
});

test('the sun-hours layer colours the ground, reports progress and follows changes', async ({
  open,
}) => {
  const style = towers(geojson(box([-10, -30, 10, -10])));
  const map = await open({ style, center, zoom: 17 });
  const progress = await map.run(async (map) => {
    const options = { date: '2026-03-20', colors: ['blue', 'red'], opacity: 1, range: [0, 12] };
    globalThis.layer = await map.addSunHours(options);
    const seen = [];
    layer.on('progress', ({ done, total }) => seen.push([done, total]));
    await map.once('idle');
    return seen;
  });
  expect(progress[0][0]).toBe(0);
  expect(progress.at(-1)).toEqual([progress.length - 1, progress.length - 1]);
  const hoursAt = async (place: Pair) => (
    await map.picture(),
    map.run((_, each) => layer.hoursAt(each), place)
  );
  const hours = await hoursAt(center);
  expect(hours).toBeCloseTo(12.08 - 2 * 2.41, 0);
  const share = hours / 12;
  expect((await map.picture()).at(128, 128)).toEqual(
    [255 * share, 0, 255 * (1 - share), 255].map((part) => expect.closeTo(part, -1)),
  );
  expect(await hoursAt(at(0, -20))).toBe(0);
  expect(await hoursAt(SYDNEY)).toBeUndefined();

  await map.run((map) =>
    map.getSource('town').setData({ type: 'FeatureCollection', features: [] }),
  );
  expect(await hoursAt(center)).toBeCloseTo(12.08, 1);
  await map.run(
    () => void layer.set({ from: '2026-06-01', to: '2026-06-30', colors: ['lime', 'lime'] }),
  );
  expect(await hoursAt(center)).toBeCloseTo(15.75, 0);
  expect((await map.picture()).at(128, 128)).toEqual(near(0, 255, 0));
  await expect(map.run(() => void layer.set({ opacity: 2 }))).rejects.toThrow('options.opacity');
  await map.run(() => layer.remove());
  expect((await map.picture()).at(128, 128)).toEqual(near(204, 204, 204));
  expect(await map.errors()).toEqual([]);
});
