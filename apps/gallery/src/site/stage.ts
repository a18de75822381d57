import { Map, NavigationControl, SunControl, type StyleSpecification } from '@alpenglow/map';
import type { Camera } from '@alpenglow/synthetic-world/cameras';
import type { Scene, Views } from '../data/scenes.ts';
import type { Page } from '../page-list.ts';
import { recall, remember } from './address.ts';
import { Controls } from './controls.ts';
import { byId } from './dom.ts';
import { showError } from './messages.ts';

/** What a page's module is given, once the style has loaded. */
export interface Stage {
  /** Its sources are `openmaptiles` and, on terrain, `dem`. */
  map: Map;
  ui: Controls;
  /** Cameras that suit the data in use. */
  views: Views;
  /** The camera's angles, if it came from the address. */
  shared?: { bearing: number; pitch: number };
}

const MODULES = import.meta.glob<(stage: Stage) => unknown>('../pages/*.ts', { import: 'default' });
const MILLISECONDS_PER_DEGREE = 240_000;
/** The height of the window for which the cameras were chosen. */
const FULL_HEIGHT = 800;

/** Puts each eye in the same place, whatever the map's size. */
function fitViews({ views }: Scene): Views {
  const change = Math.log2(Math.max(byId('map').clientHeight, 100) / FULL_HEIGHT);
  const fit = (view: Camera): Camera => ({ ...view, zoom: view.zoom + change });
  return Object.fromEntries(
    Object.entries(views).map(([name, view]) => [name, fit(view)]),
  ) as Views;
}

export function openMap(page: Page, scene: Scene, style: StyleSpecification): Map {
  const camera = fitViews(scene)[page.view];
  byId('maps').classList.add('veiled');
  const map = new Map({
    container: 'map',
    style,
    ...camera,
    hash: true,
    pixelRatio: Math.min(devicePixelRatio, 2),
    attributionControl: { compact: false },
    canvasContextAttributes: { antialias: true },
  });
  // The style sheet says how far the centre moves, to clear the panel or to show more sky.
  const { scrollPaddingLeft, scrollPaddingTop } = getComputedStyle(byId('map'));
  const [left, top] = [scrollPaddingLeft, scrollPaddingTop].map((text) => parseFloat(text) || 0);
  map.setPadding({ left, top });
  map.on('error', ({ error }) => showError(error));
  // For trying the API from the browser's console.
  Object.assign(window, { map });

  const stated = Date.parse(recall('time') ?? '');
  const local = Date.parse(`${page.time}Z`) - camera.center[0] * MILLISECONDS_PER_DEGREE;
  const date = new Date(stated || local);
  map.setEnvironment({ sun: { date } });
  if (page.hasClock === false) return map;
  map.addControl(new NavigationControl({ visualizePitch: true }), 'bottom-right');
  map.addControl(new SunControl());
  map.on('environment', () => {
    const now = map.getEnvironment().sun?.date;
    remember('time', now && +now !== local ? `${now.toISOString().slice(0, 19)}Z` : undefined);
  });
  return map;
}

/** Runs the page's module, and lifts the veil from the first whole picture. */
export async function runPage(page: Page, scene: Scene, map: Map, hash: string): Promise<void> {
  const [, , , bearing = 0, pitch = 0] = hash.split('/').map((part) => Number(part) || 0);
  const shared = hash ? { bearing, pitch } : undefined;
  const loaded = map.once('load').then(() => byId('maps').classList.remove('veiled'));
  const [run] = await Promise.all([MODULES[`../pages/${page.id}.ts`](), map.once('style.load')]);
  if (!map.getCanvas().isConnected) return;
  await run({ map, ui: new Controls(byId('controls')), views: fitViews(scene), shared });
  await loaded;
}
