// Cases that move the camera over other kinds of view than the benchmark's scenes have.
import type { MapOptions, StyleSpecification } from '@alpenglow/map';
import { points, randomFrom } from './data.ts';
import { fetchJson, median, settle, type Case, type Map, type Stage } from './stage.ts';

const FRAMES = 9;
const BOSTON: Partial<MapOptions> = { center: [-71.06, 42.358], zoom: 14.2 };
const INNSBRUCK: Partial<MapOptions> = { center: [11.39, 47.28], zoom: 11.3 };
const AMERICA: Partial<MapOptions> = { center: [-97, 38], zoom: 3.4 };

const tileJson = (name: string): string => `${location.origin}/data/${name}/tiles.json`;
const cityStyle = (): Promise<StyleSpecification> => fetchJson('styles/bright.json?dataset=city');

function oneLayer(type: string, source: object, paint = {}): StyleSpecification {
  const layers = [{ id: 'only', type, source: 'only', paint }];
  return { version: 8, sources: { only: source }, layers } as StyleSpecification;
}

function box(width: number, height: number): HTMLElement {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `position: fixed; top: 0; width: ${width}px; height: ${height}px`;
  return element;
}

/** From a turn of the camera until the GPU has drawn that frame. */
function timeFrames(maps: Map[]): Promise<number> {
  return median(FRAMES, async (frame) => {
    await Promise.all(maps.map((map) => map.jumpTo({ bearing: 1 + frame }).once('render')));
    for (const gl of maps.map((map) => map.getCanvas().getContext('webgl2')!)) {
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
  });
}

async function timeView(stage: Stage, style: StyleSpecification, ...views: Partial<MapOptions>[]): ReturnType<Case> {
  const start = performance.now();
  const maps = await Promise.all(views.map((options) => stage.open(style, options)));
  return { 'first view': performance.now() - start, frame: await timeFrames(maps) };
}

const heatmapCase = (count: number): Case => (stage) => {
  const source = { type: 'geojson', data: points(count) };
  const paint = { 'heatmap-radius': 8, 'heatmap-weight': 1000 / count };
  return timeView(stage, oneLayer('heatmap', source, paint), AMERICA);
};

const markersCase = (count: number): Case => async (stage) => {
  const map = await stage.open({ version: 8, sources: {}, layers: [] }, AMERICA);
  const random = randomFrom(3);
  const add = await median(1, () => {
    for (let i = 0; i < count; i++) {
      new stage.engine.Marker().setLngLat([-120 + 46 * random(), 28 + 20 * random()]).addTo(map);
    }
    map.triggerRepaint();
    return settle(map);
  });
  return { add, jumpTo: await median(FRAMES, (frame) => map.jumpTo({ bearing: 1 + frame })) };
};

export const VIEW_CASES: Record<string, Case> = {
  raster(stage) {
    const source = { type: 'raster', url: tileJson('world-relief'), tileSize: 256 };
    return timeView(stage, oneLayer('raster', source), { ...AMERICA, zoom: 2.6 });
  },
  hillshade(stage) {
    const source = { type: 'raster-dem', url: tileJson('alps-dem') };
    return timeView(stage, oneLayer('hillshade', source), INNSBRUCK);
  },
  'heatmap-5k': heatmapCase(5000),
  'heatmap-50k': heatmapCase(50_000),
  'pixel-ratio-2': async (stage) => timeView(stage, await cityStyle(), { ...BOSTON, pixelRatio: 2 }),
  '4k': async (stage) => timeView(stage, await cityStyle(), { ...BOSTON, container: box(3840, 2160) }),
  async 'four-maps'(stage) {
    const views = [0, 1, 2, 3].map((i) => ({ ...BOSTON, zoom: 12 + i, container: box(512, 320) }));
    return timeView(stage, await cityStyle(), ...views);
  },
  'markers-100': markersCase(100),
  'markers-1k': markersCase(1000),
  async terrain(stage) {
    const style = oneLayer('hillshade', { type: 'raster-dem', url: tileJson('alps-dem') });
    const map = await stage.open({ ...style, terrain: { source: 'only' } }, { ...INNSBRUCK, pitch: 60 });
    const random = randomFrom(5);
    const all = await median(1, () => {
      for (let i = 0; i < 200; i++) map.unproject([1024 * random(), 640 * random()]);
    });
    return { unproject: all / 200 };
  },
};
