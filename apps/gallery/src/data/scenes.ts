import { type Camera, CAMERAS } from '@alpenglow/synthetic-world/cameras';
import { WORLD } from '../world/protocol.ts';
import type { Catalogue, TileSet } from './catalogue.ts';

export type Views = Record<keyof typeof CAMERAS, Camera>;

/** One entry of the data menu. */
export interface Scene {
  id: string;
  name: string;
  /** Name to URL, or to '' for the valley's style; the first is the default. */
  styles: Record<string, string>;
  /** Name to TileJSON URL, or to '' for flat ground; the first is the default. */
  dems: Record<string, string>;
  /** Replaces the URL of the style's `openmaptiles` source. */
  vector?: string;
  views: Views;
}

/** A scene, with the names of one of its styles and one of its DEMs. */
export interface Choice {
  scene: Scene;
  style: string;
  dem: string;
}

const SYNTHETIC: Scene = {
  id: 'synthetic',
  name: 'Synthetic valley',
  styles: { Valley: '' },
  dems: { Synthetic: WORLD.dem },
  vector: WORLD.vector,
  views: CAMERAS,
};

const LIVE: Scene = {
  id: 'live',
  name: 'Live: Innsbruck',
  styles: { Liberty: 'https://tiles.openfreemap.org/styles/liberty' },
  dems: { Mapterhorn: 'https://tiles.mapterhorn.com/tilejson.json' },
  views: {
    valley: { center: [11.398, 47.274], zoom: 14, pitch: 82, bearing: 25 },
    town: { center: [11.3935, 47.2685], zoom: 16.5, pitch: 62, bearing: 10 },
    square: { center: [11.3933, 47.2684], zoom: 17.1, pitch: 62, bearing: 10 },
    street: { center: [11.3942, 47.2665], zoom: 17, pitch: 80, bearing: -10 },
    lake: { center: [11.715, 47.44], zoom: 13.4, pitch: 78, bearing: -10 },
    peaks: { center: [11.39, 47.3], zoom: 11.8, pitch: 74, bearing: 25 },
    range: { center: [11.39, 47.275], zoom: 12.3, pitch: 77, bearing: 55 },
    slope: { center: [11.375, 47.3], zoom: 13.7, pitch: 48, bearing: -10 },
    // The Europa Bridge, and the Hafelekar.
    viaduct: { center: [11.4015, 47.202], zoom: 15, pitch: 72, bearing: -80 },
    summit: { center: [11.3865, 47.3128], zoom: 13, pitch: 84, bearing: 20 },
  },
};

/** Live is last, so that arrowing through the menu to a local dataset contacts nobody. */
export function listScenes(origin: string, catalogue: Catalogue): Scene[] {
  return [
    SYNTHETIC,
    ...catalogue.datasets.map((each) => localScene(each, origin, catalogue)),
    LIVE,
  ];
}

/** What an address asks for. Anything unknown gives way to the default. */
export function choose(scenes: Scene[], query: URLSearchParams): Choice {
  const scene = scenes.find(({ id }) => id === query.get('data')) ?? scenes[0];
  const pick = (choices: object, key: string): string =>
    Object.keys(choices).find((name) => name === query.get(key)) ?? Object.keys(choices)[0];
  return { scene, style: pick(scene.styles, 'style'), dem: pick(scene.dems, 'terrain') };
}

function localScene(dataset: TileSet, origin: string, { dems, styles }: Catalogue): Scene {
  const tileJson = ({ id }: TileSet): string =>
    `${origin}/data/${encodeURIComponent(id)}/tiles.json`;
  const demMenu = (list: TileSet[]): Scene['dems'] =>
    Object.fromEntries(list.map((dem) => [dem.name, tileJson(dem)]));
  const query = new URLSearchParams({ dataset: dataset.id }).toString();
  const styleMenu = styles
    // Liberty leads where there is one, as it does for live data.
    .toSorted((a, b) => Number(b === 'liberty') - Number(a === 'liberty'))
    .map((name) => [
      name.replace(/^./, (first) => first.toUpperCase()),
      `${origin}/data/styles/${encodeURIComponent(name)}.json?${query}`,
    ]);
  const matching = dems.filter(({ bounds }) => String(bounds) === String(dataset.bounds));
  return {
    id: `local-${dataset.id}`,
    name: `Local: ${dataset.name}`,
    styles: { ...Object.fromEntries(styleMenu), ...SYNTHETIC.styles },
    dems: { ...demMenu(matching), Flat: '', ...demMenu(dems) },
    vector: tileJson(dataset),
    views: viewsOf(dataset),
  };
}

/** The valley's cameras on a region's centre. A continent is seen whole, from above. */
function viewsOf({ center, bounds = [-180, -85, 180, 85] }: TileSet): Views {
  const [west, south, east, north] = bounds;
  const [lng, lat, zoom = Math.log2(360 / (east - west)) + 2] = center ?? [
    (west + east) / 2,
    (south + north) / 2,
  ];
  const views = Object.entries(CAMERAS).map(([name, camera]) => [
    name,
    {
      ...(zoom > 8
        ? { ...camera, zoom: Math.min(camera.zoom, 16.3) }
        : { zoom, pitch: 0, bearing: 0 }),
      center: [lng, lat],
    },
  ]);
  return Object.fromEntries(views);
}
