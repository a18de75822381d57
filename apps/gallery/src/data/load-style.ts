import type { LayerSpecification, StyleSpecification } from '@alpenglow/map';
import { valleyStyle } from '@alpenglow/synthetic-world/style';
import type { Page } from '../page-list.ts';
import type { Choice } from './scenes.ts';

const PATIENCE_MS = 15_000;

export async function fetchJson<T>(url: string): Promise<T> {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch((cause) => {
    throw new Error(`${new URL(url).host} cannot be reached.`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.json().catch((cause) => {
    throw new Error(`${url} is not JSON.`, { cause });
  });
}

/**
 * The chosen style on the chosen terrain. Reading every TileJSON here means that a dead source is
 * found before the map gives up what it is showing.
 */
export async function loadStyle(choice: Choice, page: Page): Promise<StyleSpecification> {
  const { vector, styles, dems } = choice.scene;
  const [url, dem] = [styles[choice.style], dems[choice.dem]];
  const style: StyleSpecification = url
    ? await fetchJson(url)
    : valleyStyle({ vector: vector!, labels: true });
  const { sources } = style;
  if (style.terrain) delete sources[style.terrain.source];
  delete style.terrain;
  if (vector) sources.openmaptiles = { type: 'vector', url: vector };
  if (dem) {
    sources.dem = { type: 'raster-dem', url: dem };
    style.terrain = { source: 'dem' };
  }
  if (page.isPortable) style.layers.forEach(dropCallouts);
  else style.layers.forEach(embellish);
  const urls = Object.values(sources).flatMap((source) => (source as { url?: string }).url ?? []);
  await Promise.all(urls.filter((each) => each.startsWith('http')).map(fetchJson));
  return style;
}

/** Makes bridges span the terrain, and gives buildings the roofs that their data describes. */
function embellish(layer: LayerSpecification): void {
  const add = (section: 'layout' | 'paint', properties: object): object =>
    Object.assign(layer, { [section]: { ...layer[section], ...properties } });
  if (layer.type === 'line' && layer.id.startsWith('bridge')) {
    add('layout', { 'line-elevation-mode': 'span' });
  } else if (layer.type === 'fill-extrusion' && layer.id === 'building') {
    add('layout', { 'fill-extrusion-roof-shape': ['coalesce', ['get', 'roof:shape'], 'flat'] });
    add('paint', {
      'fill-extrusion-roof-color': ['coalesce', ['get', 'roof:colour'], '#b87358'],
      'fill-extrusion-roof-height': ['coalesce', ['get', 'roof:height'], 0],
    });
  }
}

function dropCallouts(layer: LayerSpecification): void {
  const stated = Object.entries(layer.layout ?? {});
  layer.layout = Object.fromEntries(stated.filter(([name]) => !name.startsWith('symbol-callout')));
}
