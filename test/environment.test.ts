import { describe } from 'vitest';
import { around, expect, geojson, near, styleOf, test, type MapHandle } from './harness/index.ts';

const { center, at, box, point } = around([10, 45]);
const grey = styleOf({ background: '#ccc' });
const noon = { sun: { azimuth: 180, altitude: 50 } };
const skyward = { center, zoom: 14, pitch: 85 };

function withTower(roots: object) {
  const paint = { 'fill-extrusion-color': '#ccc', 'fill-extrusion-height': 50 };
  const layers = [{ id: 'tower', type: 'fill-extrusion' as const, source: 'tower', paint }];
  const sources = { tower: geojson(box([-20, -15, 0, 15])) };
  return { ...styleOf({ background: '#ccc', sources, layers }), ...roots };
}

/** The frames that a map draws by itself in a third of a second. */
const framesAtRest = (map: MapHandle) =>
  map.run(async (map) => {
    const before = map.events.length;
    await new Promise((done) => setTimeout(done, 330));
    return map.events.slice(before).filter((type) => type === 'render').length;
  });

describe('with no environment', () => {
  test.for([
    {
      lights: [{ type: 'directional', properties: { direction: [270, 45], 'cast-shadows': true } }],
    },
    { light: { anchor: 'map', position: [1, 270, 45], 'shadow-intensity': 1 } },
  ])('a style’s own light casts shadows: %j', async (roots, { open }) => {
    const map = await open({ style: withTower(roots), center: at(30, 0), zoom: 17 });
    const picture = await map.picture();
    const [shaded, lit] = await Promise.all([45, 55].map((east) => map.project(at(east, 0))));
    expect(picture.brightness(...shaded)).toBeLessThan(0.85 * picture.brightness(...lit));
    expect(await map.errors()).toEqual([]);
  });

  test('lights and fog can be set, read and taken away', async ({ open }) => {
    const map = await open({ style: { ...grey, transition: { duration: 0 } }, ...skyward });
    const plain = await map.picture();
    const lights = [{ id: 'a', type: 'ambient', properties: { color: 'blue', intensity: 1 } }];
    await map.call('setLights', lights);
    expect((await map.picture()).at(128, 250)).toEqual(near(0, 0, 204));
    await map.call('setLights', [{ type: 'spot' }]);
    expect(await map.call('getLights')).toEqual(lights);
    await map.call('setLights', null);
    await map.call('setFog', { color: 'red' });
    await map.call('setFog', { range: [0, 0.01] });
    expect(await map.call('getFog')).toEqual({ color: 'red', range: [0, 0.01] });
    expect((await map.picture()).at(128, 250)).toEqual(near(255, 0, 0));
    await map.call('setFog', null);
    expect((await map.picture()).differingShare(plain)).toBe(0);
    expect(await map.errors()).toEqual([expect.stringContaining('lights[0].type')]);
  });
});

test('a prelit style keeps its colours at dusk', async ({ open }) => {
  const style = { ...grey, metadata: { 'alpenglow:prelit': true } };
  const map = await open({ style, center, zoom: 14, environment: { sun: { altitude: 3 } } });
  expect((await map.picture()).at(128, 128)).toEqual(near(204, 204, 204));
});

test('the stars turn with the date, and come back after a sidereal day', async ({ open }) => {
  const map = await open({ style: grey, ...skyward });
  const starsAt = async (date: string) => {
    await map.call('setEnvironment', { sun: { date } });
    const picture = await map.picture();
    return (x: number, y: number) => y < 90 && picture.brightness(x, y) > 80;
  };
  const [first, later, nextDay] = [
    await starsAt('2027-01-05T23:00Z'),
    await starsAt('2027-01-05T23:30Z'),
    await starsAt('2027-01-06T22:56:04.1Z'),
  ];
  const picture = await map.picture();
  const shared = (other: typeof first) => picture.count((_, x, y) => first(x, y) && other(x, y));
  expect(shared(first)).toBeGreaterThan(10);
  expect(shared(later)).toBeLessThan(0.2 * shared(first));
  expect(shared(nextDay)).toBeGreaterThan(0.8 * shared(first));
});

test('a bank of fog fills a valley, and leaves the heights clear', async ({ site, open }) => {
  const place = around(center);
  const dem = site.demSource((lng, lat) => Math.max(place.from(lng, lat)[0], 0) / 2);
  const style = styleOf({ background: '#00f', sources: { dem }, terrain: { source: 'dem' } });
  const fog = {
    color: 'red',
    range: [0, 0.1] as [number, number],
    verticalRange: [100, 200] as [number, number],
  };
  const map = await open({ style, center, zoom: 12, environment: { fog } });
  const picture = await map.picture();
  expect(picture.at(...(await map.project(at(100, 0))))).toEqual(near(255, 0, 0));
  expect(picture.at(...(await map.project(at(500, 0))))).toEqual(near(0, 0, 255));
});

describe('a custom shader', () => {
  const sky = (color: string) => ({
    shader: `vec4 skyColor(vec3 rayDir) {\n  return ${color};\n}`,
  });
  const fog = {
    shader: `
      vec4 applyFog(vec4 color, vec3 dir, float dist, float heightM) { return color.gbra; }
      vec4 skyFog(vec4 color, vec3 dir) { return color.gbra; }
      float fogLabelFade() { return 1.0; }`,
  };

  test('draws the sky, and a custom fog reaches it and every layer', async ({ open }) => {
    const sources = { dot: geojson(point([-30, 0])), tower: geojson(box([20, -10, 40, 10])) };
    const wall = { 'fill-extrusion-color': 'red', 'fill-extrusion-height': 40 };
    const layers = [
      { id: 'tower', type: 'fill-extrusion' as const, source: 'tower', paint: wall },
      { id: 'dot', type: 'circle' as const, source: 'dot', paint: { 'circle-color': 'red' } },
    ];
    const style = styleOf({ background: 'red', sources, layers });
    const environment = { sky: sky('vec4(1, 0, 0, 1)'), fog: false as const };
    const map = await open({ style, ...skyward, zoom: 16, environment });
    expect((await map.picture()).at(128, 10)).toEqual(near(255, 0, 0));
    await map.call('setEnvironment', { fog });
    const picture = await map.picture();
    expect(picture.at(128, 10)).toEqual(near(0, 0, 255));
    expect(picture.count(([red, , blue]) => red > 20 || blue < 80)).toBe(0);
    // From above and under a sun, ground and buildings are drawn another way.
    await map.call('jumpTo', { pitch: 30 });
    await map.call('setEnvironment', noon);
    expect((await map.picture()).count(([red, , blue]) => red > 20 || blue < 80)).toBe(0);
    expect(await map.errors()).toEqual([]);
  });

  test('that does not compile is quoted once, and the built-in one takes over', async ({
    open,
  }) => {
    const map = await open({ style: grey, ...skyward, environment: noon });
    const builtIn = await map.picture();
    await map.call('setEnvironment', { sky: sky('vec4(purple, 1.0)') });
    expect((await map.picture()).differingShare(builtIn)).toBe(0);
    await map.call('setEnvironment', { fog: { shader: 'uniform vec4 uFogColor;' } });
    expect((await map.picture()).differingShare(builtIn)).toBe(0);
    expect(await map.errors()).toEqual([
      expect.stringMatching(
        /^environment.sky.shader .*'purple'.*\nLine 2: return vec4\(purple, 1.0\);$/,
      ),
      expect.stringMatching(
        /^environment.fog.shader .*'uFogColor'.*\nLine 1: uniform vec4 uFogColor;$/,
      ),
    ]);
    await map.call('setEnvironment', { sky: sky('vec4(0, 1, 0, 1)'), fog: false });
    expect((await map.picture()).at(128, 10)).toEqual(near(0, 255, 0));
  });

  test('can use every helper', async ({ open }) => {
    const shader = `vec4 skyColor(vec3 d) {
      vec4 color = atmosphereTint(vec4(tonemap(atmosphere(d)) + 0.0 * starAmount(d), 1.0), d);
      return groundBelowHorizon(sunDisc(color, normalize(fogRayVec())), d);
    }`;
    const same =
      'vec4 applyFog(vec4 c, vec3 d, float dist, float h) { return builtInFog(c, d, dist, h); }';
    const environment = { sun: { azimuth: 5, altitude: 6 } };
    const map = await open({ style: grey, ...skyward, environment });
    const builtIn = await map.picture();
    await map.call('setEnvironment', { sky: { shader }, fog: { shader: same } });
    expect((await map.picture()).differingShare(builtIn)).toBeLessThan(0.03);
    expect(await map.errors()).toEqual([]);
  });

  test('keeps frames coming only while it reads the time', async ({ open }) => {
    const map = await open({
      style: grey,
      ...skyward,
      environment: { sky: sky('vec4(1) /* u_time */') },
    });
    expect(await framesAtRest(map)).toBe(0);
    await map.call('setEnvironment', { sky: sky('vec4(fract(u_time), 0, 0, 1)') });
    await map.run(async (map) => {
      for (let frame = 0; frame < 10; frame++) await map.once('render');
    });
    await map.call('setEnvironment', { sky: { shader: null } });
    await map.picture();
    expect(await framesAtRest(map)).toBe(0);
  });
});

describe('a sky object', () => {
  /** The pixel of a direction, for a camera that looks north, 5° down. */
  function pixelOf(azimuth: number, altitude: number): [number, number] {
    const [turn, rise, dip] = [azimuth, altitude, 5].map((degrees) => (degrees * Math.PI) / 180);
    const [north, up] = [Math.cos(rise) * Math.cos(turn), Math.sin(rise)];
    const scale = 384 / (north * Math.cos(dip) - up * Math.sin(dip));
    const top = north * Math.sin(dip) + up * Math.cos(dip);
    return [128 + scale * Math.cos(rise) * Math.sin(turn), 128 - scale * top];
  }

  test.for([{}, noon])(
    'is drawn and picked where it stands, under %j',
    async (environment, { open }) => {
      const map = await open({ style: grey, ...skyward, environment });
      await map.run(
        (map) =>
          void map.addImage('dot', { width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) }),
      );
      const points = [
        [-10, 2],
        [-10, 12],
      ];
      await map.call('addSkyObject', { id: 'line', type: 'arc', points, color: 'blue', width: 4 });
      await map.call('addSkyObject', {
        id: 'disc',
        type: 'sprite',
        azimuth: -10,
        altitude: 5,
        color: 'red',
      });
      await map.call('addSkyObject', {
        id: 'icon',
        type: 'sprite',
        azimuth: 8,
        altitude: 8,
        image: 'dot',
      });
      const picture = await map.picture();
      const pixels = [pixelOf(-10, 5), pixelOf(-10, 10), pixelOf(8, 8), pixelOf(0, 8)];
      const colors = [near(255, 0, 0), near(0, 0, 255), near(0, 255, 0)];
      expect(pixels.slice(0, 3).map((pixel) => picture.at(...pixel))).toEqual(colors);
      const hits = await Promise.all(pixels.map((pixel) => map.call('querySkyObjects', pixel)));
      expect(hits.map((list) => list.map(({ id }) => id))).toEqual([
        ['disc', 'line'],
        ['line'],
        ['icon'],
        [],
      ]);
      expect(hits[1][0]).toMatchObject({
        azimuth: expect.closeTo(350, 1),
        altitude: expect.closeTo(10, 1),
      });
      await map.call('removeSkyObject', 'disc');
      expect((await map.picture()).at(...pixels[0])).toEqual(near(0, 0, 255));
    },
  );

  test('follows the date: the sun is on its path, and the full moon rises at dusk', async ({
    open,
  }) => {
    const date = '2026-12-23T14:50Z';
    const map = await open({ style: grey, ...skyward, environment: { sun: { date } } });
    await map.call('addSkyObject', { id: 'path', type: 'sun-path' });
    await map.call('addSkyObject', { id: 'moon', type: 'moon' });
    const { sun } = await map.call('getEnvironment');
    await map.call('jumpTo', { bearing: sun.azimuth });
    const [hit] = await map.call('querySkyObjects', pixelOf(0, sun.altitude));
    expect(Math.abs(Date.parse(hit.date) - Date.parse(date))).toBeLessThan(30_000);

    await map.call('setEnvironment', {
      sun: { date: '2026-12-23T16:10Z' },
      fog: { starIntensity: 0 },
    });
    await map.call('jumpTo', { bearing: 58 });
    // 2° is 13 pixels across.
    const white = (await map.picture()).count(([red], _, y) => y < 90 && red > 190);
    expect(white).toBeGreaterThan(100);
    expect(white).toBeLessThan(190);
  });

  test('with a bad value is refused by name', async ({ open }) => {
    const map = await open({ style: grey, ...skyward });
    const add = (object: object) => map.call('addSkyObject', { id: 'a', ...object });
    await expect(add({ type: 'comet' })).rejects.toThrow('skyObject.type');
    await expect(add({ type: 'sprite', azimuth: 0 })).rejects.toThrow('skyObject.altitude');
    await expect(
      add({
        type: 'arc',
        points: [
          [0, 0],
          [0, 91],
        ],
      }),
    ).rejects.toThrow('skyObject.points[1][1]');
  });
});
