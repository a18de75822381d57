import type { StyleSpecification } from '@maplibre/maplibre-gl-style-spec';

const PATIENCE_MS = 15_000;

export interface StyleChoice {
  style: string;
  /** A raster-dem TileJSON, or '' for flat ground. */
  dem: string;
  /** Replaces the URL of the style's `openmaptiles` source. */
  vector?: string;
}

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
 * A style with the chosen terrain, and bridges that span it. Reading every TileJSON here means that a dead source is found
 * before the map gives up what it is showing.
 */
export async function loadStyle(choice: StyleChoice): Promise<StyleSpecification> {
  const style = await fetchJson<StyleSpecification>(choice.style);
  const { sources } = style;
  if (choice.vector) sources.openmaptiles = { type: 'vector', url: choice.vector };
  if (choice.dem) {
    sources.dem = { type: 'raster-dem', url: choice.dem };
    style.terrain = { source: 'dem' };
    for (const layer of style.layers) {
      if (layer.type !== 'line' || !/^bridge/.test(layer.id)) continue;
      layer.layout = { ...layer.layout, 'line-elevation-mode': 'span' } as typeof layer.layout;
    }
  } else if (style.terrain) {
    delete sources[style.terrain.source];
    delete style.terrain;
  }
  const urls = Object.values(sources).flatMap((source) => (source as { url?: string }).url ?? []);
  await Promise.all(urls.filter((url) => url.startsWith('http')).map(fetchJson));
  return style;
}
