import type { Map } from '@alpenglow/map';
import { around, expect, geojson, loadEngine, styleOf, test } from './harness/index.ts';

const { center, box } = around([10, 45]);
const FLAT = { style: styleOf({}), center, zoom: 14, size: [500, 400] as [number, number] };
const CALM = { ...FLAT, reduceMotion: true };

test('the buttons move the map, switch its terrain and globe, and say what they do', async ({
  open,
  page,
  site,
}) => {
  const style = styleOf({ sources: { dem: site.demSource(() => 300, 8) } });
  const map = await open({
    ...CALM,
    style,
    maxZoom: 15,
    bearing: 50,
    locale: { 'NavigationControl.ZoomIn': 'Näher' },
  });
  await map.run((map) => {
    map.addControl(new alpenglow.NavigationControl()).addControl(new alpenglow.GlobeControl());
    map.addControl(new alpenglow.TerrainControl({ source: 'dem' }), 'top-left');
    map.addControl(new alpenglow.FullscreenControl({ pseudo: true }));
    map.addControl(new alpenglow.ScaleControl());
  });
  // 100 px are 338 m here.
  const scale = page.locator('.maplibregl-ctrl-scale');
  expect([await scale.textContent(), (await scale.boundingBox())!.width]).toEqual([
    '300\u00a0m',
    expect.closeTo(88.9, 0),
  ]);
  for (const name of [
    'Näher',
    'Reset bearing to north',
    'Enable globe',
    'Enable terrain',
    'Enter fullscreen',
  ]) {
    await page.getByRole('button', { name }).click();
  }
  const state = await map.run((map) => [
    map.getZoom(),
    map.getBearing(),
    map.getProjection(),
    map.getTerrain()?.source,
  ]);
  expect(state).toEqual([15, 0, { type: 'globe' }, 'dem']);
  expect(await page.locator('canvas').boundingBox()).toMatchObject(page.viewportSize()!);
  await map.call('setLocale', { 'NavigationControl.ZoomIn': 'Plus près' });
  expect(await page.getByRole('button', { name: 'Plus près' }).isDisabled()).toBe(true);
  await page.getByRole('button', { name: 'Disable terrain' }).click();
  expect(await map.call('getTerrain')).toBe(null);
  await map.call('remove');
  expect(await page.locator('body > div').innerHTML()).toBe('');
});

test('the keys, the wheel and a box move the map, and the address follows', async ({
  open,
  page,
}) => {
  await page.evaluate(`location.hash = 'a=1&view=3/20/30/45'`);
  const map = await open({ ...CALM, hash: 'view', cooperativeGestures: true });
  expect(
    await map.run((map) => [map.getZoom(), ...map.getCenter().toArray(), map.getBearing()]),
  ).toEqual([3, 30, 20, 45]);
  await page.keyboard.press('Tab');
  for (const key of ['+', 'Shift+ArrowLeft']) {
    await page.keyboard.press(key);
  }
  await expect.poll(() => page.url()).toMatch(/#a=1&view=5\/20\/30\/30$|#a=1&view=4\/20\/30\/30$/);

  await page.mouse.move(200, 160);
  await page.mouse.wheel(0, -100);
  await page.getByText(/scroll to zoom the map/).waitFor();
  await page.keyboard.down('Shift');
  await page.mouse.down();
  await page.mouse.move(300, 240);
  expect(await page.locator('.maplibregl-boxzoom').boundingBox()).toMatchObject({ x: 200, y: 160 });
  await page.mouse.up();
  expect(await map.call('getZoom')).toBeGreaterThan(5.5);

  await page.evaluate(`location.hash = 'view=1/NaN/2'`);
  await page.evaluate(`location.hash = 'view=7/1/2'`);
  await expect.poll(() => map.call('getCenter')).toEqual({ lng: 2, lat: 1 });
});

test('attribution keeps text and web links, of the sources in use, and nothing that can run', async ({
  open,
  page,
  site,
}) => {
  const attribution = `<a href="https://example.org/terms" onclick="ran=1">&copy; Park</a>
    <a href=" javascript:ran=1">Trap</a><img src="/pixel" onerror="ran=1"><script>ran=1</script>`;
  const park = geojson(box([-50, -50, 50, 50]));
  const sources = { park: { ...park, attribution }, unused: { ...park, attribution: 'Unused' } };
  const style = styleOf({ sources, layers: [{ id: 'park', type: 'fill', source: 'park' }] });
  const map = await open({
    ...FLAT,
    style,
    attributionControl: { customAttribution: '<b>Ours</b>' },
  });
  const inner = page.locator('.maplibregl-ctrl-attrib-inner');
  expect((await inner.innerHTML()).replace(/\s+/g, ' ')).toBe(
    '<b>Ours</b> | <a href="https://example.org/terms" target="_blank" rel="noopener noreferrer">© Park</a> Trap',
  );
  expect([await page.evaluate('window.ran'), site.requests.includes('/pixel')]).toEqual([
    undefined,
    false,
  ]);
  await page.getByLabel('Toggle attribution').click();
  expect(await inner.isVisible()).toBe(false);
  await map.call('removeLayer', 'park');
  await expect.poll(() => inner.textContent()).toBe('Ours');
});

test('the geolocate control follows the user until the map is moved', async ({ open, page }) => {
  await page.context().grantPermissions(['geolocation']);
  await page.context().setGeolocation({ longitude: 11, latitude: 47, accuracy: 50 });
  const map = await open(CALM);
  await map.run(
    (map) => void map.addControl(new alpenglow.GeolocateControl({ trackUserLocation: true })),
  );
  await page.getByRole('button', { name: 'Find my location' }).click();
  // At zoom 15 and 47°N a pixel is 1.63 m.
  const circle = page.locator('.maplibregl-user-location-accuracy-circle');
  expect((await circle.boundingBox())!.width).toBeCloseTo(61.4, 0);
  expect(await map.call('getCenter')).toEqual({
    lng: expect.closeTo(11, 5),
    lat: expect.closeTo(47, 5),
  });
  await map.call('resize');
  expect(await page.locator('.maplibregl-ctrl-geolocate-active').count()).toBe(1);
  await map.call('panBy', [100, 0]);
  await page.locator('.maplibregl-ctrl-geolocate-background').click();
  expect((await map.call('getCenter')).lng).toBeCloseTo(11, 5);
});

test('the sun control shows the map’s date, sets it, and plays', async ({ open, page }) => {
  const environment = {
    sun: { date: '2027-06-21T10:00Z' },
    sky: false as const,
    fog: false as const,
  };
  const map = await open({ ...FLAT, center: [-0.128, 51.507], environment });
  await map.run(
    (map) => void map.addControl(new alpenglow.SunControl({ timeZone: 'Europe/London' })),
  );
  const slider = page.getByRole('slider', { name: 'Time' });
  const date = () => map.run((map) => map.getEnvironment().sun!.date!.toISOString());
  expect(await slider.getAttribute('aria-valuetext')).toBe('11:00');
  expect(await page.getByLabel(/^Sunset/).textContent()).toMatch(/21:2[0-3]/);
  await slider.fill('1200');
  await page.getByLabel('Date').fill('2027-12-24');
  expect(await date()).toBe('2027-12-24T20:00:00.000Z');
  await map.call('setEnvironment', { sun: { date: '2027-12-24T06:00Z' } });
  expect(await slider.inputValue()).toBe('360');
  await page.getByRole('button', { name: 'Play the day' }).click();
  await expect
    .poll(async () => Number(await slider.inputValue()), { timeout: 20_000 })
    .toBeGreaterThan(370);
});

test('under a strict policy the controls are laid out, and the page’s own rules win', async ({
  page,
  site,
}) => {
  const css =
    'body{margin:0} *{padding:9px} #map{width:400px;height:300px;padding:0} .maplibregl-ctrl-scale{color:red}';
  const url = site.mount('strict', (request, response) => {
    if (request.url!.endsWith('.css'))
      return void response.setHeader('content-type', 'text/css').end(css);
    response
      .setHeader('content-security-policy', "default-src 'self'")
      .setHeader('content-type', 'text/html');
    response.end(
      '<!doctype html><link rel="stylesheet" href="/strict/page.css"><div id="map"></div>',
    );
  });
  const refusals: string[] = [];
  page.on(
    'console',
    (message) => message.text().includes('Content Security') && refusals.push(message.text()),
  );
  await page.goto(url);
  await loadEngine(page, 'alpenglow');
  await page.evaluate(async () => {
    alpenglow.setWorkerUrl('/alpenglow/worker.js');
    const map: Map = new alpenglow.Map({
      container: 'map',
      attributionControl: { customAttribution: 'Ours' },
    });
    map.addControl(new alpenglow.NavigationControl()).addControl(new alpenglow.ScaleControl());
    map.addControl(new alpenglow.SunControl());
    new alpenglow.Marker()
      .setLngLat([0, 0])
      .setPopup(new alpenglow.Popup().setText('Here'))
      .addTo(map)
      .togglePopup();
  });
  await page.getByRole('slider').waitFor();
  const zoomIn = page.getByRole('button', { name: 'Zoom in' });
  expect(await zoomIn.boundingBox()).toMatchObject({ width: 29, height: 29 });
  expect(await zoomIn.evaluate((button) => getComputedStyle(button).padding)).toBe('0px');
  expect(
    await page.locator('.maplibregl-ctrl-scale').evaluate((bar) => getComputedStyle(bar).color),
  ).toBe('rgb(255, 0, 0)');
  expect(refusals).toEqual([]);
});

test('frame statistics count each pass, and the overlay outlines tiles', async ({
  open,
  page,
  site,
}) => {
  const { point } = around(center);
  const sources = {
    town: site.vectorSource({ park: [box([-50, -50, 50, 50])], tree: [point([0, 0])] }),
  };
  const layers = [
    { id: 'park', type: 'fill' as const, source: 'town', 'source-layer': 'park' },
    { id: 'tree', type: 'circle' as const, source: 'town', 'source-layer': 'tree' },
  ];
  const map = await open({ ...FLAT, style: styleOf({ sources, layers }) });
  const stats = await map.call('getFrameStats');
  expect(stats.passes.circle).toMatchObject({ draws: 1, triangles: 2 });
  expect(stats.draws).toBe(stats.passes.ground.draws + 1);
  expect(Math.min(stats.bytes, stats.gpuTime)).toBeGreaterThan(0);

  // Zoom 14 has a tile edge at this longitude.
  const [edge] = await map.project([(8647 / 2 ** 14) * 360 - 180, 45]);
  const showTiles = (showTileBoundaries: boolean) =>
    map.run(
      async (map, switches) => {
        await Object.assign(map, switches).once('idle');
      },
      { showTileBoundaries },
    );
  await showTiles(true);
  const overlay = page.locator('.alpenglow-overlay');
  const alphaAt = (x: number) =>
    overlay.evaluate(
      (canvas: HTMLCanvasElement, x) => canvas.getContext('2d')!.getImageData(x, 5, 1, 1).data[3],
      x,
    );
  expect([(await alphaAt(Math.floor(edge))) > 100, await alphaAt(edge + 10)]).toEqual([true, 0]);
  await showTiles(false);
  expect(await overlay.count()).toBe(0);
});

test('real fingers pan and pinch, and a tap clicks', async ({ open, page }) => {
  const map = await open(CALM);
  const browser = await page.context().newCDPSession(page);
  await browser.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) =>
    browser.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch('touchStart', [250, 200]);
  await touch('touchMove', [200, 150]);
  await touch('touchEnd');
  await expect.poll(() => map.project(center)).toEqual([expect.closeTo(200), expect.closeTo(150)]);
  await touch('touchStart', [160, 150], [240, 150]);
  await touch('touchMove', [120, 150], [280, 150]);
  await touch('touchEnd');
  await expect.poll(() => map.call('getZoom')).toBeCloseTo(15);
  await map.run((map) => void map.on('click', ({ lngLat }) => map.setCenter(lngLat)));
  await touch('touchStart', [200, 150]);
  await touch('touchEnd');
  await expect.poll(() => map.project(center)).toEqual([expect.closeTo(250), expect.closeTo(200)]);
});
