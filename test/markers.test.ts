import { fileURLToPath } from 'node:url';
import type { Marker, Popup } from '@alpenglow/map';
import type { Page } from 'playwright-core';
import { around, expect, geojson, styleOf, test } from './harness/index.ts';

declare global {
  var marker: Marker;
  var popup: Popup;
  var log: string[];
}

const { center, at, box } = around([10, 45]);
const FLAT = { style: styleOf({}), center, zoom: 14, size: [400, 300] as [number, number] };

async function middleOf(page: Page, selector: string) {
  const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
  return [x + width / 2, y + height / 2];
}

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

test('a marker keeps to its place, is dragged in place of the map, and opens its popup', async ({
  open,
  page,
}) => {
  const map = await open(FLAT);
  await map.run((map) => {
    globalThis.log = [];
    globalThis.popup = new alpenglow.Popup().setText('<b>Hut</b>');
    globalThis.marker = new alpenglow.Marker({ draggable: true })
      .setLngLat([10, 45])
      .setPopup(popup)
      .addTo(map);
    for (const type of ['dragstart', 'dragend'] as const) marker.on(type, () => log.push(type));
    for (const type of ['open', 'close'] as const) popup.on(type, () => log.push(type));
    map.panBy([50, -20], { duration: 0 });
  });
  expect(await middleOf(page, '.maplibregl-marker')).toEqual([150, 156]);
  const before = await map.call('getCenter');
  await drag(page, [150, 150], [210, 180]);
  expect(await middleOf(page, '.maplibregl-marker')).toEqual([210, 186]);
  expect(await map.call('getCenter')).toEqual(before);

  await page.mouse.click(210, 180);
  expect(await page.locator('.maplibregl-popup-anchor-bottom').textContent()).toBe('<b>Hut</b>×');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+ArrowLeft');
  expect(await middleOf(page, '.maplibregl-marker:focus')).toEqual([200, 186]);
  await page.keyboard.press('Enter');
  await page.mouse.click(20, 280);
  expect(await page.evaluate('log.join()')).toBe(
    'dragstart,dragend,open,close,dragstart,dragend,open,close',
  );
});

test('popups and markers stand where MapLibre’s do', async ({ open, page }) => {
  const layOut = async (engine: 'alpenglow' | 'maplibre') => {
    const map = await open({ ...FLAT, engine });
    return map.run((map, engine) => {
      const { Marker, Popup } = globalThis[engine as 'alpenglow'];
      const block = () =>
        Object.assign(document.createElement('div'), { style: 'width:60px;height:20px' });
      const boxOf = (element: Element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [element.className.split(' ').sort().join(), x, y, width, height];
      };
      const boxes = [
        [200, 150],
        [5, 5],
        [200, 5],
        [395, 150],
        [395, 295],
        [5, 150],
      ].flatMap((point) => {
        const place = map.unproject(point as [number, number]);
        const popup = new Popup({ offset: 10 }).setLngLat(place).setDOMContent(block()).addTo(map);
        const marker = new Marker({
          element: block(),
          anchor: 'top-right',
          offset: [3, 4],
          rotation: 90,
        });
        return [popup, marker.setLngLat(place).addTo(map)].map((each) => boxOf(each.getElement()));
      });
      map.remove();
      return boxes;
    }, engine);
  };
  const ours = await layOut('alpenglow');
  await page.addStyleTag({
    path: fileURLToPath(import.meta.resolve('maplibre-gl/dist/maplibre-gl.css')),
  });
  expect(ours).toEqual(await layOut('maplibre'));
});

test('a marker fades behind a ridge and behind the globe, and shows above them', async ({
  open,
  site,
}) => {
  const ridge = site.demSource(
    (_, lat) => 500 + 900 * Math.exp(-(((lat - 45.01) / 0.003) ** 2)),
    12,
  );
  const style = styleOf({ sources: { ridge }, terrain: { source: 'ridge' } });
  const map = await open({ style, center, zoom: 12, pitch: 75 });
  const opacities = await map.run(
    (map, behind) => {
      const opacityAt = (place: [number, number], options = {}) =>
        new alpenglow.Marker(options).setLngLat(place).addTo(map).getElement().style.opacity;
      const onTerrain = [
        opacityAt([10, 45]),
        opacityAt(behind),
        opacityAt(behind, { altitude: 1500 }),
        opacityAt(behind, { altitude: 700, altitudeReference: 'sea', opacityWhenCovered: 0 }),
      ];
      map.setTerrain(null).setProjection({ type: 'globe' }).jumpTo({ zoom: 0, pitch: 0 });
      return [...onTerrain, opacityAt([40, 40]), opacityAt([-170, -20])];
    },
    at(0, 2200),
  );
  expect(opacities).toEqual(['1', '0.2', '1', '0', '1', '0.2']);
});

test('a layer’s listeners hear only of its features', async ({ open, page }) => {
  const sources = {
    park: geojson({ ...box([-100, -100, 100, 100]), properties: { name: 'Park' } }),
  };
  const style = styleOf({ sources, layers: [{ id: 'park', type: 'fill', source: 'park' }] });
  const map = await open({ ...FLAT, style });
  await map.run((map) => {
    globalThis.log = [];
    const note = ({ type, features }: { type: string; features?: { properties: object }[] }) =>
      log.push(`${type} ${JSON.stringify(features?.[0].properties)}`);
    map.on('mouseenter', 'park', note);
    map.on('mouseleave', ['park', 'absent'], note);
    map.once('click', 'park', note);
    map.on('mouseup', 'park', note);
    map.off('mouseup', 'park', note);
    map.on('mousedown', 'park', (event) => event.preventDefault());
  });
  for (const x of [20, 200, 210]) await page.mouse.click(x, 150);
  await drag(page, [190, 150], [20, 150]);
  expect(await page.evaluate('log')).toEqual([
    'mouseenter {"name":"Park"}',
    'click {"name":"Park"}',
    'mouseleave undefined',
  ]);
  expect(await map.call('getCenter')).toEqual({ lng: 10, lat: 45 });
  expect(await map.errors()).toEqual([]);
});
