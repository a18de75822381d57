import { CAMERAS, createWorld, valleyStyle, worldHandler } from '@alpenglow/synthetic-world';
import { expect, png, type Site, styleOf, test } from './harness/index.ts';

const world = worldHandler(createWorld());
const PROJECTIONS = ['mercator', 'vertical-perspective'];
const size: [number, number] = [384, 256];

function valley(site: Site, { terrain = true } = {}) {
  const base = site.mount('world', world);
  return valleyStyle({ vector: `${base}/vector.json`, dem: terrain ? `${base}/dem.json` : '' });
}

test.for([
  { view: 'the flat town', terrain: false, camera: { ...CAMERAS.town, zoom: 15.5, pitch: 50 } },
  { view: 'the mountain range', terrain: true, camera: { ...CAMERAS.peaks, pitch: 60 } },
])(
  'unlit, $view differs from MapLibre in under 8% of blocks',
  async (scene, { site, open, annotate }) => {
    const options = { style: valley(site, scene), size, ...scene.camera };
    const ours = await (await open(options)).picture();
    const theirs = await (await open({ ...options, engine: 'maplibre' })).picture();
    await annotate(`${(100 * ours.differingShare(theirs)).toFixed(1)}%`);
    expect(ours.differingShare(theirs)).toBeLessThan(0.08);
  },
);

test.for(PROJECTIONS)(
  'in %s no pixel of the terrain is see-through',
  async (type, { site, open }) => {
    const { dem } = valley(site).sources;
    const style = styleOf({ sources: { dem }, terrain: { source: 'dem' }, projection: { type } });
    const map = await open({ style, size, ...CAMERAS.valley });
    for (const camera of [CAMERAS.valley, CAMERAS.town, CAMERAS.lake, CAMERAS.peaks]) {
      await map.call('jumpTo', camera);
      const picture = await map.picture();
      const isClear = (x: number, y: number) => picture.at(x, y)[3] < 255;
      // With no sun the sky is clear too, but it never lies under ground.
      expect(picture.count((_, x, y) => y > 0 && isClear(x, y) && !isClear(x, y - 1))).toBe(0);
      expect(isClear(0, size[1] - 1)).toBe(false);
    }
  },
);

test.for(PROJECTIONS)('in %s no background shows between tiles', async (type, { site, open }) => {
  const black = png(() => [0, 0, 0, 255]);
  const style = styleOf({
    sources: { photo: { type: 'raster', tiles: site.tiles('photo', () => black), tileSize: 128 } },
    layers: [{ id: 'photo', type: 'raster', source: 'photo' }],
    projection: { type },
  });
  const map = await open({ style, size, center: [10, 45], pitch: 55, bearing: 33, zoom: 5.3 });
  for (const zoom of [5.3, 11.7, 18.1]) {
    await map.call('jumpTo', { zoom });
    expect((await map.picture()).count(([red, , , alpha]) => red > 0 || alpha < 255)).toBe(0);
  }
});
