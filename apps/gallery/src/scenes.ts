import { type Camera, CAMERAS } from '@alpenglow/synthetic-world/cameras';
import type { Catalogue, TileSet } from './catalogue.ts';

/** One entry of the data menu. */
export interface Scene {
  name: string;
  /** Says what kind of data is on screen. */
  badge: string;
  /** Name to URL; the first is the default. */
  styles: Record<string, string>;
  /** Name to TileJSON URL, or to '' for flat ground; the first is the default. */
  dems: Record<string, string>;
  /** Replaces the URL of the style's `openmaptiles` source. */
  vector?: string;
  viewpoints: Record<string, Camera>;
}

const FLAT = { Flat: '' };

export function listScenes(origin: string, { datasets, dems, styles }: Catalogue): Scene[] {
  const valleyStyle = { Valley: `${origin}/world/style.json` };
  const tileJson = ({ id }: TileSet): string =>
    `${origin}/data/${encodeURIComponent(id)}/tiles.json`;
  const demMenu = (list: TileSet[]): Scene['dems'] =>
    Object.fromEntries(list.map((dem) => [dem.name, tileJson(dem)]));

  const synthetic: Scene = {
    name: 'Synthetic valley',
    badge: 'Synthetic',
    styles: valleyStyle,
    dems: { Synthetic: `${origin}/world/dem.json` },
    viewpoints: {
      Valley: CAMERAS.valley,
      Town: CAMERAS.town,
      Lake: CAMERAS.lake,
      Peaks: CAMERAS.peaks,
    },
  };
  const live: Scene = {
    name: 'Live: OpenFreeMap',
    badge: 'Live',
    styles: { Liberty: 'https://tiles.openfreemap.org/styles/liberty' },
    dems: { Mapterhorn: 'https://tiles.mapterhorn.com/tilejson.json' },
    viewpoints: {
      Innsbruck: { center: [11.393, 47.272], zoom: 14.2, pitch: 74, bearing: 20 },
      Matterhorn: { center: [7.69, 45.99], zoom: 12.6, pitch: 76, bearing: -120 },
      Boston: { center: [-71.0565, 42.3575], zoom: 15.6, pitch: 62, bearing: -35 },
      Earth: { center: [20, 35], zoom: 1.8, pitch: 0, bearing: 0 },
    },
  };
  const local = datasets.map((dataset): Scene => {
    const query = new URLSearchParams({ dataset: dataset.id }).toString();
    const styleUrl = (name: string): string =>
      `${origin}/data/styles/${encodeURIComponent(name)}.json?${query}`;
    // Liberty leads where there is one, as it does for live data.
    const names = styles.toSorted((a, b) => Number(b === 'liberty') - Number(a === 'liberty'));
    const matching = dems.filter(({ bounds }) => String(bounds) === String(dataset.bounds));
    return {
      name: `Local: ${dataset.name}`,
      badge: 'Local',
      styles: {
        ...Object.fromEntries(
          names.map((name) => [name.replace(/^./, (c) => c.toUpperCase()), styleUrl(name)]),
        ),
        ...valleyStyle,
      },
      dems: { ...demMenu(matching), ...FLAT, ...demMenu(dems) },
      vector: tileJson(dataset),
      viewpoints: viewpointsOf(dataset),
    };
  });
  // Live is last, so that arrowing through the menu to a local dataset contacts nobody.
  return [synthetic, ...local, live];
}

function viewpointsOf({ center, bounds = [-180, -85, 180, 85] }: TileSet): Scene['viewpoints'] {
  const [west, south, east, north] = bounds;
  const middle: Camera['center'] = [(west + east) / 2, (south + north) / 2];
  const wholeZoom = Math.log2(360 / (east - west)) + 0.5;
  const [lng, lat, zoom = wholeZoom + 2] = center ?? middle;
  const isRegional = zoom > 8;
  return {
    Centre: { center: [lng, lat], zoom, pitch: isRegional ? 65 : 0, bearing: isRegional ? -20 : 0 },
    ...(isRegional && { Streets: { center: [lng, lat], zoom: 16.3, pitch: 62, bearing: 30 } }),
    Whole: { center: middle, zoom: wholeZoom, pitch: 0, bearing: 0 },
  };
}
