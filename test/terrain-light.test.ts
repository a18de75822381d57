import { CAMERAS, createWorld, valleyStyle, worldHandler } from '@alpenglow/synthetic-world';
import { around, expect, type MapHandle, type Site, styleOf, test } from './harness/index.ts';

const place = around([10, 45]);

function land(site: Site, heightAt: (east: number, north: number) => number) {
  const dem = site.demSource((lng, lat) => heightAt(...place.from(lng, lat)));
  return styleOf({ background: '#ccc', sources: { dem }, terrain: { source: 'dem' } });
}

/** The brightness of the map's middle under a sun in the west, as a share of that with no shadows. */
async function lightShare(map: MapHandle, altitude: number) {
  const middle = async (strength: number) => {
    await map.call('setEnvironment', { sun: { azimuth: 270, altitude }, shadows: { strength } });
    return (await map.picture()).brightness(128, 128);
  };
  return (await middle(1)) / (await middle(0));
}

test.for([
  { height: 2500, away: 20_000, blocked: 5, clear: 9 },
  // The earth's curve hides its lowest 785 m.
  { height: 3000, away: 100_000, blocked: 1, clear: 1.6 },
])(
  'a $height m peak $away m off screen shades a z15 view at $blocked° and not at $clear°',
  async ({ height, away, blocked, clear }, { site, open }) => {
    const cone = (east: number, north: number) =>
      Math.min(Math.max(height + 800 - Math.hypot(east + away, north) / 2, 0), height);
    const map = await open({ style: land(site, cone), center: place.center, zoom: 15 });
    expect(await lightShare(map, blocked)).toBeLessThan(0.96);
    expect(await lightShare(map, clear)).toBeGreaterThan(0.995);
  },
);

const mountain = (east: number) => Math.max(0, 2500 - Math.abs(east) * 0.7);

test('at 3° a sunward slope is warm, and half as bright again as the valley', async ({
  site,
  open,
}) => {
  const environment = { sun: { azimuth: 270, altitude: 3 } };
  const map = await open({
    style: land(site, mountain),
    center: place.center,
    zoom: 10,
    environment,
  });
  const picture = await map.picture();
  const [slope, valley] = await Promise.all([-1500, 5000].map((x) => map.project(place.at(x, 0))));
  const [red, , blue] = picture.at(...slope);
  expect(red).toBeGreaterThan(1.25 * blue);
  expect(picture.brightness(...slope)).toBeGreaterThan(1.5 * picture.brightness(...valley));
});

test('a peak still glows when the sun is below the horizon', async ({ site, open }) => {
  const environment = { sun: { azimuth: 270, altitude: -1 } };
  const map = await open({
    style: land(site, mountain),
    center: place.center,
    zoom: 10,
    environment,
  });
  const picture = await map.picture();
  const [top, foot] = await Promise.all([-400, -3200].map((x) => map.project(place.at(x, 0))));
  expect(picture.at(...top)[0]).toBeGreaterThan(1.4 * picture.at(...foot)[0]);
});

test('sweeping two days fetches no tile twice, and the second makes no GL object', async ({
  site,
  open,
}) => {
  const base = site.mount('world', worldHandler(createWorld()));
  const style = valleyStyle({ vector: `${base}/vector.json`, dem: `${base}/dem.json` });
  const environment = { sun: { date: '2026-09-21T11:00Z' } };
  const map = await open({ style, ...CAMERAS.town, size: [256, 160], environment });
  const made = await map.run(async (map) => {
    const gl = map.getCanvas().getContext('webgl2')!;
    const made: string[] = [];
    for (const name of Object.keys(WebGL2RenderingContext.prototype)) {
      if (!name.startsWith('create')) continue;
      const create = Reflect.get(gl, name).bind(gl);
      Reflect.set(gl, name, (...args: unknown[]) => (made.push(name), create(...args)));
    }
    for (let hour = 12; hour < 60; hour += 2) {
      // The first day loads the buildings off screen, on whichever side the sun stands.
      if (hour === 36) made.length = 0;
      map.setEnvironment({ sun: { date: new Date(Date.UTC(2026, 8, 21, hour)) } });
      await map.once('idle');
    }
    return made;
  });
  expect(made).toEqual([]);
  const tiles = site.requests.filter((url) => /\.(pbf|png)$/.test(url));
  expect(tiles).toEqual([...new Set(tiles)]);
});
